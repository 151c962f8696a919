"""Playing the lines that are not understood: the game stops, and the players carry them out."""
