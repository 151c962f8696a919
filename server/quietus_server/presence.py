"""Who is online at a table, on any node.

Each node tells the others of its own viewers when they change, and again with every heartbeat. A
node that falls silent is forgotten.
"""

import asyncio
from collections.abc import Callable
from typing import Any, NamedTuple

from quietus_protocol.pushes import signal
from quietus_server.audience import Audience

_BEATS_OF_SILENCE = 2.5
_ROLL_CALL_SECONDS = 0.5


class _Report(NamedTuple):
    online: list[str]
    spectators: int
    expires: float


class Presence:
    def __init__(
        self,
        table: str,
        audience: Audience,
        heartbeat: float,
        announce: Callable[[dict[str, Any]], None],
    ) -> None:
        self._table = table
        self._audience = audience
        self._lifetime = heartbeat * _BEATS_OF_SILENCE
        self._announce = announce
        self._others: dict[str, _Report] = {}
        self._pending = False
        self._settles = 0.0
        self._reported = False

    def online(self) -> set[str]:
        return set(self._here()).union(*(report.online for report in self._others.values()))

    def call_roll(self) -> None:
        """Ask the other nodes to report now, since this one has not been listening."""
        self._settles = asyncio.get_running_loop().time() + _ROLL_CALL_SECONDS
        self._report(ask=True)

    async def settled(self) -> None:
        """Wait until the other nodes have had time to answer the last roll call."""
        if (left := self._settles - asyncio.get_running_loop().time()) > 0:
            await asyncio.sleep(left)

    def sign_off(self) -> None:
        """This node is stopping, and its viewers are gone."""
        if self._reported:
            self._announce({"kind": "presence", "ask": False, "online": [], "spectators": 0})

    def changed(self) -> None:
        """Tell everyone soon. A crowd waits longer, or its arrival would cost its size squared."""
        if not self._pending:
            self._pending = True
            delay = 0.1 + len(self._audience.viewers) / 500
            asyncio.get_running_loop().call_later(delay, self._publish)

    def hear(self, report: dict[str, Any]) -> None:
        """Take in another node's report."""
        before = self._others.get(report["node"], _Report([], 0, 0))
        expires = asyncio.get_running_loop().time() + self._lifetime
        after = self._others[report["node"]] = _Report(
            report["online"], report["spectators"], expires
        )
        if report["ask"] and self._audience.viewers:
            self._report()
        if before[:2] != after[:2]:
            self.changed()

    def beat(self) -> None:
        now = asyncio.get_running_loop().time()
        for node in [node for node, report in self._others.items() if report.expires < now]:
            if any(self._others.pop(node)[:2]):
                self.changed()
        if self._audience.viewers:
            self._report()

    def _here(self) -> list[str]:
        viewers = self._audience.viewers
        return sorted({viewer.caller.player for viewer in viewers if not viewer.caller.spectator})

    def _watching_here(self) -> int:
        return sum(viewer.caller.spectator for viewer in self._audience.viewers)

    def _report(self, *, ask: bool = False) -> None:
        viewers = bool(self._audience.viewers)
        if ask or viewers or self._reported:
            report = {"online": self._here(), "spectators": self._watching_here()}
            self._announce({"kind": "presence", "ask": ask, **report})
        self._reported = viewers

    def _publish(self) -> None:
        self._pending = False
        self._report()
        spectators = self._watching_here() + sum(r.spectators for r in self._others.values())
        online = sorted(self.online())
        self._audience.tell(signal(self._table, "presence", online=online, spectators=spectators))
