"""How renegades come into play from the supply."""

from collections.abc import Sequence
from functools import cache

from quietus_core.assassins.board.fortress import Kind, Spot
from quietus_core.assassins.board.notation import COMPASS
from quietus_core.assassins.board.schema import CULTISTS
from quietus_core.assassins.names import given_name
from quietus_core.assassins.rules.play import Play
from quietus_core.assassins.state import DRASK, Figure, State


def enter(play: Play, wanted: str, status: str) -> None:
    """Bring a renegade in at the entry point that a die picks."""
    state = play.state
    if not (kind := from_supply(state, wanted)):
        play.note("no_entry", kind=wanted)
        return
    board = "temple" if any(map(state.in_temple, state.assassins.values())) else "sanctum"
    entries = state.fortress.entries[board]
    picks = _picks(free_among(state, [entry.at for entry in entries]), len(entries))
    face = play.roll_for_entry(picks.__getitem__, entries)
    index = picks[face]
    if index is None:
        play.note("no_entry", kind=kind.name, dice=[face])
    else:
        place(play, kind, entries[index], status, dice=[face])


@cache
def _picks(free: tuple[int, ...], entries: int) -> dict[int, int | None]:
    """The entry point for each face of a die. A board has six at most."""
    return {face: next_free(free, face - 1, entries) for face in range(1, 7)}


def from_supply(state: State, wanted: str) -> Kind | None:
    """That kind if one is left, or else the other kind of cultist."""
    for name in (wanted, *CULTISTS) if wanted in CULTISTS else (wanted,):
        kind = state.fortress.kinds[name]
        if (
            len([each for each in state.renegades.values() if each.kind is kind])
            < kind.profile.supply
        ):
            return kind
    return None


def free_among(state: State, squares: Sequence[int]) -> tuple[int, ...]:
    """Their places in the list."""
    free = state.revealed & ~state.occupied
    return tuple([place for place, square in enumerate(squares) if free >> square & 1])


def next_free(free: Sequence[int], first: int, places: int) -> int | None:
    """The first of the free places from `first` on, going round."""
    return min(free, key=lambda place: (place - first) % places, default=None)


def place(play: Play, kind: Kind, spot: Spot, status: str, **rolled: list[int]) -> None:
    state = play.state
    state.entered += 1
    renegade = Figure(f"r{state.entered}", kind, spot.at, spot.facing, status)
    state.renegades[renegade.id] = renegade
    if DRASK in state.renegades:
        state.renegades[DRASK] = state.renegades.pop(DRASK)  # He is last in table order.
    state.occupied |= 1 << spot.at
    play.note(
        "enter",
        id=renegade.id,
        name=given_name(renegade.id),
        kind=kind.name,
        board=play.space.board_of(spot.at),
        at=play.names[spot.at],
        facing=COMPASS[spot.facing],
        status=status,
        **rolled,
    )
