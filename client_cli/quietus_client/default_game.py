"""The game that is meant where none is named."""

DEFAULT_GAME = "assassins"
