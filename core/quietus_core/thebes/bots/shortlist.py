"""Thins a decision's answers down to those that differ in a way that a bot can judge."""

from collections.abc import Callable, Collection, Hashable, Iterable

from quietus_core.thebes import engine
from quietus_core.thebes.grid import BESIDE, ENDS, ROWS_OF
from quietus_core.thebes.rules.archon import crossed, toll
from quietus_core.thebes.rules.building import leftmost
from quietus_core.thebes.rules.city import facing
from quietus_core.thebes.rules.fate import threats
from quietus_core.thebes.state import State
from quietus_core.thebes.steps import Command

Rating = Callable[[Command], tuple[Hashable, float]]
"""Gives a command's kind, of which only one is kept, and how good it is of that kind."""


def _placing(state: State, who: int) -> Rating:
    tiles, archon = state.tiles, state.houses[who].archon

    def rate(command: Command) -> tuple[Hashable, float]:
        if len(command) < 4:
            return command, 0
        tile, ends = tiles[command[3]], ENDS[command[2]]
        # Rivals cross only between two tiles, and its own archon should not have to.
        walked = (ends[0] in tiles and ends[1] in tiles) - 0.5 * (archon in ends)
        return (command[1], tile.kind), walked + 2 * (tile.owner in (who, -1))

    return rate


def _moving(state: State, who: int) -> Rating:
    def rate(command: Command) -> tuple[Hashable, float]:
        spaces, tile = crossed(state.houses[who].archon, command[1:]), state.tiles[command[-1]]
        own = tuple(space for space in spaces if state.board.get(space, (-1,))[0] == who)
        others = sum(space in state.board for space in spaces) - len(own)
        return (tile.kind, own), (tile.owner in (who, -1)) - toll(state, spaces) - others

    return rate


def _building(state: State, who: int) -> Rating:
    edges = {row: state.catalogue.edges[kind] for row, kind in leftmost(state, who).items()}
    grouping = any(monument.tile in ("groups", "largest") for monument in state.monuments)
    cells: dict[str, tuple[list[tuple[int, str]], bool]] = {}

    def rate(command: Command) -> tuple[Hashable, float]:
        _, row, cell, turns = command
        if cell not in cells:
            beside = (state.tiles.get(other) for _, other in BESIDE[cell])
            joined = grouping and any(tile and tile.owner == who for tile in beside)
            cells[cell] = facing(state, cell), joined
        (roofs, joined), turned, worth = cells[cell], edges[row][int(turns)], 0.0
        for side, roof in roofs:
            if turned[side] == roof:
                worth += 1.3 if roof == "gold" else 1
        return (row, joined), worth

    return rate


def _deploying(state: State, who: int) -> Rating:
    rows = [threat.row for threat in threats(state)]
    safe = {gate.row for gate in state.gates}
    spaces: dict[str, tuple[tuple[int, ...], int]] = {}

    def rate(command: Command) -> tuple[Hashable, float]:
        _, die, space = command
        if space not in spaces:
            covered = tuple(row for row in rows if row in ROWS_OF[space])
            walked = all(cell in state.tiles for cell in ENDS[space])
            spaces[space] = covered, 2 * len(set(ROWS_OF[space]) - safe) + walked
        covered, worth = spaces[space]
        return (die, covered), worth

    return rate


_RATINGS = {"place": _placing, "move": _moving, "build": _building, "deploy": _deploying}


def shortlist(state: State, seen: Collection[str]) -> Iterable[Command]:
    """No plan is built on a contract outside `seen`, which the search itself has drawn."""
    who = state.stack[-1].who
    ratings: dict[str, Rating] = {}
    kept: dict[Hashable, tuple[float, Command]] = {}
    for command in engine.options(state):
        verb = command[0]
        if verb in _RATINGS:
            if verb not in ratings:
                ratings[verb] = _RATINGS[verb](state, who)
            kind, worth = ratings[verb](command)
            if kind not in kept or worth > kept[kind][0]:
                kept[kind] = worth, command
        elif verb not in ("take", "fulfil") or command[1] in seen or command[1] == "deck":
            kept[command] = 0, command
    return [command for _, command in kept.values()]
