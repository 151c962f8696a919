"""Measures a table's turn timer on this node.

The journal says how long was left at some record. A node counts only the uptime that it has
witnessed since, itself or through another node, so a restart can give time back and never takes
any. A long timer is stored afresh from time to time, which bounds what is given back.
"""

from quietus_server.node import Node
from quietus_server.stored.tables import checkpoint_seconds
from quietus_server.table.draft import Draft
from quietus_server.table.records import TableState
from quietus_server.table.rules import absence
from quietus_server.uptime import Stopwatch

_DRIFT_SECONDS = 2.5


class TurnTimer:
    def __init__(self, table_id: str, node: Node) -> None:
        self._id = table_id
        self._node = node

    def witness(self, state: TableState) -> None:
        """The table has just taken in a record."""
        if "deadline" not in state.view:
            self._node.stopwatches.pop(self._id, None)
        elif state.timer_seq == state.seq:
            self._start(state, 0)

    def used(self, state: TableState) -> float:
        if "deadline" not in state.view:
            return 0
        return max(0, self._node.uptime() - self._stopwatch(state).began)

    def left(self, state: TableState) -> float | None:
        return absence.time_left(state, self.used(state))

    def adopt(self, state: TableState, seq: int, used: float) -> None:
        """Another node may have been counting for longer."""
        if "deadline" in state.view and seq == state.timer_seq and used > self.used(state) + 0.5:
            self._start(state, used)

    def next_look(self, state: TableState) -> float | None:
        """Seconds until a running timer runs out or is to be stored."""
        if "deadline" not in state.view:
            return None
        used = self.used(state)
        checkpoint = checkpoint_seconds(state.info.settings.timer) - used
        return min(absence.time_left(state, used) or 0, checkpoint)

    def has_drifted(self, state: TableState) -> bool:
        """Whether downtime or a changed clock has made the view's `deadline` untrue."""
        if "deadline" not in state.view:
            return False
        ends = self._node.clock() + (self.left(state) or 0)
        return abs(ends - self._stopwatch(state).ends) > _DRIFT_SECONDS

    def store(self, draft: Draft, *, watched: bool) -> None:
        """Have the draft store the time left, if that is called for."""
        state = draft.table.state
        look, left = self.next_look(state), self.left(state)
        if look is not None and (look <= 0 or (watched and self.has_drifted(state))):
            draft.record.timer, draft.silent = left, True

    def _stopwatch(self, state: TableState) -> Stopwatch:
        stopwatches = self._node.stopwatches
        known = stopwatches.get(self._id)
        if known and known.seq == state.timer_seq:
            return known
        new = Stopwatch(state.timer_seq, self._node.uptime(), state.view["deadline"])
        return stopwatches.put(self._id, new)

    def _start(self, state: TableState, used: float) -> None:
        node = self._node
        ends = node.clock() + (absence.time_left(state, used) or 0)
        node.stopwatches.put(self._id, Stopwatch(state.timer_seq, node.uptime() - used, ends))
