"""The hex map: its geometry and its file."""
