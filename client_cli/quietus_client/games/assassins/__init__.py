"""The board of the assassins' game."""
