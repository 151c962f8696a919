"""What the bots know of a fortress's layout: where rooms can be seen from, and what is left."""

from functools import lru_cache

from quietus_core.assassins.board.fortress import Fortress
from quietus_core.assassins.board.schema import CONTROL_BANK, TELEPORTARIUM
from quietus_core.assassins.board.space import mask_of, squares_in
from quietus_core.assassins.rules.rooms import pad_of
from quietus_core.assassins.state import State


def still_searching(state: State) -> bool:
    """Whether a room that the mission needs has yet to be found."""
    return TELEPORTARIUM in state.room_deck or (
        CONTROL_BANK in state.room_deck and not state.control
    )


def sites_to_search(state: State) -> list[int]:
    if not still_searching(state):
        return []
    return [site for site in range(len(state.fortress.sites)) if site not in state.rooms]


def pad_squares(state: State, card: int) -> int:
    return mask_of(pad_of(state, card))


def viewpoints(state: State, site: int) -> int:
    """The revealed squares from which a dark site can be seen, if no figure is in the way."""
    doorsteps = state.fortress.space.around(state.fortress.sites[site].mask)
    return (_distant_views(state.fortress, site) | doorsteps) & state.revealed


@lru_cache(maxsize=256)
def _distant_views(fortress: Fortress, site: int) -> int:
    """Worked out with every room dark, so that it holds all game."""
    space, room = fortress.space, fortress.sites[site].mask
    dark = sum(each.mask for each in fortress.sites)
    lit = space.floor & ~dark
    lines = 0
    for square in squares_in(room):
        row, column = divmod(square, space.stride)
        for side in (-1, 0, 1):
            lines |= ((1 << space.stride) - 1) << max(row + side, 0) * space.stride
            lines |= mask_of(range(max(column + side, 0), space.temple_start, space.stride))
    return mask_of(
        square
        for square in squares_in(lines & lit)
        if any(space.sight(square, facing, dark, lit) & room for facing in range(4))
    )
