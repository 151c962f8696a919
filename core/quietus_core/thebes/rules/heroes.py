"""Taking a hero, and where each may stand."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from quietus_core.thebes.catalogue import DRACHMA, VP, Step
from quietus_core.thebes.grid import CELLS, ESTATE_ROWS
from quietus_core.thebes.play import Play, swapped, without
from quietus_core.thebes.rules import council
from quietus_core.thebes.rules.city import empty_spaces, facing, taken_cells, tiles_beside
from quietus_core.thebes.state import HAEMON_DIE, Post, State
from quietus_core.thebes.steps import SKIP, Command, decision, effect


class Stand(NamedTuple):
    """A kind of place for a hero: those that are open, and what arriving on one does."""

    places: Callable[[State, int], Iterable[str]]
    arrive: Callable[[Play, Step, str], None] | None = None


def row_hero(state: State, who: int, row: str) -> str:
    return next((name for name, post in state.posts.items() if post == (who, row)), "")


def _rows(state: State, who: int) -> Iterable[str]:
    return (row for row in ESTATE_ROWS if not row_hero(state, who, row))


def _cells(state: State, who: int) -> Iterable[str]:
    return (cell for cell in CELLS if cell not in state.tiles)


def _spaces(state: State, who: int) -> Iterable[str]:
    return (space for space in empty_spaces(state) if tiles_beside(state, space))


def _seats(state: State, who: int) -> Iterable[str]:
    most = council.seat_count(state)
    return (str(n) for n, monument in enumerate(state.monuments, 1) if len(monument.seats) < most)


def _raise_roofs(play: Play, step: Step, cell: str) -> None:
    colours = tuple(roof for _, roof in facing(play.state, cell))
    play.first(Step("matches", step.who, len(colours), among=colours))


def _climb(play: Play, step: Step, altar: str) -> None:
    play.first(Step("climb", step.who, play.state.catalogue.heroes[step.what].steps, altar))


def _stand_guard(play: Play, step: Step, space: str) -> None:
    state = play.state
    state.board[space] = step.who, HAEMON_DIE
    cells = tuple(cell for cell in tiles_beside(state, space) if cell not in taken_cells(state))
    if len(cells) > 1:
        play.first(Step("order", step.who, cause=step.cause, among=cells))
    elif cells:
        play.first(Step("trigger", step.who, 1, cells[0]))


def seat_hero(state: State, who: int, number: int) -> None:
    seats = state.monuments[number].seats
    seated = state.monuments[number]._replace(seats=(*seats, who), hero_seat=len(seats))
    state.monuments = swapped(state.monuments, number, seated)


def _sit(play: Play, step: Step, place: str) -> None:
    seat_hero(play.state, step.who, int(place) - 1)


STANDS = {
    "row": Stand(_rows),
    "cell": Stand(_cells, _raise_roofs),
    "altar": Stand(lambda state, who: state.catalogue.altars, _climb),
    "space": Stand(_spaces, _stand_guard),
    "contract": Stand(lambda state, who: filter(None, state.display)),
    "seat": Stand(_seats, _sit),
}


@effect("hero")
def hero(play: Play, step: Step) -> None:
    if play.state.heroes:
        play.first(step._replace(kind="enlist"))
    else:
        play.gain(step.who, VP, play.state.catalogue.figures.no_hero_vp, "hero")


@decision("enlist", lambda state, step: [("hero", name) for name in state.heroes])
def enlist(play: Play, step: Step, command: Command) -> None:
    state, name = play.state, command[1]
    state.heroes = without(state.heroes, name)
    state.posts = {**state.posts, name: Post(step.who, "")}
    play.note("hero", step.who, hero=name)
    price = state.catalogue.heroes[name].price
    play.first(Step("stand", step.who, 1, name, f"hero:{name}", DRACHMA, price))


def _places(state: State, step: Step) -> list[Command]:
    places = STANDS[state.catalogue.heroes[step.what].stands].places(state, step.who)
    found: list[Command] = [("stand", place) for place in places]
    return [*found, SKIP] if found and step.price else found


@decision("stand", _places, optional=False)
def stand(play: Play, step: Step, command: Command) -> None:
    state, place = play.state, command[1]
    state.posts = {**state.posts, step.what: Post(step.who, place)}
    play.note("stand", step.who, hero=step.what, at=place)
    if arrive := STANDS[state.catalogue.heroes[step.what].stands].arrive:
        arrive(play, step, place)


@decision("order", lambda state, step: [("trigger", cell) for cell in step.among], optional=False)
def order(play: Play, step: Step, command: Command) -> None:
    cells = (command[1], *without(step.among, command[1]))
    play.first(*(Step("trigger", step.who, 1, cell) for cell in cells))
