"""Taking tiles off the estate, to build them or to remove them."""

from collections.abc import Iterator

from quietus_core.thebes.catalogue import Step
from quietus_core.thebes.grid import BESIDE, CELLS, COVERED, ESTATE_ROWS, SIDES
from quietus_core.thebes.play import Play, swapped, without
from quietus_core.thebes.rules.city import matches
from quietus_core.thebes.state import Post, State, Tile
from quietus_core.thebes.steps import Command, decision, effect

TURNS = ("0", "1", "2", "3")


def next_tile(state: State, who: int, name: str) -> str:
    """The tile that would leave an estate row, if it has one."""
    row = ESTATE_ROWS.index(name)
    cleared = state.houses[who].cleared[row]
    return state.layout[row][cleared] if cleared < COVERED else ""


def leftmost(state: State, who: int) -> dict[str, str]:
    """The `next_tile` of each estate row that has one."""
    return {name: tile for name in ESTATE_ROWS if (tile := next_tile(state, who, name))}


def sites(state: State, who: int) -> Iterator[str]:
    """The cells on which a house may build."""
    tiles, amphion = state.tiles, state.posts.get("amphion")
    barred = amphion.at if amphion and amphion.owner != who else ""
    for cell in CELLS:
        if cell not in tiles and cell != barred:
            for _, other in BESIDE[cell]:
                if other in tiles:
                    yield cell
                    break


def allowance(state: State, step: Step) -> int:
    """How many matches a build may trigger."""
    return step.n + state.is_blessed(step.who, "builder")


def by_side(found: list[tuple[int, str]]) -> dict[str, str]:
    return {SIDES[side]: roof for side, roof in found}


def lay(play: Play, who: int, kind: str, cell: str, turns: int, row: str) -> tuple[str, ...]:
    """Put a tile in the city, and give the colours of its matches."""
    state = play.state
    found = matches(state, cell, kind, turns)
    state.tiles = {**state.tiles, cell: Tile(kind, turns, who)}
    if play.notes is not None:
        play.note("build", who, tile=kind, cell=cell, turns=turns, row=row, matches=by_side(found))
    return tuple(roof for _, roof in found)


def _clear(play: Play, who: int, name: str) -> str:
    """Any hero that this earns waits until all that the caller goes on to start is done."""
    house, row = play.state.houses[who], ESTATE_ROWS.index(name)
    before = house.cleared
    house.cleared = swapped(before, row, before[row] + 1)
    if min(house.cleared) > min(before):
        play.first(Step("hero", who, cause="column"))
    return play.state.layout[row][before[row]]


def _builds(state: State, step: Step) -> Iterator[Command]:
    for row in leftmost(state, step.who):
        for cell in sites(state, step.who):
            yield from (("build", row, cell, turns) for turns in TURNS)


@decision("build", _builds)
def build(play: Play, step: Step, command: Command) -> None:
    state, who, (_, row, cell, turns) = play.state, step.who, command
    colours = lay(play, who, _clear(play, who, row), cell, int(turns), row)
    if state.post_of("amphion", who) == cell:
        state.posts = {**state.posts, "amphion": Post(who, "")}
        play.note("leave", who, hero="amphion")
        play.first(Step("trigger", who, 1, cell))
    play.first(Step("matches", who, allowance(state, step), cause=step.cause, among=colours))


@effect("matches")
def trigger_matches(play: Play, step: Step) -> None:
    """Trigger `n` of the roofs in `among`, asking only if there is a choice."""
    if step.n and len(step.among) > step.n and len(set(step.among)) > 1:
        play.first(step._replace(kind="match"))
        return
    for colour in reversed(step.among[: step.n]):
        play.start(f"roof:{colour}", step.who)


def _colours(state: State, step: Step) -> list[Command]:
    return [("match", colour) for colour in dict.fromkeys(step.among)]


@decision("match", _colours, optional=False)
def match(play: Play, step: Step, command: Command) -> None:
    play.first(step._replace(kind="matches", n=step.n - 1, among=without(step.among, command[1])))
    play.start(f"roof:{command[1]}", step.who)


@decision("remove", lambda state, step: [("remove", row) for row in leftmost(state, step.who)])
def remove(play: Play, step: Step, command: Command) -> None:
    kind = _clear(play, step.who, command[1])
    play.note("remove", step.who, tile=kind, row=command[1])
    play.start(f"tile:{kind}", step.who)
