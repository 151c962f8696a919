"""The rulebook, as procedures that run on a stack of plain data."""
