"""What a table sees of the game: options, views, choices, prompts and answers."""
