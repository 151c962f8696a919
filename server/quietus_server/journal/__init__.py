"""The journal: the only authority on every table. It stores opaque records, and knows no game."""
