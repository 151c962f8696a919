"""The assassins' game."""
