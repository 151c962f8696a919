"""A table as the load sees it: a command, its update for everyone, and the reads that follow."""

import asyncio
import sys
from collections.abc import Callable, Sequence
from functools import partial
from time import perf_counter
from typing import TypeAlias

from benchmarks.line import Line

Payload: TypeAlias = bytes | str

# Quietus's messages, in either codec, from their second byte.
OK = (b"\xa4type\xa2ok", b'"type":"ok"')
ERROR = (b"\xa4type\xa5error", b'"type":"error"')


class Table:
    """Connections that follow one game. Its players come first."""

    def __init__(
        self,
        key: str,
        command: Callable[[int], tuple[int, Payload]],
        update: bytes | tuple[bytes, ...],
        *,
        replies: bool = False,
    ) -> None:
        """`command` gives a numbered command's seat and frame. Updates start with `update`."""
        self.key = key
        self.lines: list[Line] = []
        self.reads: Callable[[int], Sequence[list[Payload]]] | None = None
        """What each connection asks, one by one, once it has that command's update."""
        self.played = 0
        self.length = sys.maxsize
        self.read = 0
        """How many reads have been sent."""
        self.update_bytes = 0
        """The sum of the updates' sizes, on one connection."""
        self.shown = 0.0
        """When the last connection had the latest update."""
        self._command, self._update, self._replies = command, update, replies
        self._listening = self._unshown = self._busy = 0

    def step(self) -> asyncio.Future[None]:
        """Send the next command. Done when all have had its update, and every request its reply."""
        if self._listening != (count := len(self.lines)):
            self._listening = count
            for seat, line in enumerate(self.lines):
                line.receive = partial(self._receive, seat)
        self._done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._unshown = self._busy = count
        self._unsent = self.reads(self.played) if self.reads else None
        mover, payload = self._command(self.played)
        self._unanswered = mover if self._replies else None
        self.played += 1
        self.lines[mover].send(payload)
        return self._done

    def let_go(self) -> list[Line]:
        """The connections, for requests of the caller's own."""
        self._listening = 0
        for line in self.lines:
            line.receive = line.inbox.put_nowait
        return self.lines

    def close(self) -> None:
        for line in self.lines:
            line.close()
        self.lines, self.reads = [], None

    def _receive(self, seat: int, payload: bytes) -> None:
        if self._done.done():
            return
        if payload.startswith(self._update):
            self._unshown -= 1
            if not self._unshown:
                self.shown = perf_counter()
                self.update_bytes += len(payload)
            # The mover goes on at the reply, which follows its update.
            if seat != self._unanswered:
                self._go_on(seat)
        elif payload.startswith(OK, 1):
            self._go_on(seat)
        elif payload.startswith(ERROR, 1):
            self._done.set_exception(RuntimeError(f"After command {self.played}: {payload!r}"))

    def _go_on(self, seat: int) -> None:
        if self._unsent and (unsent := self._unsent[seat]):
            self.read += 1
            self.lines[seat].send(unsent.pop(0))
            return
        self._busy -= 1
        if not self._busy:
            self._done.set_result(None)
