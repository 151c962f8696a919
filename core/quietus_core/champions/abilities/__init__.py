"""What compiled card text means in a position."""
