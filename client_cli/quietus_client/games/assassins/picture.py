"""Paints a board with its figures and marks, in squares of 2 × 1 or 4 × 2 characters."""

from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import TypeAlias

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.geometry import Offset, Region
from textual.strip import Strip

from quietus_client.games.assassins import scenery, tokens
from quietus_client.games.assassins.effects import Flashes
from quietus_client.games.assassins.floorplan import NUMERALS, Floorplan, column, square_at
from quietus_client.text import safe
from quietus_client.tui.styled_text import (
    AMBER,
    ASH,
    BLUE,
    GOLD,
    GREEN,
    HEADING,
    NIGHT,
    PAPER,
    RED,
    STONE,
    VIOLET,
    fitted,
    lines,
    spaced,
    styled,
)
from quietus_core.game import View

Glyph: TypeAlias = tuple[str, str]
"""One character and its style."""

RISKS: dict[str, Glyph] = {
    "safe": ("•", GREEN),
    "room": ("?", f"bold {VIOLET}"),
    "seen": ("!", f"bold {AMBER}"),
    "attacked": ("×", f"bold {RED}"),
}
_SIGHT: dict[str, Glyph] = {
    "patrol": ("~", "#6b552a"),
    "alert": ("≈", "#6e3036"),
    "ready": ("#", "#6e3036"),
}
_SIGHT_GROUNDS = {"patrol": "#302815", "alert": "#2e171c", "ready": "#3a171d"}
_PADS: dict[str, Glyph] = {"control": ("¤", f"bold {GOLD}"), "teleporter": ("◊", f"bold {BLUE}")}
_PAD_GROUNDS = {"control": "#33331c", "teleporter": "#15344f"}
_WALL, _TEMPLE_WALL = "#303950", "#3b2d4d"
_CHEQUER = 0x050609
"""How much lighter every other floor square is."""
_BEAT, _PENNANT = ('"', f"bold {AMBER}"), "»"
_DARK, _LIT, _CURSOR, _FLAGGED, _FAINT = "#221540", "#274060", "#66738f", "#7a2230", "#5d6a85"
_GOAL, _PING = ("◆", f"bold {GOLD}"), ("◎", f"bold reverse {BLUE}")
_TRACK, _ARRIVAL = ("°", VIOLET), ("○", BLUE)
_ARROWS = {"n": "↑", "e": "→", "s": "↓", "w": "←"}
_BENDS = ("ns", "ew", "es", "sw", "en", "nw")
_LINES = {False: "┃━┏┓┗┛", True: "║═╔╗╚╝"}
RULER = 2
_BLANK = (" ", "")


@dataclass
class Marks:
    """What is drawn over a board. Routes begin with the walker's own square."""

    cursor: str = ""
    sight: dict[str, str] = field(default_factory=dict)
    lit: set[str] = field(default_factory=set)
    reach: dict[str, str] = field(default_factory=dict)
    route: list[str] = field(default_factory=list)
    risk: str = "safe"
    considered: list[list[str]] = field(default_factory=list)
    goals: set[str] = field(default_factory=set)
    pings: set[str] = field(default_factory=set)
    flagged: set[str] = field(default_factory=set)
    beats: set[str] = field(default_factory=set)
    """Where patrols may walk."""
    pennants: dict[str, str] = field(default_factory=dict)
    """The squares to which bots have been sent, and the role of each."""
    flashes: Flashes = field(default_factory=dict)


@dataclass(frozen=True)
class Scale:
    across: int
    down: int

    def region(self, plan: Floorplan, square: str) -> Region:
        x, y = plan.cells[square]
        return Region(RULER + x * self.across, 1 + y * self.down, self.across, self.down)

    def square(self, plan: Floorplan, at: Offset) -> str:
        """The square at a place in the picture, or nothing."""
        x, y = (at.x - RULER) // self.across, (at.y - 1) // self.down
        return square_at((x, y)) if 0 <= x < plan.width and 0 <= y < plan.height else ""

    def whole(self, plan: Floorplan) -> Region:
        return Region(0, 0, RULER + plan.width * self.across, 1 + plan.height * self.down)


