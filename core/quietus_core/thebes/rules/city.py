"""What lies where in the city, and triggering its tiles."""

from collections.abc import Iterator

from quietus_core.thebes.catalogue import HOPLITE, VP, Step
from quietus_core.thebes.grid import BESIDE, ENDS, ROWS_OF, SPACES
from quietus_core.thebes.play import Play
from quietus_core.thebes.state import DICE, NOBODY, State
from quietus_core.thebes.steps import effect


def taken_cells(state: State) -> list[str]:
    """Those with an archon, whose tiles are not free."""
    return [house.archon for house in state.houses]


def empty_spaces(state: State) -> Iterator[str]:
    return (space for space in SPACES if space not in state.board)


def tiles_beside(state: State, space: str) -> list[str]:
    return [cell for cell in ENDS[space] if cell in state.tiles]


def facing(state: State, cell: str) -> list[tuple[int, str]]:
    """The roofs that face a cell: on which of its sides, and of what colour."""
    edges, tiles = state.catalogue.edges, state.tiles
    return [
        (side, roof)
        for side, other in BESIDE[cell]
        if (tile := tiles.get(other)) and (roof := edges[tile.kind][tile.turns][side - 2])
    ]


def matches(state: State, cell: str, kind: str, turns: int) -> list[tuple[int, str]]:
    """The sides and colours in which such a tile on that cell matches its neighbours."""
    roofs = state.catalogue.edges[kind][turns]
    return [(side, roof) for side, roof in facing(state, cell) if roofs[side] == roof]


def defence(state: State, who: int, row: int) -> int:
    """The strength of a house's hoplites in a row."""
    house, strength = state.houses[who], state.catalogue.strength
    total = 0
    for die in DICE[HOPLITE]:
        if row in ROWS_OF.get(house.places[die], ()):
            total += strength[house.levels[die]]
    return total


def reward_owner(play: Play, who: int, cell: str) -> None:
    if (owner := play.state.tiles[cell].owner) not in (who, NOBODY):
        play.gain(owner, VP, 1, "visit")


@effect("trigger")
def trigger(play: Play, step: Step) -> None:
    kind = play.state.tiles[step.what].kind
    play.note("trigger", step.who, cell=step.what, tile=kind, strength=step.n)
    reward_owner(play, step.who, step.what)
    play.start(f"tile:{kind}", step.who, step.n)
