"""Reads a referee's map, and names every mistake in it."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct

from quietus_core.campaign.map.hexmap import GAP, SYMBOLS, HexMap, hex_name
from quietus_core.files import Mistakes, fitted, misfits, quoted, read_file

MAX_SIDE = 20

_UNNAMED = "Unnamed map"
_Row = Annotated[str, Meta(max_length=MAX_SIDE)]
_Rows = Annotated[list[_Row], Meta(max_length=MAX_SIDE)]


class _MapFile(Struct):
    map: _Rows
    name: str = _UNNAMED
    chaos: list[str] = []
    neutral: list[str] = []


def read_map(source: object) -> HexMap:
    """The map in a TOML file's bytes or text, or in its parsed form; or `Refused`."""
    if not isinstance(source, str | bytes | Mapping):
        raise Mistakes(["map: give the text of a TOML file."])
    file = {key: _tidied(key, value) for key, value in read_file(source).items()}
    mistakes = misfits(file, _MapFile)
    if file.get("name") == "":
        mistakes.append("name: it is empty; write a name, or leave the key out.")
    if file.get("map") == []:
        mistakes.append("map: it has no rows.")

    rows = fitted(file.get("map"), list[_Row]) or []
    mistakes += _row_mistakes(rows) if len(rows) <= MAX_SIDE else []
    chaos, neutral = (_hexes(key, file, rows, mistakes) for key in ("chaos", "neutral"))
    mistakes += [f"neutral: {quoted(at)} is in chaos too." for at in chaos if at in neutral]
    if mistakes:
        raise Mistakes(mistakes)

    hexmap = HexMap(str(file.get("name", _UNNAMED)), rows, chaos, neutral)
    if not hexmap.drop_zones():
        raise Mistakes(["map: the orbital drop needs a hex that is neither special nor Chaos's."])
    return hexmap


def _tidied(key: str, value: object) -> object:
    """Spare spaces and blank rows mean nothing, and rows may be one text or a list."""
    if key == "map":
        lines = value.splitlines() if isinstance(value, str) else fitted(value, list[str])
        return value if lines is None else ["".join(line.split()) for line in lines if line.strip()]
    if isinstance(value, list):
        return [_tidied(key, item) for item in value]
    return " ".join(value.split()) if isinstance(value, str) else value


def _row_mistakes(rows: list[str]) -> list[str]:
    widths, mistakes = [len(row) for row in rows], []
    usual = max(widths, key=widths.count, default=0)
    for row, symbols in enumerate(rows):
        if len(symbols) != usual:
            mistakes.append(
                f"map: row {row + 1} is {len(symbols)} wide, and others are {usual}. "
                f"Write {GAP} where there is no hex."
            )
        mistakes += [
            f"map: {hex_name(column, row)} is {quoted(symbol)}, which is no terrain. "
            f"Use one of: {' '.join(SYMBOLS)} {GAP}"
            for column, symbol in enumerate(symbols)
            if symbol not in SYMBOLS and symbol != GAP
        ]
    return mistakes


def _hexes(key: str, file: Mapping[str, Any], rows: list[str], mistakes: list[str]) -> list[str]:
    named = sorted({at.lower() for at in fitted(file.get(key), list[str]) or []})
    if rows:
        known = HexMap("", rows, [], []).places
        mistakes += [
            f"{key}: {quoted(at)} is not a hex of the map." for at in named if at not in known
        ]
    return named
