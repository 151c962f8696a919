"""What a person can type at a table, in either terminal client."""

from quietus_client.typed.lines import help_text, parse, run_line

__all__ = ["help_text", "parse", "run_line"]
