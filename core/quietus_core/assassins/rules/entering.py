"""How renegades come into play from the supply."""

from collections.abc import Sequence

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
    squares = [entry.at for entry in entries]
    face = play.roll_among(lambda face: next_free(state, squares, face - 1))
    index = next_free(state, squares, face - 1)
    if index is None:
        play.note("no_entry", kind=kind.name, dice=[face])
    else:
        place(play, kind, entries[index], status, dice=[face])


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


def next_free(state: State, squares: Sequence[int], first: int) -> int | None:
    """The index of the first free square from `first` on, going round."""
    for turn in range(len(squares)):
        if state.is_free(squares[index := (first + turn) % len(squares)]):
            return index
    return None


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
