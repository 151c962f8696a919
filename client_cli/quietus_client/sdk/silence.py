"""Tells a connection that is dead, as to a frozen node, from one that is idle or slow."""

import asyncio
from collections.abc import Callable
from math import inf
from typing import Any

_REPLY_SECONDS = 10
_SLOW_REPLY_SECONDS = 60
_BEATS_OF_SILENCE = 2.5
_PULSES_OF_SILENCE = 5
_SLOWEST_BYTES_A_SECOND = 4000
_SECOND_LOOK_SECONDS = 0.25


class Silence:
    """It must be told of every request that is sent, and every message that is heard."""

    def __init__(self) -> None:
        self.pulse: float | None = None
        """Seconds between the server's signs of life while it owes a reply, if it gives any."""
        self._pulses_allowed = _PULSES_OF_SILENCE
        self._owed: dict[str, tuple[str, int]] = {}
        """The type and size of each request that this socket has not answered."""
        self._heard = self._asked = self._answered = 0.0
        self._announced = 0
        self._working = False

    def begin(self) -> None:
        """A new socket has opened."""
        self._owed, self._heard, self._announced, self._working = {}, _now(), 0, False

    def sent(self, request: dict[str, Any], size: int) -> None:
        if not self._owed:
            self._asked = self._answered = _now()
        self._owed[request["id"]] = request["type"], size

    def heard(self, message: dict[str, Any]) -> None:
        self._heard, self._announced, kind = _now(), 0, message.get("type")
        if kind == "pulse":
            self._announced = message.get("bytes", 0)
            self._working = bool(self._owed)
        elif kind in ("ok", "error"):
            # A frame that the server cannot decode is answered without its id, but in its turn.
            self._owed.pop(message["id"] or next(iter(self._owed), ""), None)
            self._answered, self._working = self._heard, False

    async def too_long(self, heartbeat: Callable[[], float | None]) -> None:
        """Returns once the socket is to be given up."""
        while True:
            await asyncio.sleep(min(1, heartbeat() or 1, self._left(heartbeat()) + 0.01))
            if not self._owed:
                self._pulses_allowed = _PULSES_OF_SILENCE
            if self._left(heartbeat()) < 0:
                # If it was this process that stood still, messages are waiting to be read.
                await asyncio.sleep(_SECOND_LOOK_SECONDS)
                if self._left(heartbeat()) < 0:
                    # The link or the whole cluster may be slow, and then haste would never end.
                    self._pulses_allowed = min(2 * self._pulses_allowed, 1000)
                    return

    def _left(self, heartbeat: float | None) -> float:
        deadline = self._heard + heartbeat * _BEATS_OF_SILENCE if heartbeat else inf
        if self._owed:
            slow = self._working or any(kind == "hint" for kind, _ in self._owed.values())
            patience = _SLOW_REPLY_SECONDS if slow else _REPLY_SECONDS
            deadline = min(deadline, self._answered + patience)
            if self.pulse:
                since = max(self._heard, self._asked)
                deadline = min(deadline, since + self.pulse * self._pulses_allowed)
        under_way = self._announced + sum(size for _, size in self._owed.values())
        return deadline + under_way / _SLOWEST_BYTES_A_SECOND - _now()


def _now() -> float:
    return asyncio.get_running_loop().time()
