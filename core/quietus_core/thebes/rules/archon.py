"""Moving an archon, and what that does to the dice that it crosses."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from quietus_core.thebes.catalogue import DRACHMA, Step
from quietus_core.thebes.grid import BESIDE, BETWEEN
from quietus_core.thebes.play import Play
from quietus_core.thebes.rules.city import taken_cells
from quietus_core.thebes.rules.levels import IN_CITY, raise_die, set_level
from quietus_core.thebes.state import HAEMON_DIE, KIND_OF, TOP_LEVEL, State
from quietus_core.thebes.steps import Command, decision, effect


def crossed(start: str, path: Sequence[str]) -> list[str]:
    return [BETWEEN[pair] for pair in pairwise((start, *path))]


def toll(state: State, spaces: Sequence[str]) -> int:
    return sum(space not in state.board for space in spaces[1:])


def moves(state: State, step: Step) -> Iterator[Command]:
    """The shortest come first."""
    house, taken, tiles = state.houses[step.who], taken_cells(state), state.tiles
    paths: list[tuple[Command, int]] = [((house.archon,), house.purse[DRACHMA])]
    for path, money in paths:
        for _, cell in BESIDE[path[-1]]:
            if cell in tiles and cell not in path:
                left = money - (len(path) > 1 and BETWEEN[path[-1], cell] not in state.board)
                if left < 0:
                    continue
                if cell not in taken:
                    yield "move", *path[1:], cell
                if len(path) < state.catalogue.figures.archon_steps:
                    paths.append(((*path, cell), left))


@decision("move", moves)
def move(play: Play, step: Step, command: Command) -> None:
    state, who, path = play.state, step.who, command[1:]
    house = state.houses[who]
    spaces = crossed(house.archon, path)
    play.note("archon", who, path=[house.archon, *path])
    play.pay(who, DRACHMA, toll(state, spaces))
    house.archon = path[-1]
    play.first(Step("trigger", who, 1, path[-1]))
    if state.tiles[path[-1]].owner == who and state.is_blessed(who, "homecoming"):
        play.first(Step("gain", who, 1, DRACHMA, "blessing:homecoming"))
    play.first(*(Step("cross", who, 1, space) for space in spaces if space in state.board))


@effect("cross")
def cross(play: Play, step: Step) -> None:
    state = play.state
    # A promotion that Haemon gave earlier on this path may have sent the die to the council.
    if step.what not in state.board:
        return
    owner, die = state.board[step.what]
    if die == HAEMON_DIE:
        if owner != step.who:
            play.first(Step("promote", owner, 1, IN_CITY, "hero:haemon"))
        return
    level = state.houses[owner].levels[die]
    if owner != step.who:
        set_level(play, owner, die, min(level + 1, TOP_LEVEL[die]))
    elif state.is_blessed(owner, f"{KIND_OF[die]}s"):
        raise_die(play, owner, die)
    else:
        set_level(play, owner, die, max(level - 1, 1))
