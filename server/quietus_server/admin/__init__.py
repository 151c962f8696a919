"""What an operator does to a store, beside any servers that are using it."""
