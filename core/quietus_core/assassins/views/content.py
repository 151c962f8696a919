"""The part of the view that never changes: boards, figures and cards, ready to draw and read."""

from collections.abc import Iterable
from string import ascii_lowercase

from msgspec import to_builtins

from quietus_core.assassins.board.cards import Card, Tactic
from quietus_core.assassins.board.fortress import Fortress, Spot
from quietus_core.assassins.board.notation import COMPASS, square_name
from quietus_core.assassins.board.parsing import Board
from quietus_core.assassins.board.schema import ASSASSINS
from quietus_core.assassins.content import defaults
from quietus_core.assassins.state import MOVE, RANGE
from quietus_core.game import View

LETTERS = {
    "vindicare": "V",
    "callidus": "C",
    "eversor": "E",
    "culexus": "X",
    "autogun": "g",
    "autopistol": "p",
    "marine": "m",
    "drask": "D",
    "familiar": "f",
}
_GROUND_MARKS = "ov"


def content_view(fortress: Fortress) -> View:
    """The same object each time."""
    if "content" not in fortress.shown:
        fortress.shown["content"] = _describe(fortress)
    content: View = fortress.shown["content"]
    return content


def _describe(fortress: Fortress) -> View:
    mission = fortress.mission
    return {
        "name": mission.name,
        "title": mission.title,
        "summary": mission.summary,
        "boards": {"sanctum": _sanctum(fortress), "temple": _temple(fortress)},
        "figures": _figures(fortress),
        "abilities": to_builtins(defaults.abilities()),
        "effects": {
            name: {"title": effect.title, "text": effect.text, "disguise": effect.disguise}
            for name, effect in fortress.effects.items()
        },
        "tactics": {
            name: {**_source(tactic), "argument": tactic.aim}
            for name, tactic in fortress.tactics.items()
        },
        "cards": {
            name: {**_source(card), "psychic": card.psychic, "count": mission.events.get(name, 0)}
            for name, card in fortress.cards.items()
        },
        "rooms": {
            str(number): {
                "name": fortress.room_names[number],
                "layout": [marks[:3], marks[3:]],
                "guards": len(fortress.star_kinds(number)),
                "stars": fortress.star_kinds(number),
            }
            for number, marks in fortress.layouts.items()
        },
        "ritual_end": fortress.ritual_end,
        "range": RANGE,
        "move": MOVE,
        "mission": fortress.plain,
    }


def _figures(fortress: Fortress) -> View:
    letters, figures = dict(LETTERS), {}
    for name, kind in fortress.kinds.items():
        taken = {*letters.values(), *_GROUND_MARKS}
        wishes = kind.profile.name.lower() + ascii_lowercase
        free = (letter for letter in wishes if letter in ascii_lowercase and letter not in taken)
        figures[name] = {
            **to_builtins(kind.profile),
            "side": "assassin" if name in ASSASSINS else "renegade",
            "like": kind.like,
            "letter": letters.setdefault(name, next(free)),
        }
    return figures


def _source(source: Card | Tactic) -> View:
    return {
        "title": source.title,
        "text": source.text,
        "steps": to_builtins(source.steps),
        "does": [step.do for step in source.steps if step.do != "choose"],
    }


def _sanctum(fortress: Fortress) -> View:
    return {
        **_floorplan(fortress, fortress.sanctum),
        "sites": [
            {
                "squares": _squares(fortress, sorted(site.squares)),
                "facing": COMPASS[site.facing],
                "numeral": site.numeral,
            }
            for site in fortress.sites
        ],
        "infiltration": [_spot(fortress, spot) for spot in fortress.infiltration],
    }


def _temple(fortress: Fortress) -> View:
    return {
        **_floorplan(fortress, fortress.temple),
        "arrivals": _squares(fortress, fortress.arrivals),
        "track": _squares(fortress, fortress.track),
        **({"drask": _spot(fortress, fortress.drask)} if fortress.drask else {}),
    }


def _floorplan(fortress: Fortress, board: Board) -> View:
    return {
        "width": board.width,
        "height": board.height,
        "map": list(board.rows),
        "walls": [
            [square_name(cell) for cell in wall]
            for wall in sorted(sorted(wall) for wall in board.walls)
            if all(map(board.is_floor, wall))
        ],
        "arrows": {
            square_name(cell): "".join(COMPASS[way] for way in ways)
            for cell, ways in board.arrows.items()
            if board.is_floor(cell)
        },
        "entries": [_spot(fortress, spot) for spot in fortress.entries[board.name]],
    }


def _squares(fortress: Fortress, squares: Iterable[int]) -> list[str]:
    return [fortress.space.names[square] for square in squares]


def _spot(fortress: Fortress, spot: Spot) -> View:
    return {"at": fortress.space.names[spot.at], "facing": COMPASS[spot.facing]}
