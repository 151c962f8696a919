"""Where the arrows and tab take the cursor."""

from collections.abc import Container


def stepped(rows: list[list[str]], spot: str, x: int, y: int) -> str:
    rows = [row for row in rows if row]
    line = next((n for n, row in enumerate(rows) if spot in row), None)
    if line is None:
        return rows[-1][0]
    row, at = rows[(line + y) % len(rows)], rows[line].index(spot)
    return row[min(at, len(row) - 1)] if y else row[(at + x) % len(row)]


def cycled(rows: list[list[str]], spot: str, by: int, lit: Container[str] | None) -> str:
    """The next spot that is lit; with no `lit`, the next of all."""
    spots = [each for row in rows for each in row][::by]
    at = spots.index(spot) + 1 if spot in spots else 0
    return next((each for each in spots[at:] + spots[:at] if lit is None or each in lit), spot)
