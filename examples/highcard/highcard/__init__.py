"""High Card: the example that docs/adding-a-game.md walks through."""
