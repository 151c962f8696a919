"""Draws the hex map in two sizes, and finds hexes in the drawing."""

from collections.abc import Mapping
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Region, Size
from textual.strip import Strip

from quietus_client.text import safe
from quietus_client.tui.styled_text import ASH, BLUE, GOLD, GREEN, NIGHT, PAPER, RED
from quietus_core.game import View

SIDES = ("imperium", "chaos")
COLOURS = {"imperium": BLUE, "chaos": RED, "neutral": ASH}
BRACKETS = {"imperium": ("[", "]"), "chaos": ("<", ">"), "neutral": ("(", ")")}
BUILDINGS = {"manufactory": "■", "shield": "◆", "bastion": "▲"}
CHARACTER = "@"

_GROUND = {"imperium": "#1d3557", "chaos": "#55202b", "neutral": "#2c303a"}
_LIT = {"imperium": "#35609c", "chaos": "#96384b", "neutral": "#565d70"}
# A terrain's sign on a small map, its picture on a large one, and its colour.
_TERRAINS = {
    "plain": ("·", "", ASH),
    "forest": ("♣", "♣ ♣ ♣", GREEN),
    "ruins": ("∏", "∏ ╥ ∏", "#c9bfae"),
    "river": ("≈", "≈≈≈≈≈≈", "#7fdcf0"),
    "marsh": ("M", "marsh", "#b5c46a"),
    "spaceport": ("S", "PORT", GOLD),
    "control_centre": ("K", "GUNS", GOLD),
    "archaeological_site": ("A", "SITE", GOLD),
    "monastery": ("F", "FORT", GOLD),
    "cult_site": ("C", "CULT", GOLD),
    "bridgehead": ("B", "DROP", GOLD),
}


class Scale(NamedTuple):
    """A hex's body is two lines high. With `caps`, half a line above and below tapers it."""

    pitch: int
    width: int
    caps: int

    def body(self, place: View) -> Region:
        x = place["column"] * self.pitch + place["row"] % 2 * self.pitch // 2
        return Region(x, 1 + self.caps + place["row"] * (2 + self.caps), self.width, 2)

    def size(self, game: View) -> Size:
        bodies = [self.body(place) for place in game["hexes"].values()]
        return Size(max(b.right for b in bodies), max(b.bottom for b in bodies) + self.caps)

    def hex_at(self, game: View, point: Offset) -> str | None:
        places = game["hexes"].items()
        return next((at for at, place in places if self.body(place).contains_point(point)), None)


SMALL, LARGE = Scale(6, 5, 0), Scale(10, 8, 1)


def scale_for(game: View, room: Size) -> Scale:
    width, height = LARGE.size(game)
    return LARGE if width <= room.width and height <= room.height else SMALL


def signs(terrain: str) -> tuple[str, str, str]:
    return _TERRAINS.get(terrain, ("?", "?", PAPER))


def step(game: View, at: str, across: int, down: int) -> str:
    """The nearest hex in a direction, across any gap, or the same one at the map's edge."""
    here = game["hexes"][at]

    def distance(name: str) -> tuple[int, int]:
        place = game["hexes"][name]
        return abs(place["row"] - here["row"]), abs(place["column"] - here["column"])

    ahead = [
        name
        for name, place in sorted(game["hexes"].items())
        if (place["row"] - here["row"]) * down > 0
        or (place["row"] == here["row"] and (place["column"] - here["column"]) * across > 0)
    ]
    return min(ahead, key=distance, default=at)


def draw(game: View, scale: Scale, cursor: str, marks: Mapping[str, str]) -> list[Strip]:
    """`marks` are up to two characters for a hex's corner, such as its price."""
    width, height = scale.size(game)
    cells = [[Segment(" ")] * width for _ in range(height)]

    def write(x: int, y: int, text: str, style: str) -> None:
        cells[y][x : x + len(text)] = [Segment(letter, Style.parse(style)) for letter in text]

    for at, place in game["hexes"].items():
        x, y, *_ = scale.body(place)
        owner, end = place["owner"], x + scale.width - 1
        ground = (_LIT if at == cursor else _GROUND)[owner]
        sign, picture, colour = signs(place["terrain"])
        pieces = BUILDINGS.get(place.get("building", ""), " ")
        pieces += CHARACTER if "character" in place else " "
        write(x, y, " " * scale.width, f"on {ground}")
        write(x, y + 1, " " * scale.width, f"on {ground}")
        name = f"bold reverse {GOLD} on {NIGHT}" if at == cursor else f"#aab3c5 on {ground}"
        write(x + scale.caps, y, safe(at)[:3], name)
        mark = marks.get(at, "")
        write(end + 1 - len(mark), y, mark, f"bold {GOLD} on {ground}")
        for side, bracket in zip((x, end), BRACKETS[owner], strict=True):
            write(side, y + 1, bracket, f"bold {COLOURS[owner]} on {ground}")
        if scale.caps:
            write(x + 1, y + 1, picture.center(6), f"bold {colour} on {ground}")
            write(x + 4, y, pieces, f"bold {PAPER} on {ground}")
            write(x + 2, y - 1, "▄▄▄▄", ground)
            write(x + 2, y + 2, "▀▀▀▀", ground)
        else:
            write(x + 1, y + 1, sign, f"bold {colour} on {ground}")
            write(x + 2, y + 1, pieces, f"bold {PAPER} on {ground}")
    title = Strip([Segment(safe(game["map"]["name"]).center(width), Style.parse(ASH))])
    return [title, *(Strip(row, width).simplify() for row in cells[1:])]
