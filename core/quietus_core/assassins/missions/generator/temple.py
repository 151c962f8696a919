"""Builds a Temple from one of the drawn plans, turned to face any way."""

from math import atan2
from typing import Any

from quietus_core.assassins.board.notation import Cell, square_name
from quietus_core.assassins.missions.generator.chance import Chance
from quietus_core.assassins.missions.generator.draft import BoardDraft, apart, circuit, pose_name
from quietus_core.assassins.missions.generator.pieces import marked, pieces


def build_temple(chance: Chance) -> dict[str, Any]:
    """The `[temple]` table of a mission file."""
    pillars = {ord(mark): "#" if chance.toss() else "." for mark in "123"}
    rows = [
        half + half[-2::-1] for half in chance.pick(pieces().temples).translate(pillars).split()
    ]
    turns = chance.below(4)
    for _ in range(turns):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
    draft = BoardDraft(len(rows[0]), len(rows))
    draft.floor.update(marked(rows, ".*=DoAE"))
    corners = marked(rows, "*")
    way_round = circuit(corners, chance.toss())
    draft.patrol(way_round)
    draft.patrol(_line(*chance.shuffled(marked(rows, "="))))
    for alcove in marked(rows, "E"):
        draft.enter(_line(alcove, min(way_round, key=lambda cell: apart(cell, alcove))))
    arrivals = marked(rows, "A")
    for corner in sorted(corners, key=lambda cell: sum(apart(cell, at) for at in arrivals))[2:]:
        place = way_round.index(corner)
        draft.enter(way_round[place : place + 2])
    [(x, y)] = marked(rows, "D")
    track = sorted(marked(rows, "o"), key=lambda at: round(atan2(x - at[0], at[1] - y), 6))
    return {
        **draft.written(),
        "drask": pose_name(((x, y), (2 + turns) % 4)),
        "arrivals": [square_name(cell) for cell in arrivals],
        "track": [square_name(cell) for cell in track],
    }


def _line(start: Cell, end: Cell) -> list[Cell]:
    steps = apart(start, end)
    across, down = (end[0] - start[0]) // steps, (end[1] - start[1]) // steps
    return [(start[0] + n * across, start[1] + n * down) for n in range(steps + 1)]
