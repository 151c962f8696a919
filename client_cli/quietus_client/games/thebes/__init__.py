"""The Seven Gates in the terminal clients."""
