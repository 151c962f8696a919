"""Where the browser client's files are, for whatever starts a server."""

from importlib.resources import files
from pathlib import Path

STATIC = Path(str(files("quietus_web") / "static"))
