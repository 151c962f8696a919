"""Finds an owner's files in the folders that they name, and parses each as JSON or TOML."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from quietus_core.files.userfile import read_json, read_text, read_toml
from quietus_core.game import Refused

MOST_BYTES = 8 * 1024 * 1024
MOST_FILES = 2_000

_SUFFIXES = (".json", ".toml")
_OTHER_FOLDERS = frozenset({"translations", "schema", "node_modules", "venv", "__macosx"})
# A TOML file may open with a bracket too, but a key follows it.
_LIKE_JSON = re.compile(r"\s*(?:\{|\[\s*(?:[{\]]|$))")


class Source(NamedTuple):
    """A file. One that was `named`, and not just found in a folder, has to hold cards."""

    path: Path
    named: bool


def sources(paths: Iterable[Path]) -> list[Source]:
    """Each file once, in the order given and then by name; or `Refused`."""
    found: dict[str, Source] = {}
    for path in map(Path, map(os.path.expanduser, paths)):
        if not path.exists():
            raise Refused("bad_request", f"There is no file or folder {path}.")
        for file in _within(path) if path.is_dir() else [path]:
            found.setdefault(os.path.realpath(file), Source(file, file is path))
            if len(found) > MOST_FILES:
                why = f"{path} takes the count past the limit of {MOST_FILES:,} files."
                raise Refused("bad_request", f"{why} Name only the folder with the cards.")
    return list(found.values())


def _within(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        if error.filename == str(folder):
            raise Refused("bad_request", f"Cannot read {folder}: {error.strerror}.")

    for parent, folders, names in os.walk(folder, onerror=refuse):
        visible = (name for name in folders if not name.startswith("."))
        folders[:] = sorted(name for name in visible if name.lower() not in _OTHER_FOLDERS)
        for name in sorted(names):
            wanted = name.lower().endswith(_SUFFIXES) and not name.startswith((".", "~$"))
            if wanted and Path(parent, name).is_file():
                yield Path(parent, name)


def read(path: Path) -> Any:
    """The file's parsed contents, or `Refused`."""
    try:
        with path.open("rb") as file:
            return parsed(path.name, file.read(MOST_BYTES + 1))
    except OSError as error:
        raise Refused("bad_request", f"It cannot be read: {error.strerror}.") from None


def parsed(name: str, data: bytes | str) -> Any:
    text, name = unicodedata.normalize("NFC", read_text(data, MOST_BYTES)), name.lower()
    is_json = _LIKE_JSON.match(text) or name.endswith(".json")
    return read_json(text, MOST_BYTES) if is_json else read_toml(text)
