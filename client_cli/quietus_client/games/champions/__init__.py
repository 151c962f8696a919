"""The Champions in the terminal clients."""
