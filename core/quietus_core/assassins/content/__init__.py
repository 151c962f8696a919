"""What ships with the game: figures, cards, missions and the rulebook."""
