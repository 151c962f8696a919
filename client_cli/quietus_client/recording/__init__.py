"""Saved games: their file format, and the check of their dice."""

from quietus_client.recording.file import Entry, Recording

__all__ = ["Entry", "Recording"]
