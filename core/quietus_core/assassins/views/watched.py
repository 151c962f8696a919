"""The squares that renegades watch: the answer to `sight`, and the view's key for that answer."""

from zlib import crc32

from quietus_core.assassins.state import ALERT, PATROL, STUNNED, State
from quietus_core.game import View

_DANGER = (PATROL, ALERT, "ready")


def watched_view(state: State) -> View:
    space = state.fortress.space
    boards: View = {"sanctum": {}, "temple": {}}
    for danger, squares in _watched(state).items():
        for board, found in boards.items():
            if there := squares and squares & space.boards[board]:
                found |= dict.fromkeys(space.names_of(there), danger)
    return boards


def sight_key(state: State, dump: View) -> int:
    """A checksum of what is watched. That follows from the dump's figures and rooms."""
    figures, rooms, key = state.last_sight
    if figures is not dump["figures"] or rooms is not dump["rooms"]:
        key, size = 0, len(state.fortress.space.names) // 8 + 1
        for squares in _watched(state).values():
            key = crc32(squares.to_bytes(size, "little"), key)
        state.last_sight = dump["figures"], dump["rooms"], key
    return key


def _watched(state: State) -> dict[str, int]:
    """By the watchers' danger, from the least."""
    sight, seen = state.fortress.space.sight, dict.fromkeys(_DANGER, 0)
    blockers, revealed = state.occupied | state.dark, state.revealed
    for each in state.renegades.values():
        if each.status != STUNNED:
            danger = "ready" if each.ready else each.status
            seen[danger] |= sight(each.at, each.facing, blockers, revealed)
    return {danger: squares & revealed for danger, squares in seen.items()}
