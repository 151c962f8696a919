"""Tables as the journal has them, read and written with no need of a copy in memory."""
