"""Puts a whole mission together, and tries again until it is a good one."""

from contextlib import suppress
from typing import Any

from quietus_core.assassins.board.schema import Mission
from quietus_core.assassins.missions.generator import features
from quietus_core.assassins.missions.generator.chance import Chance
from quietus_core.assassins.missions.generator.draft import BoardDraft, DeadEnd, pose_name
from quietus_core.assassins.missions.generator.halls import HEIGHT, WIDTH, build_halls
from quietus_core.assassins.missions.generator.passages import join_halls
from quietus_core.assassins.missions.generator.pieces import pieces
from quietus_core.assassins.missions.generator.temple import build_temple
from quietus_core.assassins.missions.reading import read_draft

_ATTEMPTS = 500
_LONG_LANE = "." * 25
"""One patrol would watch half the fortress along a row like this."""


def generate(seed: str) -> Mission:
    """The mission `generated:SEED`, proven like any other."""
    chance = Chance(seed)
    for _ in range(_ATTEMPTS):
        with suppress(DeadEnd):
            if mission := read_draft(f"generated:{seed}", _attempt(chance), {}).mission:
                return mission
    raise RuntimeError(f"No fortress came of the seed {seed!r}.")


def _attempt(chance: Chance) -> dict[str, Any]:
    draft = BoardDraft(WIDTH, HEIGHT)
    way_in, *halls = build_halls(draft, chance)
    join_halls(draft, chance, [way_in, *halls])
    if _LONG_LANE in draft.written()["map"]:
        raise DeadEnd
    starts = way_in.box.cells()
    steps = features.distances(draft, starts[0])
    sites = features.dig_sites(draft, chance, steps)
    features.open_entries(draft, chance, halls, steps)
    features.raise_screens(draft, chance, halls)
    features.cut_niches(draft, chance)
    inward = 1 if way_in.box.left < WIDTH // 2 else 3
    return {
        "title": f"The {chance.pick(pieces().adjectives)} {chance.pick(pieces().nouns)}",
        "summary": (
            f"You get in by {way_in.name}. Somewhere past {halls[0].name}, {halls[1].name} "
            f"and {halls[2].name} lies the way to Drask."
        ),
        "sanctum": {
            **draft.written(),
            "sites": sites,
            "infiltration": [pose_name((cell, inward)) for cell in starts],
        },
        "temple": build_temple(chance),
    }
