"""How squares and directions are written. Parsers raise ValueError with a sentence to show."""

import re
from typing import TypeAlias

from quietus_core.files import quoted

Cell: TypeAlias = tuple[int, int]
"""A column and a row, counted from 0."""

Pose: TypeAlias = tuple[Cell, int]
"""A cell and a direction, which is an index into `COMPASS`."""

COMPASS = ("n", "e", "s", "w")
COMPASS_WORDS = ("north", "east", "south", "west")
OFFSETS = ((0, -1), (1, 0), (0, 1), (-1, 0))

_SQUARE = re.compile(r"([a-z]{1,2})([1-9][0-9]{0,2})")


def column_name(column: int) -> str:
    first, last = divmod(column, 26)
    return (chr(96 + first) if first else "") + chr(97 + last)


def square_name(cell: Cell) -> str:
    return f"{column_name(cell[0])}{cell[1] + 1}"


def parse_square(text: str) -> Cell:
    if not (match := _SQUARE.fullmatch(text.strip().lower())):
        raise ValueError(f"{quoted(text)} is not a square; write a column and a row, such as c4.")
    column = 0
    for letter in match[1]:
        column = column * 26 + ord(letter) - 96
    return column - 1, int(match[2]) - 1


def parse_direction(text: str) -> int:
    if (letter := text.strip().lower()) not in COMPASS:
        raise ValueError(f"{quoted(text)} is not a direction; write n, e, s or w.")
    return COMPASS.index(letter)


def parse_pose(text: str) -> Pose:
    if len(words := text.split()) != 2:
        raise ValueError(f"{quoted(text)} should be a square and a direction, such as 'b2 e'.")
    return parse_square(words[0]), parse_direction(words[1])


def neighbour(cell: Cell, direction: int) -> Cell:
    return cell[0] + OFFSETS[direction][0], cell[1] + OFFSETS[direction][1]
