"""The client SDK, the terminal clients and the `quietus` command."""
