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
        self._reported = False

    def online(self) -> set[str]:
        return set(self._here()).union(*(report.online for report in self._others.values()))

    def changed(self) -> None:
        """Tell everyone soon. A crowd waits longer, or its arrival would cost its size squared."""
        if not self._pending:
            self._pending = True
            delay = 0.1 + len(self._audience.viewers) / 500
            asyncio.get_running_loop().call_later(delay, self._publish)

    def hear(self, report: dict[str, Any]) -> None:
        """Take in another node's report."""
        before = self._others.get(report["node"])
        expires = asyncio.get_running_loop().time() + self._lifetime
        after = self._others[report["node"]] = _Report(
            report["online"], report["spectators"], expires
        )
        if report["new"] or before is None or before[:2] != after[:2]:
            self.changed()

    def beat(self) -> None:
        now = asyncio.get_running_loop().time()
        for node in [node for node, report in self._others.items() if report.expires < now]:
            del self._others[node]
            self.changed()
        if self._audience.viewers:
            self._report()

    def _here(self) -> list[str]:
        viewers = self._audience.viewers
        return sorted({viewer.caller.player for viewer in viewers if not viewer.caller.spectator})

    def _watching_here(self) -> int:
        return sum(viewer.caller.spectator for viewer in self._audience.viewers)

    def _report(self) -> None:
        report = {"online": self._here(), "spectators": self._watching_here()}
        # A node that has just loaded the table says so, and the others then report at once.
        self._announce({"kind": "presence", "new": not self._reported, **report})
        self._reported = True

    def _publish(self) -> None:
        self._pending = False
        self._report()
        spectators = self._watching_here() + sum(r.spectators for r in self._others.values())
        online = sorted(self.online())
        self._audience.tell(signal(self._table, "presence", online=online, spectators=spectators))
