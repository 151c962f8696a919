"""Reading and checking the files that users write, for any game."""
