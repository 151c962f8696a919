"""How Antigone places and promotes her dice."""

from collections.abc import Iterable

from quietus_core.thebes.antigone.choosing import best, choose
from quietus_core.thebes.catalogue import CITIZEN, HOPLITE, Step
from quietus_core.thebes.grid import ROWS_OF
from quietus_core.thebes.play import Play
from quietus_core.thebes.rules import council
from quietus_core.thebes.rules.city import defence, empty_spaces, tiles_beside
from quietus_core.thebes.rules.fate import threats
from quietus_core.thebes.rules.levels import ALL_DICE, can_rise, put, raise_die, set_level
from quietus_core.thebes.state import DICE, KIND_OF, House, State
from quietus_core.thebes.steps import hers


def _her(play: Play) -> House:
    return play.state.houses[play.state.antigone]


def _one_of(play: Play, dice: list[int]) -> int:
    """Of equal dice, one in the city if there is any."""
    placed = {place: die for die in dice if (place := _her(play).places[die])}
    return placed[choose(play, placed)] if placed else dice[0]


def _rising(play: Play, dice: Iterable[int]) -> list[int]:
    return [die for die in dice if can_rise(play.state, play.state.antigone, die)]


def _in_city(play: Play, dice: Iterable[int]) -> list[int]:
    return [die for die in dice if _her(play).places[die]]


def _promote_highest(play: Play, dice: list[int], times: int = 1) -> None:
    levels = _her(play).levels
    if top := best(_rising(play, dice), lambda die: (levels[die], KIND_OF[die] == CITIZEN)):
        raise_die(play, play.state.antigone, _one_of(play, top), times)


def _from_supply(play: Play, kind: str) -> list[int]:
    house = _her(play)
    sign = 1 if {"hoplites", "citizens"} & set(play.state.solo.challenges) else -1
    supply = (die for die in DICE[kind] if not house.places[die])
    return best(supply, lambda die: sign * house.levels[die])


@hers("promote")
def promote(play: Play, step: Step) -> None:
    if step.n > 1:
        play.first(step._replace(n=step.n - 1))
    _promote_highest(play, list(DICE[step.what]))


@hers("advance")
def advance(play: Play, step: Step) -> None:
    _promote_highest(play, _in_city(play, ALL_DICE), step.n)


@hers("seat")
def seat(play: Play, step: Step) -> None:
    def worth(number: int) -> int:
        trial = Play(play.state, play.dice, noting=False)
        council.join(trial, step.who, step.n, number)
        return council.worth(trial.state, trial.state.monuments[number], step.who)

    council.join(play, step.who, step.n, max(council.open_to(play.state, step.who), key=worth))


@hers("prepare")
def prepare(play: Play, step: Step) -> None:
    """What two challenges give her before each prosperity."""
    levels = _her(play).levels
    for kind in (HOPLITE, CITIZEN):
        if f"{kind}s" in play.state.solo.challenges and (able := _rising(play, DICE[kind])):
            lowest = best(_in_city(play, able) or able, lambda die: -levels[die])
            raise_die(play, step.who, _one_of(play, lowest))


@hers("citizen")
def citizen(play: Play, step: Step) -> None:
    state, dice = play.state, _from_supply(play, CITIZEN)
    beside = {space: n for space in empty_spaces(state) if (n := len(tiles_beside(state, space)))}
    if dice and beside:
        put(play, step.who, dice[0], choose(play, best(beside, beside.get)))
        raise_die(play, step.who, dice[0], step.n)
    else:
        _promote_highest(play, _in_city(play, DICE[CITIZEN]), step.n)


def _idle_hoplites(play: Play) -> list[int]:
    house = _her(play)
    past = {gate.row for gate in play.state.gates}
    coming = {threat.row for threat in threats(play.state)}
    rows = {die: set(ROWS_OF[house.places[die]]) for die in _in_city(play, DICE[HOPLITE])}
    idle = (die for die in rows if rows[die] & past and not rows[die] & coming)
    return best(idle, lambda die: house.levels[die])


def _posts(state: State) -> list[str]:
    """The best empty spaces in a row of the next conflict."""
    shown = threats(state)
    rows = [threat.row for threat in shown if threat.conflict == shown[0].conflict]
    for row in sorted(rows, key=lambda row: defence(state, state.antigone, row)):
        if spaces := [space for space in empty_spaces(state) if row in ROWS_OF[space]]:
            return best(spaces, lambda at: (len(ROWS_OF[at]), len(tiles_beside(state, at))))
    return []


@hers("hoplite")
def hoplite(play: Play, step: Step) -> None:
    dice, spaces = _idle_hoplites(play) or _from_supply(play, HOPLITE), _posts(play.state)
    if dice and spaces:
        die = _one_of(play, dice)
        put(play, step.who, die, choose(play, spaces))
        raise_die(play, step.who, die, step.n)
    else:
        for die in DICE[HOPLITE]:
            raise_die(play, step.who, die)


@hers("guard")
def guard(play: Play, step: Step) -> None:
    die = DICE[HOPLITE][0]
    put(play, step.who, die, choose(play, _posts(play.state)))
    set_level(play, step.who, die, play.state.catalogue.book.antigone.guard_level)
