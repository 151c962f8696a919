"""The drawn halls, Temples and names that a fortress is built from."""

import tomllib
from functools import cache
from importlib.resources import files

from msgspec import Struct, convert

from quietus_core.assassins.board.notation import Cell


class Pieces(Struct, frozen=True):
    adjectives: list[str]
    nouns: list[str]
    ways_in: list[str]
    temples: list[str]
    halls: dict[str, str]


@cache
def pieces() -> Pieces:
    text = (files(__package__) / "pieces.toml").read_text(encoding="utf-8")
    return convert(tomllib.loads(text), Pieces)


def marked(rows: list[str], marks: str, corner: Cell = (0, 0)) -> list[Cell]:
    """The cells of a drawing that bear one of the marks, in reading order."""
    return [
        (corner[0] + x, corner[1] + y)
        for y, row in enumerate(rows)
        for x, mark in enumerate(row)
        if mark in marks
    ]
