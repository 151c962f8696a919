"""Measures a table's turn timer on this node.

The journal says how long was left at some record. A node counts only the uptime that it has
witnessed since, itself or through another node, so a restart can give time back and never takes
any. A long timer is stored afresh from time to time, which bounds what is given back.
"""

from quietus_server.node import Node
from quietus_server.table.draft import Draft
from quietus_server.table.records import Memory
from quietus_server.table.rules import absence
from quietus_server.uptime import Stopwatch

_LEAST_CHECKPOINT_SECONDS = 3600
_MOST_CHECKPOINTS = 24
_DRIFT_SECONDS = 2.5


def checkpoint_seconds(timer: int) -> float:
    return max(_LEAST_CHECKPOINT_SECONDS, timer / _MOST_CHECKPOINTS)


class TurnTimer:
    def __init__(self, table_id: str, node: Node) -> None:
        self._id = table_id
        self._node = node

    def witness(self, memory: Memory) -> None:
        """The table has just taken in a record."""
        if "deadline" not in memory.view:
            self._node.stopwatches.pop(self._id, None)
        elif memory.timer_seq == memory.seq:
            self._start(memory, 0)

    def used(self, memory: Memory) -> float:
        if "deadline" not in memory.view:
            return 0
        return max(0, self._node.uptime() - self._stopwatch(memory).began)

    def left(self, memory: Memory) -> float | None:
        return absence.time_left(memory, self.used(memory))

    def adopt(self, memory: Memory, seq: int, used: float) -> None:
        """Another node may have been counting for longer."""
        if "deadline" in memory.view and seq == memory.timer_seq and used > self.used(memory) + 0.5:
            self._start(memory, used)

    def next_look(self, memory: Memory) -> float | None:
        """Seconds until a running timer runs out or is to be stored."""
        if "deadline" not in memory.view:
            return None
        used = self.used(memory)
        checkpoint = checkpoint_seconds(memory.lobby.settings.timer) - used
        return min(absence.time_left(memory, used) or 0, checkpoint)

    def has_drifted(self, memory: Memory) -> bool:
        """Whether downtime or a changed clock has made the view's `deadline` untrue."""
        if "deadline" not in memory.view:
            return False
        ends = self._node.clock() + (self.left(memory) or 0)
        return abs(ends - self._stopwatch(memory).ends) > _DRIFT_SECONDS

    def store(self, draft: Draft, *, watched: bool) -> None:
        """Have the draft store the time left, if that is called for."""
        memory = draft.table.memory
        look, left = self.next_look(memory), self.left(memory)
        if look is not None and (look <= 0 or (watched and self.has_drifted(memory))):
            draft.record.timer, draft.silent = left, True

    def _stopwatch(self, memory: Memory) -> Stopwatch:
        stopwatches = self._node.stopwatches
        known = stopwatches.get(self._id)
        if known and known.seq == memory.timer_seq:
            return known
        new = Stopwatch(memory.timer_seq, self._node.uptime(), memory.view["deadline"])
        return stopwatches.put(self._id, new)

    def _start(self, memory: Memory, used: float) -> None:
        node = self._node
        ends = node.clock() + (absence.time_left(memory, used) or 0)
        node.stopwatches.put(self._id, Stopwatch(memory.timer_seq, node.uptime() - used, ends))
