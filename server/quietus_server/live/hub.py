"""The tables that this node has in memory, which are a cache of the journal."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from websockets.frames import CloseCode

from quietus_protocol.pushes import signal as signal_push
from quietus_server.admin.checking import check
from quietus_server.connections.bans import Bans
from quietus_server.journal.interface import Unavailable
from quietus_server.live.expiry import Expiry
from quietus_server.live.table import LiveTable, NoSuchTable
from quietus_server.logs import log
from quietus_server.node import Node
from quietus_server.table import codes
from quietus_server.table.records import Damaged
from quietus_server.table.table import Table

_BEATS_AT_ONCE = 20
_POLL_SECONDS = 1


class Hub:
    def __init__(self, node: Node, wake_scheduler: Callable[[str], None]) -> None:
        self._node = node
        self._wake_scheduler = wake_scheduler
        self._tables: dict[str, LiveTable] = {}
        self._idle_since: dict[str, float] = {}
        self._epoch = node.journal.epoch
        self._edits: int | None = None
        self._repairs = 0
        self._trouble = ""
        self.bans = Bans(node)
        node.metrics.tables.set_function(lambda: len(self._tables))
        node.journal.listen(self)

    @asynccontextmanager
    async def using(self, table_id: str) -> AsyncIterator[LiveTable]:
        """The table, up to date."""
        if not codes.is_table_id(table_id):
            raise NoSuchTable
        live = self._tables.get(table_id)
        if live is None:
            live = self._tables[table_id] = LiveTable(table_id, self._node, self._wake_scheduler)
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
        self._idle_since[live.id] = self._node.steady()
        if not live.loaded:
            self._evict(live.id)
        elif len(self._idle_since) > self._node.settings.idle_tables:
            self._evict(next(iter(self._idle_since)))

    def forget(self, table_id: str) -> None:
        """The table has been deleted from the journal."""
        if live := self._tables.get(table_id):
            self._evict(table_id)
            for viewer in list(live.audience.viewers):
                live.audience.dismiss(viewer, table_id, "This table has expired or been deleted.")
            # Its parent may have looked while this copy was still here.
            if live.loaded and (parent := live.table.info.parent) and not parent.told:
                self._wake_scheduler(parent.table)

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
                cutoff = self._node.steady() - settings.idle_seconds
                for table_id in [key for key, since in self._idle_since.items() if since < cutoff]:
                    self._evict(table_id)
        finally:
            for live in self.loaded():
                live.presence.sign_off()

    async def keep_up(self) -> None:
        """Follow what others do to the journal, and let old tables expire, for ever."""
        self._node.spawn(self._poll())
        self._node.spawn(Expiry(self._node, self._in_use, self._attended, self.forget).run())
        while True:
            # This makes up for missed notifications, and appends with unknown results.
            await asyncio.sleep(self._node.settings.heartbeat / 2)
            await self._compare_heads()

    async def notice_edits(self) -> None:
        """Take in any erasure, deletion or ban since the last look. Raises `Unavailable`."""
        edits = await self._node.journal.edits()
        if edits != self._edits:
            await self.bans.reload()
            loading = any(not live.loaded for live in self._tables.values())
            behind = await self._behind(self.loaded())
            read = await asyncio.gather(*(self._read_up_to(*each) for each in behind))
            # An edit's work may have been claimed, and put off, on the table as it was before.
            for live, _ in behind:
                self._wake_scheduler(live.id)
            # A table that is being loaded may have been read before the edit.
            if all(read) and not loading:
                self._edits = edits

    def appended(self, table: str, seq: int) -> None:
        live = self._tables.get(table)
        if live and live.users and (not live.loaded or seq > live.table.seq):
            self._node.spawn(self._follow(live, seq))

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
        self._edits = None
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

    def current(self, table_id: str) -> Table | None:
        """This node's copy of a table, if it has one that is kept up to date."""
        live = self._tables.get(table_id)
        return live.table if live and live.loaded and (live.users or not live.may_lag) else None

    def loaded(self) -> list[LiveTable]:
        return [live for live in self._tables.values() if live.loaded]

    def _evict(self, table_id: str) -> None:
        del self._tables[table_id]
        self._idle_since.pop(table_id, None)

    def _in_use(self) -> list[str]:
        return [key for key, live in self._tables.items() if live.audience.viewers]

    async def _attended(self, table_id: str) -> bool:
        """Whether anyone follows the table, on any node."""
        try:
            async with self.using(table_id) as live:
                await live.presence.settled()
                return bool(live.audience.viewers) or live.presence.elsewhere()
        except NoSuchTable:
            return False

    async def _poll(self) -> None:
        while True:
            try:
                await self.notice_edits()
                if (repairs := self._node.journal.repairs) != self._repairs:
                    await self._survey()
                    self._repairs = repairs
                self._trouble = ""
            except Unavailable as error:
                self._report(error)
            except Exception:
                log.exception("looking for edits failed")
            await asyncio.sleep(_POLL_SECONDS)

    async def _survey(self) -> None:
        """The store has been rebuilt. Find out what each table has lost."""
        self._node.metrics.damaged.inc()
        for finding in (await check(self._node.journal, repair=True)).findings:
            log.error("table damaged", table=finding.table, why=finding.why, state=finding.state)
            self._node.metrics.damaged.inc()

    async def _compare_heads(self) -> None:
        try:
            for live, head in await self._behind([each for each in self.loaded() if each.may_lag]):
                self.appended(live.id, head)
        except Unavailable as error:
            self._report(error)

    async def _behind(self, tables: list[LiveTable]) -> list[tuple[LiveTable, int]]:
        """Those that lag, with their heads. Any that the journal has lost is let go."""
        unsure = {live: live.table.seq for live in tables}
        heads = await self._node.journal.heads([live.id for live in unsure]) if unsure else {}
        behind = []
        for live, seq in unsure.items():
            if self._tables.get(live.id) is not live:
                continue
            if live.id not in heads:
                self.forget(live.id)
            elif heads[live.id] < seq:
                log.warning("the store has lost records", table=live.id, had=seq)
                self._discard(live)
            elif heads[live.id] > live.table.seq:
                behind.append((live, heads[live.id]))
        return behind

    async def _follow(self, live: LiveTable, seq: int) -> None:
        await self._read_up_to(live, seq)

    async def _read_up_to(self, live: LiveTable, seq: int) -> bool:
        """Returns False if it is worth trying again."""
        try:
            await live.refresh(seq)
        except Unavailable as error:
            self._report(error)
            return False
        except (NoSuchTable, Damaged):
            # The table has logged its damage, and tells whoever next asks something of it.
            return True
        return True

    def _report(self, error: Unavailable) -> None:
        if str(error) != self._trouble:
            log.warning("store unavailable", why=str(error))
        self._trouble = str(error)
