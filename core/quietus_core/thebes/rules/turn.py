"""A turn: a citizen, the archon and the end, with a contract and a helper at any of the three."""

from collections.abc import Iterator

from quietus_core.thebes.catalogue import CITIZEN, DRACHMA, Step
from quietus_core.thebes.grid import AROUND, CELLS, ESTATE, ESTATE_ROWS
from quietus_core.thebes.play import Play, without
from quietus_core.thebes.rules.archon import move, moves
from quietus_core.thebes.rules.city import taken_cells
from quietus_core.thebes.rules.contracts import fulfil, fulfilments
from quietus_core.thebes.rules.heroes import row_hero
from quietus_core.thebes.rules.levels import named, put
from quietus_core.thebes.state import DICE, House, State
from quietus_core.thebes.steps import SKIP, Command, decision, effect

STAGES = ("place", "archon", "end")
STAY: Command = ("stay",)
END: Command = ("end",)


def begin_turn(play: Play, who: int) -> None:
    state = play.state
    state.active, state.has_fulfilled, state.has_helped = who, False, False
    play.note("turn", who)


@effect("turn")
def turn(play: Play, step: Step) -> None:
    begin_turn(play, step.who)
    play.first(*(Step(stage, step.who) for stage in STAGES))


def open_actions(house: House) -> list[str]:
    """The uncovered, empty spaces of an estate."""
    filled = (*house.places, *(space for space, _ in house.working))
    return [
        space
        for space, (row, column) in ESTATE.items()
        if column <= house.cleared[row] and space not in filled
    ]


def ready_citizens(house: House) -> dict[str, int]:
    return named(house, [die for die in DICE[CITIZEN] if not house.places[die]] or DICE[CITIZEN])


def free_cells(state: State) -> list[str]:
    taken = taken_cells(state)
    return [cell for cell in CELLS if cell in state.tiles and cell not in taken]


def extras(state: State, who: int) -> Iterator[Command]:
    """What may be done once a turn, whenever no effect is under way."""
    house = state.houses[who]
    if not state.has_fulfilled:
        yield from fulfilments(state, who)
    if house.helpers and not state.has_helped:
        for strength in dict.fromkeys(house.helpers):
            yield from (("helper", str(strength), space) for space in open_actions(house))


def _placements(state: State, house: House) -> Iterator[Command]:
    for name in ready_citizens(house):
        yield from (("place", name, space) for space in open_actions(house))
        for cell in free_cells(state):
            yield from (("place", name, at, cell) for at in AROUND[cell] if at not in state.board)


def _first_step(state: State, step: Step) -> Iterator[Command]:
    placements = _placements(state, state.houses[step.who])
    yield next(placements, SKIP)
    yield from placements
    yield from extras(state, step.who)


def _second_step(state: State, step: Step) -> Iterator[Command]:
    yield STAY
    yield from moves(state, step)
    yield from extras(state, step.who)


def _last_step(state: State, step: Step) -> Iterator[Command]:
    yield END
    yield from extras(state, step.who)


def _act(play: Play, who: int, space: str, strength: int) -> None:
    play.note("action", who, action=space, strength=strength)
    play.start(f"action:{space}", who, strength)
    if hero := row_hero(play.state, who, ESTATE_ROWS[ESTATE[space][0]]):
        play.start(f"hero:{hero}", who)


def _place(play: Play, step: Step, command: Command) -> None:
    house = play.state.houses[step.who]
    die = ready_citizens(house)[command[1]]
    strength = play.state.catalogue.strength[house.levels[die]]
    put(play, step.who, die, command[2])
    if command[2] in ESTATE:
        _act(play, step.who, command[2], strength)
    else:
        play.first(Step("trigger", step.who, strength, command[3]))


def _stay(play: Play, step: Step, command: Command) -> None:
    play.note("stay", step.who)
    play.gain(step.who, DRACHMA, 1, "stay")


def _end(play: Play, step: Step, command: Command) -> None:
    play.note("end", step.who)


def _fulfil(play: Play, step: Step, command: Command) -> None:
    play.state.has_fulfilled = True
    play.first(step)
    fulfil(play, step, command)


def _use_helper(play: Play, step: Step, command: Command) -> None:
    house, strength, space = play.state.houses[step.who], int(command[1]), command[2]
    play.state.has_helped = True
    house.helpers = without(house.helpers, strength)
    house.working += ((space, strength),)
    play.note("helper", step.who, strength=strength, to=space)
    play.first(step)
    _act(play, step.who, space, strength)


_VERBS = {
    "place": _place,
    "move": move,
    "stay": _stay,
    "end": _end,
    "fulfil": _fulfil,
    "helper": _use_helper,
}


@decision("place", _first_step, optional=False)
@decision("archon", _second_step, optional=False)
@decision("end", _last_step, optional=False)
def take_step(play: Play, step: Step, command: Command) -> None:
    play.state.stage = step.kind
    _VERBS[command[0]](play, step, command)