SMALL, LARGE = Scale(2, 1), Scale(4, 2)


class Picture:
    def __init__(self, game: View, plan: Floorplan, marks: Marks, scale: Scale) -> None:
        self._game, self._plan, self._marks, self._scale = game, plan, marks, scale
        temple = plan.name == "temple"
        self._wall, self._hall = (_TEMPLE_WALL, scenery.TEMPLE) if temple else (_WALL, scenery.HALL)
        self._figures = {
            figure["at"]: (figure_id, figure)
            for figure_id, figure in game["figures"].items()
            if figure["board"] == plan.name
        }
        self._paths: dict[str, tuple[Glyph, Glyph]] = {}
        for route in marks.considered:
            self._trace(route, BLUE, theirs=True)
        self._trace(marks.route, RISKS[marks.risk][1], theirs=False)

    def strips(self) -> list[Strip]:
        plan, scale = self._plan, self._scale
        at_x, at_y = plan.cells.get(self._marks.cursor, (-1, -1))
        heads = [
            _label(f"{column(x):^{scale.across}}", x == at_x, faint=x % 2 == 1)
            for x in range(plan.width)
        ]
        strips = [Strip([Segment(" " * RULER), *heads])]
        for y in range(plan.height):
            tiles = [self._tile(square_at((x, y))) for x in range(plan.width)]
            for line in range(scale.down):
                number = f"{y + 1:2}"[-RULER:] if line == 0 else " " * RULER
                row = [segment for tile in tiles for segment in tile[line]]
                strips.append(Strip([_label(number, y == at_y and not line), *row]).simplify())
        return strips

    def _trace(self, route: list[str], colour: str, *, theirs: bool) -> None:
        ways: dict[str, set[str]] = {}
        for one, other in pairwise(route):
            ways.setdefault(one, set()).add(self._plan.way(one, other))
            ways.setdefault(other, set()).add(self._plan.way(other, one))
        shapes = dict(zip(_BENDS, _LINES[theirs], strict=True))
        for square, out in ways.items():
            shape = shapes.get("".join(sorted(out)), "○" if theirs else "●")
            self._paths[square] = (shape, colour), (shapes["ew"] if "e" in out else " ", colour)

    def _tile(self, square: str) -> list[list[Segment]]:
        plan, scale = self._plan, self._scale
        ground = self._ground(square)
        rows = self._filling(square) or self._floor(square)
        if flash := self._marks.flashes.get(square):
            shapes = flash[0] * (scale.across // 2)
            rows = [[(shape, flash[1]) for shape in shapes] for _ in rows]
        elif square == self._marks.cursor and square not in self._figures:
            rows[0][0], rows[0][-1] = ("[", f"bold {PAPER}"), ("]", f"bold {PAPER}")
        elif square in self._marks.pings and square not in self._figures:
            rows[0][:2] = _PING, (" ", _PING[1])
        taken = square in self._figures and scale is SMALL
        hidden = plan.beside(square, "w") in self._figures and scale is SMALL
        for row in rows:
            if (square, "e") in plan.walls and not taken:
                row[-1] = ("▐", ASH)
            if (square, "w") in plan.walls and hidden and not taken:
                row[0] = ("▌", ASH)
        if (square, "s") in plan.walls:
            rows[-1] = [
                ("▂", ASH) if shape in " ·" else (shape, f"{style} underline")
                for shape, style in rows[-1]
            ]
        return [[Segment(shape, _style(ground, style)) for shape, style in row] for row in rows]

    def _ground(self, square: str) -> str:
        plan, marks = self._plan, self._marks
        if square == marks.cursor:
            return _CURSOR
        if square in marks.flagged:
            return _FLAGGED
        if square in marks.lit or square in marks.pings:
            return _LIT
        if square in plan.dark:
            return _DARK
        if square not in plan.floor:
            return self._wall
        if square in marks.sight:
            return _SIGHT_GROUNDS[marks.sight[square]]
        if square in plan.pads:
            return _PAD_GROUNDS[plan.pads[square]]
        ground = int(plan.looks.get(square, self._hall).ground[1:], 16)
        return f"#{ground + _CHEQUER * (sum(plan.cells[square]) % 2):06x}"

    def _filling(self, square: str) -> list[list[Glyph]]:
        """A square that cannot be walked on: rock, a wall or a dark room."""
        plan, (across, down) = self._plan, (self._scale.across, self._scale.down)
        if square in plan.floor and square not in plan.dark:
            return []
        site = plan.dark.get(square)
        fill = ("░", "#34265c") if site else ("▓", self._wall)
        rows = [[fill] * across for _ in range(down)]
        if site:
            cells = sorted(plan.cells[each] for each in site["squares"])
            (left, top), (right, bottom), (x, y) = cells[0], cells[-1], plan.cells[square]
            text = NUMERALS[site["numeral"]].center((right - left + 1) * across)
            for offset in range(across if y == (top + bottom) // 2 else 0):
                if (shape := text[(x - left) * across + offset]) != " ":
                    rows[-1][offset] = (shape, f"bold {VIOLET}")
        return rows

    def _floor(self, square: str) -> list[list[Glyph]]:
        marks = self._marks
        sight = _SIGHT.get(marks.sight.get(square, "")) or (square in marks.lit and (":", BLUE))
        reach = RISKS.get(marks.reach.get(square, ""))
        fixture, rest = self._fixture(square), sight or _BLANK
        if square in self._figures:
            return self._figure(square)
        goal = square in marks.goals and _GOAL
        if goal and reach:
            fixture = [goal, *fixture]
        beat = square in marks.beats and _BEAT
        if beat and (reach or goal):
            fixture = [_BEAT, *fixture]
        if role := marks.pennants.get(square):
            fixture = [(_PENNANT, f"bold {tokens.TEAM[role]}"), *fixture]
        look = self._plan.looks.get(square, self._hall)
        first = reach or goal or beat or sight or (look.sign, look.ink)
        path = self._paths.get(square)
        if self._scale is SMALL:
            if path:
                return [[path[0], path[1] if path[1][0] != " " else [*fixture, rest][0]]]
            return [[first, [*fixture, rest][0]]]
        upper, lower = (
            [rest, first, rest, rest],
            [*[*fixture, rest][:1], rest, *[*fixture[1:], rest][:1], rest],
        )
        if square in self._plan.track:
            lower[2:] = [(digit, _FAINT) for digit in f"{self._plan.track[square]:2}"]
        if path:
            west = self._paths.get(self._plan.beside(square, "w"), (_BLANK, _BLANK))[1]
            upper = [west, path[0], path[1], path[1]]
            lower[1] = (self._line_south(square), path[0][1])
        return [upper, lower]

    def _line_south(self, square: str) -> str:
        south = self._plan.beside(square, "s")
        for route in (self._marks.route, *self._marks.considered):
            if any({square, south} == {*step} for step in pairwise(route)):
                return _LINES[route is not self._marks.route][0]
        return " "

    def _fixture(self, square: str) -> list[Glyph]:
        """What is painted on the floor, the most important first."""
        plan, found = self._plan, []
        if square in plan.pads:
            found.append(_PADS[plan.pads[square]])
        if square in plan.track and self._scale is SMALL:
            found.append(_TRACK)
        if square in plan.arrivals:
            found.append(_ARRIVAL)
        if ways := plan.arrows.get(square):
            found.append((_ARROWS[ways[0]] if len(set(ways)) == 1 else "+", ASH))
        if square in plan.entries:
            found.insert(bool(found), ("¹²³⁴⁵⁶"[plan.entries[square] - 1], ASH))
        return found

    def _figure(self, square: str) -> list[list[Glyph]]:
        figure_id, figure = self._figures[square]
        style, assassin = tokens.style(figure), figure_id in tokens.TEAM
        if square in (self._marks.cursor, *self._marks.pings) and not assassin:
            style += " reverse"
        elif square in self._marks.flagged:
            style = f"bold italic reverse {RED if assassin else GOLD} on {NIGHT}"
        shapes = [(shape, style) for shape in tokens.glyphs(self._game, figure)]
        if self._scale is SMALL:
            return [shapes]
        hearts = tokens.hearts(self._game, figure).partition("/")[0]
        named = figure_id != figure["kind"]
        below = safe(tokens.short_name(self._game, figure_id)) if named else hearts
        edge = (" ", style)
        return [[edge, *shapes, edge], [(shape, style) for shape in f"{below:^4.4}"]]


@cache
def _style(ground: str, style: str) -> Style:
    return Style(bgcolor=ground or None) + Style.parse(style)


def _label(text: str, current: bool, *, faint: bool = False) -> Segment:
    return Segment(
        text, _style("", f"reverse {GOLD}" if current else f"dim {ASH}" if faint else ASH)
    )


def symbols(game: View) -> Text:
    def row(title: str, *pairs: tuple[Glyph, str]) -> Text:
        return styled(
            fitted((title, HEADING), 11), spaced((styled(a, f" {b}") for a, b in pairs), "  ")
        )

    letters, stances = tokens.LETTERS, ("patrol", "alert", "ready", "stunned")
    team = [
        ((letters[kind], f"bold reverse {colour}"), kind.title())
        for kind, colour in tokens.TEAM.items()
    ]
    enemy = [
        ((letters[kind], f"bold {AMBER}"), kind) for kind in ("autogun", "autopistol", "marine")
    ]
    own = [
        ((tokens.letter(game, kind), f"bold {AMBER}"), profile["name"])
        for kind, profile in game["content"]["figures"].items()
        if kind not in letters
    ]
    facings = [((tokens.POINTERS[each], tokens.COLOURS[each]), each) for each in stances]
    risks = ("unseen", "reveals a room", "seen", "attacked")
    pads = [(glyph, f"{device} pad") for device, glyph in _PADS.items()]
    return lines(
        [
            row("Assassins", *team),
            row(
                "Renegades",
                *enemy,
                (("D", f"bold {AMBER}"), "Drask"),
                ((tokens.FAMILIAR, VIOLET), "familiar"),
            ),
            *([row("", *own)] if own else []),
            row("Facing", *facings),
            row(
                "Wounds",
                (("v c e x m d", "bold"), "a small letter is wounded"),
                (("♥♡", RED), "one left, one lost"),
            ),
            row("In reach", *zip(RISKS.values(), risks, strict=True)),
            row(
                "Watched by",
                *((glyph, danger) for danger, glyph in _SIGHT.items()),
                ((":", BLUE), "the figure pointed at"),
            ),
            row(
                "Ground",
                (("▓▓", STONE), "wall"),
                (("▐ ▂", ASH), "thin wall"),
                (("░II░", VIOLET), "dark room"),
                (("¹", ASH), "entry point"),
            ),
            row("", (("→", ASH), "patrol arrow"), (("+", ASH), "junction"), *pads),
            row("", (_TRACK, "the familiar's track"), (_ARRIVAL, "where the teleporter leads")),
            row(
                "Marks",
                (_GOAL, "objective"),
                (("━━", GREEN), "your route"),
                (("══", BLUE), "a teammate's"),
                (_PING, "ping"),
            ),
            row("", (_BEAT, "a patrol may walk here"), ((_PENNANT, "bold"), "a bot is sent here")),
        ]
    )
