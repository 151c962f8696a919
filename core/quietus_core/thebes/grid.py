"""The names of the city's cells and die spaces and of the estate's spaces, and how they adjoin."""

COLUMNS = "abcd"
ROWS = range(1, 8)
SIDES = ("north", "east", "south", "west")

CELLS = tuple(f"{column}{row}" for column in COLUMNS for row in ROWS)
"""Down each column in turn, which is the order in which Antigone searches."""


def _beside(cell: str) -> tuple[tuple[int, str], ...]:
    column, row = ord(cell[0]), int(cell[1])
    around = ((column, row - 1), (column + 1, row), (column, row + 1), (column - 1, row))
    names = (f"{chr(across)}{down}" for across, down in around)
    return tuple((side, name) for side, name in enumerate(names) if name in CELLS)


BESIDE = {cell: _beside(cell) for cell in CELLS}
"""Each cell's neighbours, clockwise from the north, with the side on which each lies."""

BETWEEN = {
    (cell, other): "-".join(sorted((cell, other))) for cell in CELLS for _, other in BESIDE[cell]
}
ENDS = {space: pair for pair, space in BETWEEN.items() if pair[0] < pair[1]}
SPACES = tuple(ENDS)
AROUND = {cell: tuple(BETWEEN[cell, other] for _, other in BESIDE[cell]) for cell in CELLS}
ROWS_OF = {space: tuple(sorted({int(cell[1]) for cell in ends})) for space, ends in ENDS.items()}
IN_ROW = {row: tuple(space for space in SPACES if row in ROWS_OF[space]) for row in ROWS}

ESTATE_ROWS = ("top", "middle", "bottom")
COVERED = 3
"""How many spaces of each estate row start under tiles."""

ESTATE = {
    f"{name}{column + 1}": (row, column)
    for row, name in enumerate(ESTATE_ROWS)
    for column in range(COVERED + 1)
}
