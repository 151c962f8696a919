"""The city: its tiles, die spaces and gates, at either of two sizes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from rich.text import Text

from quietus_client.games.thebes import shapes
from quietus_client.games.thebes.spots import spot
from quietus_client.tui.styled_text import ASH, GOLD, PAPER, RED, STONE, Part, fitted, styled
from quietus_core.game import Role, View

SMALL_WIDTH, LARGE_WIDTH = 55, 63
LARGE_HEIGHT = 28
_SIDES = ("north", "east", "south", "west")
_STEPS = {(1, 0): "→", (-1, 0): "←", (0, 1): "↓", (0, -1): "↑"}
_GATE_WIDTH = 7


@dataclass
class Sketch:
    """What the choice that is pointed at would change, drawn over the position."""

    tiles: dict[str, View] = field(default_factory=dict)
    dice: dict[str, View] = field(default_factory=dict)
    path: list[str] = field(default_factory=list)
    defence: Mapping[str, View] = field(default_factory=dict)


def crossed(first: str, second: str) -> str:
    """The die space between two neighbouring cells."""
    return "-".join(sorted((first, second)))


def _centred(part: Part, width: int) -> Text:
    text = styled(part)
    return fitted(styled(" " * ((width - text.cell_len + 1) // 2), text), width)


class City:
    """Draws the gates as `role` faces them."""

    def __init__(self, game: View, role: Role, sketch: Sketch, *, large: bool) -> None:
        self._game, self._role, self._sketch, self._large = game, role, sketch, large
        self._tiles = game["city"]["tiles"] | sketch.tiles
        self._width = 11 if large else 9
        self._columns: list[str] = game["legend"]["grid"]["columns"]
        self._rows: list[int] = game["legend"]["grid"]["rows"]
        self._archons = {house["archon"]: role for role, house in game["houses"].items()}
        if sketch.path:
            self._archons[sketch.path[-1]] = self._archons.pop(sketch.path[0], role)
        self._heroes = {
            post["at"]: (name, post["owner"]) for name, post in game["heroes"].items() if post
        }
        self._arrows = {
            crossed(a, b): _STEPS.get((ord(b[0]) - ord(a[0]), int(b[1:]) - int(a[1:])), "")
            for a, b in pairwise(sketch.path)
        }

    def lines(self) -> list[Text]:
        ruler = "   ".join(column.center(self._width) for column in self._columns)
        drawn, gates = [styled("  ", (ruler, ASH))], {}
        for row in self._rows:
            cells = [self._cell(f"{column}{row}") for column in self._columns]
            for n in range(len(cells[0])):
                middle = n == len(cells[0]) // 2
                line = styled((f"{row} " if middle else "  ", ASH), cells[0][n])
                for (left, right), cell in zip(pairwise(self._columns), cells[1:], strict=True):
                    line.append(self._space(f"{left}{row}-{right}{row}") if middle else "   ")
                    line.append(cell[n])
                if middle:
                    gates[len(drawn) - 1], gates[len(drawn)] = self._gate(str(row))
                drawn.append(line)
            if row != self._rows[-1]:
                gaps = (self._gap(f"{c}{row}", f"{c}{row + 1}") for c in self._columns)
                drawn.append(styled("  ", Text("   ").join(gaps)))
        return [styled(line, " ", gates.get(n, "")) for n, line in enumerate(drawn)]

    def _roof(self, cell: str, side: int, otherwise: str = " ") -> Text:
        tile = self._tiles[cell]
        shape = shapes.roof(tile["roofs"][side], otherwise)
        if cell in self._sketch.tiles and _SIDES[side] in tile["matches"]:
            shape.stylize("bold reverse")
        return shape

    def _cell(self, cell: str) -> list[Text]:
        name, game, width = f"cell:{cell}", self._game, self._width
        if (tile := self._tiles.get(cell)) is None:
            label = styled((cell, STONE))
            if hero := self._heroes.get(cell):
                label = styled(hero[0].title(), shapes.raised_initial(game, hero[1]))
            blank = spot(name, " " * width, face=False)
            middle = spot(name, _centred(spot(name, label), width), face=False)
            return [blank, middle, blank] if self._large else [middle]
        owner, walker = tile.get("owner"), self._archons.get(cell)
        tint = shapes.colour(game, owner) if owner else ASH
        archon = shapes.initial(game, walker, "@") if walker else styled()
        archon.stylize("reverse")
        title = game["legend"]["tiles"][tile["kind"]]["title"]
        if self._large:
            mark = shapes.initial(game, owner) if owner else styled(("─", tint))
            face = _centred(spot(name, (title, PAPER)), width - 2)
            north, east, south, west = (self._roof(cell, n, "│─"[n % 2 == 0]) for n in range(4))
            rows = [
                styled(("╭─", tint), mark, ("──", tint), north, ("────╮", tint)),
                styled(west, face, east),
                styled(("╰────", tint), south, ("─", tint), archon or ("──", tint), ("─╯", tint)),
            ]
        else:
            mark = shapes.raised_initial(game, owner) if owner else styled(" ")
            face = spot(name, (title[:4], tint if owner else PAPER))
            rows = [styled(self._roof(cell, 3), face, mark, archon or "  ", self._roof(cell, 1))]
        for row in rows:
            row.stylize_before(f"on {shapes.GROUND}")
        return [spot(name, row, face=False) for row in rows]

    def _gap(self, above: str, below: str) -> Text:
        space = self._space(f"{above}-{below}")
        if self._large:
            return _centred(space, self._width)
        south = north = styled("  ")
        if above in self._tiles and self._tiles[above]["roofs"][2]:
            south = styled(("╰", ASH), self._roof(above, 2))
        if below in self._tiles and self._tiles[below]["roofs"][0]:
            north = styled(self._roof(below, 0), ("╮", ASH))
        return styled(south, " ", space, " ", north)

    def _space(self, space: str) -> Text:
        game = self._game
        if die := self._sketch.dice.get(space):
            shown = shapes.die(game, die["owner"], die)
            shown.stylize(shapes.CHANGED, 1)
        elif die := game["city"]["dice"].get(space):
            shown = shapes.die(game, die["owner"], die)
        elif hero := self._heroes.get(space):
            shown = styled(shapes.initial(game, hero[1]), hero[0].title()[:2])
        elif arrow := self._arrows.get(space):
            shown = styled((f" {arrow} ", f"bold {GOLD}"))
        else:
            shown = styled((" · ", ASH if self._tiles.keys() & space.split("-") else STONE))
        return spot(f"space:{space}", shown)

    def _gate(self, row: str) -> tuple[Text, Text]:
        """Two lines, of which the second is level with the row."""
        gate, name = self._game["gates"][row], f"gate:{row}"
        if "defence" not in gate:
            state = styled(("gate", STONE) if gate["status"] == "quiet" else ("fallen", ASH))
            if holder := gate.get("holder"):
                state = shapes.initial(self._game, holder, after=" holds")
            return styled(), spot(name, state)
        own = self._sketch.defence.get(row) or gate["defence"][self._role]
        style = shapes.CHANGED if row in self._sketch.defence else "bold"
        threat = (f"!r{gate['round']} {gate['least']}-{gate['most']}", f"bold {RED}")
        if len(odds := shapes.odds(own)) > _GATE_WIDTH:
            odds = odds.replace("(", "").replace(")", "")
        return spot(name, threat, face=False), spot(name, (odds, style))
