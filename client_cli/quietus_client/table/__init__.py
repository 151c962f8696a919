"""What both terminal clients know and say of a table."""
