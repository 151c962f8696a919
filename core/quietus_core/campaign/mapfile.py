"""Reads a referee's map, and names every mistake in it."""

from collections.abc import Mapping
from typing import Any, NoReturn

from quietus_core.campaign.hexmap import GAP, SYMBOLS, HexMap, hex_name
from quietus_core.campaign.terms import quoted
from quietus_core.files import userfile
from quietus_core.game import Refused

MAX_SIDE = 20
MAX_NAME = 60
MAX_MISTAKES = 30

_KEYS = ("name", "map", "chaos", "neutral")


def read_map(source: object) -> HexMap:
    """The map in a TOML file's bytes or text, or in its parsed form; or `Refused`."""
    if isinstance(source, str | bytes):
        source = userfile.read_toml(source)
    elif isinstance(source, Mapping):
        source = userfile.read_map(source)
    else:
        _refuse(["Give the text of a TOML file."])

    mistakes = [
        f"{quoted(key)} is not a key of a map file. The keys are {', '.join(_KEYS)}."
        for key in source
        if key not in _KEYS
    ]
    name = _name(source.get("name", "Unnamed map"), mistakes)
    rows = _rows(source.get("map"), mistakes)
    chaos = _hexes("chaos", source, rows, mistakes)
    neutral = _hexes("neutral", source, rows, mistakes)
    mistakes += [f"{at} is in both 'chaos' and 'neutral'." for at in chaos if at in neutral]
    if mistakes:
        _refuse(mistakes)

    hexmap = HexMap(name, rows, chaos, neutral)
    if not hexmap.drop_zones():
        _refuse(["'map' needs a hex that is neither special nor Chaos's, for the orbital drop."])
    return hexmap


def _refuse(mistakes: list[str]) -> NoReturn:
    if len(mistakes) == 1:
        raise Refused("bad_request", f"The map cannot be used. {mistakes[0]}")
    lines = [f"The map has {len(mistakes)} mistakes:"]
    lines += [f"- {mistake}" for mistake in mistakes[:MAX_MISTAKES]]
    if len(mistakes) > MAX_MISTAKES:
        lines.append(f"- And {len(mistakes) - MAX_MISTAKES} more.")
    raise Refused("bad_request", "\n".join(lines))


def _name(value: object, mistakes: list[str]) -> str:
    name = " ".join(value.split()) if isinstance(value, str) else ""
    # Emoji and several scripts are written with the two joiners.
    printable = name.replace("\u200c", "").replace("\u200d", "").isprintable()
    if not (0 < len(name) <= MAX_NAME and printable):
        mistakes.append(f"'name' must be text of 1 to {MAX_NAME} printable characters.")
    return name


def _rows(value: object, mistakes: list[str]) -> list[str]:
    """The rows without their spaces, or none if the map has no usable shape."""
    lines = value.splitlines() if isinstance(value, str) else value
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        mistakes.append("'map' must hold the rows of hexes, between triple quotes.")
        return []
    rows = ["".join(line.split()) for line in lines if line.strip()]
    widths = [len(row) for row in rows]
    if not rows:
        mistakes.append("'map' has no rows.")
        return []
    if max(len(rows), *widths) > MAX_SIDE:
        mistakes.append(
            f"'map' is {max(widths)} hexes wide and {len(rows)} high; "
            f"the limit is {MAX_SIDE} each way."
        )
        return []

    usual = max(widths, key=widths.count)
    for row, symbols in enumerate(rows):
        if len(symbols) != usual:
            mistakes.append(
                f"Row {row + 1} of 'map' is {len(symbols)} wide, and others are {usual}. "
                f"Write {GAP} where there is no hex."
            )
        mistakes += [
            f"{hex_name(column, row)} is {quoted(symbol)}, which is no terrain. "
            f"Use one of: {' '.join(SYMBOLS)} {GAP}"
            for column, symbol in enumerate(symbols)
            if symbol not in SYMBOLS and symbol != GAP
        ]
    return rows


def _hexes(key: str, source: Mapping[str, Any], rows: list[str], mistakes: list[str]) -> list[str]:
    value = source.get(key, [])
    if not isinstance(value, list) or not all(isinstance(at, str) for at in value):
        mistakes.append(f'{key!r} must be a list of hexes, such as ["a1", "b2"].')
        return []
    named = sorted({at.strip().lower() for at in value})
    if rows:
        known = HexMap("", rows, [], []).places
        mistakes += [
            f"{key!r} names {quoted(at)}, which is not a hex of the map."
            for at in named
            if at not in known
        ]
    return named
