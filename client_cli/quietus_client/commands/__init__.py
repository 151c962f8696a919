"""The subcommands of `quietus`."""
