"""Reading and checking the files that users write, for any game."""

from quietus_core.files.mistakes import Mistakes, quoted, subkey, unknown
from quietus_core.files.shape import checked, fitted, misfits
from quietus_core.files.userfile import read_file, read_text

__all__ = [
    "Mistakes",
    "checked",
    "fitted",
    "misfits",
    "quoted",
    "read_file",
    "read_text",
    "subkey",
    "unknown",
]
