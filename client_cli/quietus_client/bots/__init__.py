"""Bots on the command line: loading one, and keeping it at a table."""
