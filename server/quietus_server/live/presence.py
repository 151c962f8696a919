"""Who is online at a table, on any node.

Each node tells the others of its own viewers when they change, and again with every heartbeat. A
node that falls silent is forgotten. A side table reports to its parent in the same way, so that
whoever is playing it is not away there.
"""

import asyncio
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol
from weakref import ref

from quietus_protocol.pushes import signal
from quietus_server.live.audience import Audience

SIDE = "/"
"""Stands between a node's name and a side table's id, in the name of a report's sender."""
_BEATS_OF_SILENCE = 2.5
_ROLL_CALL_SECONDS = 0.5
_LATE_SECONDS = 0.1


class _Report(NamedTuple):
    online: list[str]
    spectators: int
    expires: float


class Owner(Protocol):
    def presence_changed(self) -> None: ...

    def to_share(self) -> dict[str, Any]:
        """What else each report tells the other nodes."""

    def reported(self, online: list[str]) -> None:
        """These players are online at this node."""

    def shared_with_us(self, report: dict[str, Any]) -> None: ...


class Presence:
    def __init__(
        self,
        table: str,
        audience: Audience,
        heartbeat: float,
        announce: Callable[[dict[str, Any]], None],
        uptime: Callable[[], float],
        owner: Owner,
    ) -> None:
        # Without a cycle, a table is freed as soon as it is let go.
        self._owner = ref(owner)
        self._uptime = uptime
        self._began = uptime()
        self._seen: set[str] = set()
        self._left: dict[str, float] = {}
        self._table = table
        self._audience = audience
        self._lifetime = heartbeat * _BEATS_OF_SILENCE
        self._announce = announce
        self._others: dict[str, _Report] = {}
        self._pending = False
        self._settles = 0.0
        self._reported = False

    def online(self) -> set[str]:
        """Rules on another thread may ask, so it goes through copies."""
        return set(self._here()).union(*(report.online for report in [*self._others.values()]))

    def away_for(self, player: str) -> float:
        """Seconds since the player was last online, or since this node began to look."""
        return 0 if player in self._seen else self._uptime() - self._left.get(player, self._began)

    def elsewhere(self) -> bool:
        """Whether another node has viewers of the table."""
        return any(any(report[:2]) and SIDE not in node for node, report in self._others.items())

    def remind(self) -> None:
        """Have every node report again, without waiting for them."""
        self._report(ask=True)

    def call_roll(self) -> None:
        """Ask the other nodes to report now, since this one has not been listening."""
        self._settles = asyncio.get_running_loop().time() + _ROLL_CALL_SECONDS
        self._report(ask=True)

    async def settled(self) -> None:
        """Wait until the other nodes have had time to answer the last roll call."""
        clock, until = asyncio.get_running_loop().time, self._settles
        if (left := until - clock()) > 0:
            await asyncio.sleep(left)
            # If this node stood still meanwhile, its call may only just have gone out.
            if clock() - until > _LATE_SECONDS:
                await asyncio.sleep(_ROLL_CALL_SECONDS)

    def touch(self, player: str) -> None:
        """The player has just come or gone, perhaps too briefly for anyone to be told."""
        self._left[player] = self._uptime()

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
        if owner := self._owner():
            owner.shared_with_us(report)
        if report["ask"]:
            self._report(asked=True)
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
        viewers = [*self._audience.viewers]
        return sorted({viewer.caller.player for viewer in viewers if not viewer.caller.spectator})

    def _watching_here(self) -> int:
        return sum(viewer.caller.spectator for viewer in self._audience.viewers)

    def _report(self, *, ask: bool = False, asked: bool = False) -> None:
        viewers, owner = bool(self._audience.viewers), self._owner()
        shared = owner.to_share() if owner else {}
        if ask or viewers or self._reported or (asked and shared):
            report = {"online": self._here(), "spectators": self._watching_here(), **shared}
            self._announce({"kind": "presence", "ask": ask, **report})
            if owner:
                owner.reported(self._here())
        self._reported = viewers

    def _publish(self) -> None:
        self._pending = False
        self._report()
        spectators = self._watching_here() + sum(r.spectators for r in self._others.values())
        before, self._seen = self._seen, self.online()
        self._left |= dict.fromkeys(before - self._seen, self._uptime())
        if before != self._seen and (owner := self._owner()):
            owner.presence_changed()
        online = sorted(self._seen)
        self._audience.tell(signal(self._table, "presence", online=online, spectators=spectators))
