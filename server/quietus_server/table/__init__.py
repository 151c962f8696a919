"""A table, with no I/O and no clock: requests go in, and records or refusals come out."""
