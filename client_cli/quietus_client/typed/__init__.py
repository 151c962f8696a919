"""What a person can type at a table, in either terminal client."""

from quietus_client.typed.lines import help_text, parse, run_line
from quietus_client.typed.personal import Erased

__all__ = ["Erased", "help_text", "parse", "run_line"]
