"""What the game does in the Chaos phase. `steps` gives the order."""
