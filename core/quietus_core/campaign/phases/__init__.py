"""A module for each phase of a turn, with its commands."""
