"""The dice: naming, moving, promoting and deploying them."""

from collections.abc import Iterable, Iterator

from quietus_core.thebes.catalogue import CITIZEN, HOPLITE, Step
from quietus_core.thebes.grid import ENDS
from quietus_core.thebes.play import Play
from quietus_core.thebes.rules.city import empty_spaces
from quietus_core.thebes.rules.council import open_to
from quietus_core.thebes.state import DICE, KIND_OF, TOP_LEVEL, House, State
from quietus_core.thebes.steps import Command, decision

ALL_DICE = (*DICE[CITIZEN], *DICE[HOPLITE])
IN_CITY = "city"
"""The `what` of a promotion that may go to either kind of die, but only in the city."""

_IN_SUPPLY = [[f"{kind}{level}" for level in range(7)] for kind in KIND_OF]


def name_of(house: House, die: int) -> str:
    """A die goes by its place or, in the supply, by its kind and level."""
    return house.places[die] or _IN_SUPPLY[die][house.levels[die]]


def named(house: House, dice: Iterable[int]) -> dict[str, int]:
    """Like dice in the supply share a name, which stands for the first of them."""
    found: dict[str, int] = {}
    for die in dice:
        found.setdefault(house.places[die] or _IN_SUPPLY[die][house.levels[die]], die)
    return found


def put(play: Play, who: int, die: int, place: str) -> None:
    house, board = play.state.houses[who], play.state.board
    was = house.places[die]
    board.pop(was, None)
    house.places[die] = place
    if place in ENDS:
        board[place] = who, die
    if play.notes is not None:
        moved = {"from": was} if was else {}
        play.note("put", who, die=KIND_OF[die], level=house.levels[die], to=place, **moved)


def set_level(play: Play, who: int, die: int, level: int) -> None:
    house = play.state.houses[who]
    if level != house.levels[die]:
        was, house.levels[die] = house.levels[die], level
        play.note("level", who, die=KIND_OF[die], at=house.places[die], was=was, level=level)


def can_rise(state: State, who: int, die: int) -> bool:
    if state.houses[who].levels[die] < TOP_LEVEL[die]:
        return True
    return KIND_OF[die] == CITIZEN and bool(open_to(state, who))


def raise_die(play: Play, who: int, die: int, times: int = 1) -> None:
    """Promote one die, as far as the council."""
    level = play.state.houses[who].levels[die] + times
    set_level(play, who, die, min(level, TOP_LEVEL[die]))
    if level > TOP_LEVEL[die] and can_rise(play.state, who, die):
        play.first(Step("seat", who, die))


def _promotable(state: State, step: Step) -> dict[str, int]:
    house = state.houses[step.who]
    if step.kind == "train":
        dice: Iterable[int] = (die for die in DICE[HOPLITE] if str(die) not in step.among)
    elif step.what == IN_CITY:
        dice = (die for die in ALL_DICE if house.places[die] in ENDS)
    else:
        dice = DICE.get(step.what, ALL_DICE)
    return named(house, [die for die in dice if can_rise(state, step.who, die)])


def _promotions(state: State, step: Step) -> list[Command]:
    return [("promote", name) for name in _promotable(state, step)]


@decision("promote", _promotions, repeats=True)
def promote(play: Play, step: Step, command: Command) -> None:
    raise_die(play, step.who, _promotable(play.state, step)[command[1]])


@decision("train", _promotions)
def train(play: Play, step: Step, command: Command) -> None:
    die = _promotable(play.state, step)[command[1]]
    raise_die(play, step.who, die, play.state.catalogue.figures.training)
    if step.n > 1:
        play.first(step._replace(n=step.n - 1, price=0, among=(*step.among, str(die))))


@decision("advance", _promotions)
def advance(play: Play, step: Step, command: Command) -> None:
    die = _promotable(play.state, step)[command[1]]
    raise_die(play, step.who, die, step.n if command[1] in ENDS else 1)


def _deployments(state: State, step: Step) -> Iterator[Command]:
    for name in named(state.houses[step.who], DICE[HOPLITE]):
        yield from (("deploy", name, space) for space in empty_spaces(state))


@decision("deploy", _deployments)
def deploy(play: Play, step: Step, command: Command) -> None:
    put(play, step.who, named(play.state.houses[step.who], DICE[HOPLITE])[command[1]], command[2])
