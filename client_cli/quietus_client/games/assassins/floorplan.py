"""One board as the view describes it: what lies on each square, figures aside."""

from string import ascii_lowercase
from typing import TypeAlias

from quietus_client.games.assassins.scenery import Look, look_of
from quietus_core.game import View

Cell: TypeAlias = tuple[int, int]

BOARDS = ("sanctum", "temple")
STEPS = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}
WAYS = {"n": "north", "e": "east", "s": "south", "w": "west"}
NUMERALS = {1: "I", 2: "II", 3: "III"}
DEVICES = {"control": "control bank", "teleporter": "teleporter"}


def column(x: int) -> str:
    turns, letter = divmod(x, len(ascii_lowercase))
    return (ascii_lowercase[turns - 1] if turns else "") + ascii_lowercase[letter]


def square_at(cell: Cell) -> str:
    return f"{column(cell[0])}{cell[1] + 1}"


class Floorplan:
    """It holds until a room is revealed."""

    def __init__(self, game: View, name: str) -> None:
        self.name, self.content, self.revealed = name, game["content"], game["rooms"]
        board = self.content["boards"][name]
        rows: list[str] = board["map"]
        self.width, self.height = len(rows[0]), len(rows)
        self.cells = {
            square_at((x, y)): (x, y) for y in range(self.height) for x in range(self.width)
        }
        self.floor = {square for square, (x, y) in self.cells.items() if rows[y][x] == "."}
        self.walls = {
            (one, self.way(one, other))
            for wall in board["walls"]
            for one, other in (wall, wall[::-1])
        }
        self.arrows: dict[str, str] = board["arrows"]
        self.entries = {spot["at"]: number for number, spot in enumerate(board["entries"], 1)}
        self.track = {square: number for number, square in enumerate(board.get("track", ()), 1)}
        self.arrivals = set(board.get("arrivals", ()))
        self.dark: dict[str, View] = {}
        self.rooms: dict[str, View] = {}
        self.looks: dict[str, Look] = {}
        self.pads: dict[str, str] = {}
        for number, site in enumerate(board.get("sites", ())):
            if room := self.revealed.get(str(number)):
                self.rooms |= dict.fromkeys(site["squares"], room)
                self.looks |= dict.fromkeys(site["squares"], look_of(room))
                self.pads |= dict.fromkeys(room.get("pad", ()), room.get("device", ""))
            else:
                self.dark |= dict.fromkeys(site["squares"], site)

    def shows(self, game: View, name: str) -> bool:
        return (name, game["rooms"]) == (self.name, self.revealed) and game[
            "content"
        ] is self.content

    def way(self, start: str, end: str) -> str:
        """The direction of a step, or nothing if the squares are not side by side."""
        (x, y), (to_x, to_y) = self.cells[start], self.cells[end]
        return next((way for way, step in STEPS.items() if step == (to_x - x, to_y - y)), "")

    def beside(self, square: str, way: str, steps: int = 1) -> str:
        """The square so far in that direction, or the last one before the board's edge."""
        (x, y), (dx, dy) = self.cells[square], STEPS[way]
        x, y = (
            min(max(x + dx * steps, 0), self.width - 1),
            min(max(y + dy * steps, 0), self.height - 1),
        )
        return square_at((x, y))
