"""One folder for each game: its renderer, and what it adds to the other clients."""
