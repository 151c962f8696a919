"""The boards: their notation, their plain data, and the grid that is compiled from it."""
