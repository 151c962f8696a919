"""The tables that this node has in memory, which are a cache of the journal."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from websockets.frames import CloseCode

from quietus_protocol.errors import RequestError
from quietus_protocol.pushes import signal as signal_push
from quietus_server.journal.interface import Unavailable
from quietus_server.live import LiveTable, NoSuchTable
from quietus_server.logs import log
from quietus_server.node import Node
from quietus_server.table import codes
from quietus_server.table.records import Damaged

_BEATS_AT_ONCE = 20


class Hub:
    def __init__(self, node: Node, wake_bots: Callable[[str], None]) -> None:
        self._node = node
        self._wake_bots = wake_bots
        self._tables: dict[str, LiveTable] = {}
        self._idle_since: dict[str, float] = {}
        self._epoch = node.journal.epoch
        node.metrics.tables.set_function(lambda: len(self._tables))
        node.journal.listen(self)

    @asynccontextmanager
    async def using(self, table_id: str) -> AsyncIterator[LiveTable]:
        """The table, up to date."""
        if not codes.is_table_id(table_id):
            raise NoSuchTable
        live = self._tables.get(table_id)
        if live is None:
            live = self._tables[table_id] = LiveTable(table_id, self._node, self._wake_bots)
            if self._node.journal.shared:
                live.presence.call_roll()
        self.retain(live)
        try:
            await live.refresh()
            yield live
        finally:
            self.release(live)

    def retain(self, live: LiveTable) -> None:
        """Keep the table in memory until `release`."""
        live.users += 1
        self._idle_since.pop(live.id, None)

    def release(self, live: LiveTable) -> None:
        live.users -= 1
        if live.users or self._tables.get(live.id) is not live:
            return
        self._idle_since[live.id] = self._node.clock()
        if not live.loaded:
            self._evict(live.id)
        elif len(self._idle_since) > self._node.settings.idle_tables:
            self._evict(next(iter(self._idle_since)))

    def forget(self, table_id: str) -> None:
        """The table has been deleted from the journal."""
        if live := self._tables.get(table_id):
            self._evict(table_id)
            for viewer in list(live.audience.viewers):
                live.audience.dismiss(viewer, table_id, "This table has expired.")

    async def keep_time(self) -> None:
        """Send heartbeats and let idle tables go, for ever."""
        settings = self._node.settings
        try:
            while True:
                await asyncio.sleep(settings.heartbeat / 2)
                for count, live in enumerate(self.loaded(), 1):
                    live.beat()
                    if count % _BEATS_AT_ONCE == 0:
                        await asyncio.sleep(0)
                cutoff = self._node.clock() - settings.idle_seconds
                for table_id in [key for key, since in self._idle_since.items() if since < cutoff]:
                    self._evict(table_id)
        finally:
            for live in self.loaded():
                live.presence.sign_off()

    async def keep_up(self) -> None:
        """Make up for missed notifications and appends with unknown results, for ever."""
        while True:
            await asyncio.sleep(self._node.settings.heartbeat / 2)
            await self._compare_heads()

    def appended(self, table: str, seq: int) -> None:
        live = self._tables.get(table)
        if live and live.users and (not live.loaded or seq > live.table.seq):
            self._node.spawn(self._read_up_to(live, seq))

    def signalled(self, table: str, signal: dict[str, Any]) -> None:
        live = self._tables.get(table)
        if live is None or signal["node"] == self._node.name:
            return
        if signal["kind"] == "presence":
            live.presence.hear(signal)
        else:
            push = signal_push(table, signal["kind"], player=signal["player"], data=signal["data"])
            live.audience.tell(push)

    def reconnected(self) -> None:
        epoch, self._epoch = self._epoch, self._node.journal.epoch
        for live in list(self._tables.values()):
            if epoch != self._epoch:
                self._discard(live)
            else:
                live.presence.call_roll()
        self._node.spawn(self._compare_heads())

    def _discard(self, live: LiveTable) -> None:
        """The journal may no longer hold what the table's viewers saw, so they must join again."""
        live.void = True
        self._evict(live.id)
        for viewer in live.audience.viewers:
            why = "The store of games was restored."
            self._node.spawn(viewer.peer.socket.close(CloseCode.SERVICE_RESTART, why))

    def loaded(self) -> list[LiveTable]:
        return [live for live in self._tables.values() if live.loaded]

    def _evict(self, table_id: str) -> None:
        del self._tables[table_id]
        self._idle_since.pop(table_id, None)

    async def _compare_heads(self) -> None:
        unsure = {live: live.table.seq for live in self.loaded() if live.may_lag}
        with suppress(Unavailable):
            heads = await self._node.journal.heads([live.id for live in unsure]) if unsure else {}
            for live, seq in unsure.items():
                if self._tables.get(live.id) is not live:
                    continue
                if live.id not in heads:
                    self.forget(live.id)
                elif heads[live.id] < seq:
                    log.warning("the store has lost records", table=live.id, had=seq)
                    self._discard(live)
                else:
                    self.appended(live.id, heads[live.id])

    async def _read_up_to(self, live: LiveTable, seq: int) -> None:
        with suppress(Unavailable, RequestError, Damaged):
            await live.refresh(seq)
