"""Reads `KEY=VALUE`, on the command line or typed at a table."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from quietus_client.table.lookup import refusal
from quietus_core.files.userfile import MOST_BYTES, read_text
from quietus_core.game import Refused

_SWITCHES = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


def read_assignments(assignments: Iterable[str]) -> dict[str, Any]:
    """A value is a whole number, on or off, JSON, `@file` for a file's text, or else text.

    `a.b=c` gives `{"a": {"b": "c"}}`. Raises `RequestError`.
    """
    result: dict[str, Any] = {}
    for assignment in assignments:
        key, equals, value = (part.strip() for part in assignment.partition("="))
        if not key or not equals:
            raise refusal(f"{assignment[:40]!r} should look like KEY=VALUE.")
        *outer, name = key.split(".")
        target = result
        for part in outer:
            if not isinstance(target.get(part), dict):
                target[part] = {}
            target = target[part]
        target[name] = _value(value)
    return result


def read_user_file(path: Path) -> str:
    """The text of a mission, a map or a scenario, however it was saved. Raises `RequestError`."""
    try:
        with path.expanduser().open("rb") as file:
            text = read_text(file.read(MOST_BYTES + 1))
    except OSError as error:
        raise refusal(f"Cannot read {path}: {error.strerror}.") from None
    except (Refused, ValueError, RuntimeError) as error:
        raise refusal(f"{path}: {error}") from None
    # A game takes an empty option for one that was left out.
    if not text.strip():
        raise refusal(f"{path} is empty.")
    return text


def _value(text: str) -> Any:
    if text.startswith("@"):
        return read_user_file(Path(text[1:]))
    if text.lower() in _SWITCHES:
        return _SWITCHES[text.lower()]
    if text.startswith(("[", "{", '"')):
        try:
            return json.loads(text, parse_int=_number)
        except (ValueError, RecursionError):
            raise refusal(f"{text[:40]!r} starts like JSON, but is not valid JSON.") from None
    return _number(text) if text.removeprefix("-").isdecimal() else text


def _number(digits: str) -> int:
    if len(digits) > 15:
        raise refusal(f"The number {digits[:20]} is too large.")
    return int(digits)
