"""A connection, whatever it asks: who may have one, what it may cost, and sending on it."""
