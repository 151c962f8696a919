"""Deletes the tables that the operator does not want kept.

A clock that is wrong cannot be told from a long absence, so no clock's word is taken. A table's
idleness is measured on the store's calendar, which moves on only as servers count the seconds.
"""

import asyncio
from collections.abc import Awaitable, Callable, Collection

from quietus_server.admin.removal import delete_table
from quietus_server.journal.interface import Calendar, Unavailable
from quietus_server.logs import log
from quietus_server.node import Node
from quietus_server.stored.tables import load_table, read_records
from quietus_server.table.records import Damaged

_GLANCE_SECONDS = 0.5
_MOST_SECONDS_BETWEEN_SWEEPS = 600
_SHARE = 0.1
"""Of the shortest age: the most that lies between sweeps, and that one stop can count for."""


class Expiry:
    """`in_use` gives the tables that people on this node follow, and `attended` asks all nodes."""

    def __init__(
        self,
        node: Node,
        in_use: Callable[[], Collection[str]],
        attended: Callable[[str], Awaitable[bool]],
        forget: Callable[[str], None],
    ) -> None:
        self._node = node
        self._in_use, self._attended, self._forget = in_use, attended, forget
        ages = {True: node.settings.expire_finished, False: node.settings.expire_abandoned}
        self._ages = {over: age for over, age in ages.items() if age is not None}
        self._slack = _SHARE * min(self._ages.values(), default=0)
        self._last: tuple[str, float, float] | None = None
        """The store's epoch, the seconds served and this node's steady time, at the last sweep."""

    async def run(self) -> None:
        """For ever, unless the operator keeps every table."""
        next_sweep = self._node.steady()
        visited: set[str] = set()
        while self._ages:
            visited.update(self._in_use())
            if (now := self._node.steady()) >= next_sweep:
                next_sweep = now + min(self._slack, _MOST_SECONDS_BETWEEN_SWEEPS)
                try:
                    await self._sweep(visited)
                    visited.clear()
                except Unavailable as error:
                    log.warning("expiry put off", why=str(error))
                except Exception:
                    log.exception("expiry failed")
            await asyncio.sleep(_GLANCE_SECONDS)

    async def _sweep(self, visited: Collection[str]) -> None:
        upkeep = self._node.journal.upkeep
        served = await self._advance(visited)
        idle = {
            table: (over, head)
            for over, age in self._ages.items()
            for table, head in (await upkeep.idle(over=over, since=served - age)).items()
        }
        for table, (over, head) in idle.items():
            try:
                if await self._has_expired(table, over, head, idle):
                    await self._delete(table, over, head)
            except Damaged as damage:
                log.error("table damaged; set aside", table=table, why=str(damage))
                self._node.metrics.damaged.inc()
                await self._node.journal.set_aside(table)

    async def _advance(self, visited: Collection[str]) -> float:
        """Each node proposes a time and the latest wins, so a cluster counts no second twice."""
        node, journal = self._node, self._node.journal
        if self._last and self._last[0] == journal.epoch:
            _, served, then = self._last
            served += node.steady() - then
        else:
            served, latest = await journal.upkeep.calendar()
            served += min(max(0, node.clock() - latest), self._slack)
        epoch, proposed_at = journal.epoch, node.steady()
        agreed, _ = await journal.upkeep.advance(Calendar(served, node.clock()), visited)
        # Another node's count may be as recent as the store's answer.
        self._last = epoch, agreed, node.steady() if agreed > served else proposed_at
        return agreed

    async def _has_expired(self, key: str, over: bool, head: int, idle: Collection[str]) -> bool:
        """The records have checksums, so they have the last word on what a table is."""
        journal = self._node.journal
        table = await load_table(journal, key)
        if table is None or table.seq != head or (table.info.status == "over") != over:
            return False
        last = await read_records(journal, key, head - 1, 1)
        if not last or 0 <= self._node.clock() - last[0].time < self._ages[over]:
            return False
        info = table.info
        kin = [side.table for side in info.side_tables.values()]
        if info.parent and not info.parent.told:
            kin.append(info.parent.table)
        # A game and its side tables are in use for as long as any of them is.
        for other in kin:
            stored = await journal.upkeep.inventory(other)
            if stored and not stored[0].listing.over and other not in idle:
                return False
        return not any([await self._attended(each) for each in (key, *kin)])

    async def _delete(self, table: str, over: bool, head: int) -> None:
        if await delete_table(self._node.journal, table, self._node.clock(), head):
            log.info("table expired", table=table, finished=over)
            self._forget(table)
