"""Draws a board for the person who is writing it, even while it has mistakes."""

import re
from collections.abc import Iterable

from quietus_core.assassins.board.notation import Cell, column_name, neighbour, parse_square
from quietus_core.assassins.board.parsing import STARS, Board

LEGEND = """\
1-6 entry point   ^ > v < arrow   + junction   | _ J thin wall to the east, south, both
: site, with an I for each card   @ start or arrival   o track   D Drask   ! mistake"""

_SQUARE = re.compile(r"\b[a-z]{1,2}[1-9][0-9]{0,2}\b")


def picture(board: Board, mistakes: Iterable[str] = ()) -> str:
    """Two characters to a square. Each square that one of the mistakes names is marked."""
    marks = _marks(board)
    for mistake in mistakes:
        if mistake.startswith(f"{board.name}."):
            marks |= dict.fromkeys(map(parse_square, _SQUARE.findall(mistake)), "!")
    names = [column_name(x).rjust(2) for x in range(board.width)]
    lines = ["    " + " ".join(name[letter] for name in names) for letter in (0, 1)]
    for y in range(board.height):
        row = (marks.get((x, y), "#") + _edge(board, (x, y)) for x in range(board.width))
        lines.append(f"{y + 1:>3} {''.join(row)}")
    return "\n".join(line.rstrip() for line in lines if line.strip())


def _marks(board: Board) -> dict[Cell, str]:
    marks = dict.fromkeys(board.floor, ".") | dict.fromkeys(board.track, "o")
    for site in board.sites:
        marks |= dict.fromkeys(site.cells, ":") | dict.fromkeys(site.cells[: site.numeral], "I")
    for cell, ways in board.arrows.items():
        marks[cell] = "+" if len(set(ways)) > 1 else STARS[ways[0]]
    marks |= dict.fromkeys([*board.arrivals, *(cell for cell, _ in board.infiltration)], "@")
    marks |= {cell: str(number) for number, (cell, _) in enumerate(board.entries, 1)}
    return marks | ({board.drask[0]: "D"} if board.drask else {})


def _edge(board: Board, cell: Cell) -> str:
    if cell not in board.floor:
        return " " if neighbour(cell, 1) in board.floor or cell[0] == board.width - 1 else "#"
    east, south = (frozenset((cell, neighbour(cell, way))) in board.walls for way in (1, 2))
    return " |_J"[east + 2 * south]
