"""The squares that renegades watch: the answer to `sight`, and the view's key for that answer."""

from zlib import crc32

from quietus_core.assassins import saving
from quietus_core.assassins.rules.sight import squares_seen
from quietus_core.assassins.state import ALERT, PATROL, STUNNED, State, Watched
from quietus_core.game import View

_DANGER = (PATROL, ALERT, "ready")
"""From the least."""


def watched_view(state: State) -> View:
    space, watched = state.fortress.space, watched_in(state, state.dumped or saving.dump(state))
    if watched.answer is None:
        boards: View = {"sanctum": {}, "temple": {}}
        for danger, squares in watched.squares.items():
            for board, found in boards.items():
                if there := squares and squares & space.boards[board]:
                    found |= dict.fromkeys(space.names_of(there), danger)
        watched.answer = boards
    return {board: found.copy() for board, found in watched.answer.items()}


def watched_in(state: State, dump: View) -> Watched:
    """Works out again only what has changed since it was last asked about this game."""
    last, figures, rooms = state.watched, dump["figures"], dump["rooms"]
    if last.figures is figures and last.rooms is rooms:
        return last
    space, changed = state.fortress.space, last.occupied ^ state.occupied
    known = last.by_pose if last.rooms is rooms else {}
    by_pose, squares = {}, dict.fromkeys(_DANGER, 0)
    for each in state.renegades.values():
        if each.status != STUNNED:
            # A lane ends on the first figure in it, so only a change in what was seen can matter.
            seen = known.get(pose := each.at * 4 + each.facing)
            if seen is None or seen & changed:
                seen = squares_seen(state, each.at, each.facing) & state.revealed
            by_pose[pose] = seen
            squares["ready" if each.ready else each.status] |= seen
    key, answer = last.key, last.answer
    if squares != last.squares:
        key, answer, size = 0, None, len(space.names) // 8 + 1
        for mask in squares.values():
            key = crc32(mask.to_bytes(size, "little"), key)
    state.watched = watched = Watched(figures, rooms, state.occupied, by_pose, squares, key, answer)
    return watched
