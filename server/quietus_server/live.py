"""The asyncio shell of a table: one request at a time; judge, store, then send."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import perf_counter
from typing import Any

from quietus_core.game import Refused
from quietus_protocol.errors import RequestError
from quietus_protocol.pushes import Heartbeat, Snapshot
from quietus_protocol.requests import Join, Request
from quietus_server.audience import Audience, Viewer, roles_of
from quietus_server.journal.interface import Conflict, Unavailable
from quietus_server.logs import log
from quietus_server.node import Node
from quietus_server.presence import Presence
from quietus_server.storage import bots_to_move, entry_for, load_table, read_records, records_after
from quietus_server.table import receipts
from quietus_server.table.draft import Caller, Draft, Occasion
from quietus_server.table.records import Damaged
from quietus_server.table.seating import admit
from quietus_server.table.table import Table, Verdict

_LONGEST_RESUME = 100


class NoSuchTable(RequestError):
    def __init__(self) -> None:
        super().__init__("not_found", "There is no such table on this server. Check the link.")


def _announce(node: Node, table_id: str, signal: dict[str, Any]) -> None:
    node.journal.announce(table_id, signal | {"node": node.name})


class LiveTable:
    table: Table
    """Set by the first `refresh` that succeeds."""

    def __init__(self, table_id: str, node: Node, wake_bots: Callable[[str], None]) -> None:
        self.id = table_id
        self.audience = Audience()
        # Not a method: without a cycle, a table is freed as soon as it is let go.
        self.announce = partial(_announce, node, table_id)
        self.presence = Presence(table_id, self.audience, node.settings.heartbeat, self.announce)
        self.users = 0
        self.loaded = False
        self.in_doubt = False
        """Whether an append with an unknown result may yet turn up in the journal."""
        self.void = False
        """Whether the journal was restored, so that nothing may be built on this copy."""
        self._node = node
        self._wake_bots = wake_bots
        self._lock = asyncio.Lock()
        self._quiet = True

    @property
    def may_lag(self) -> bool:
        return self.in_doubt or self._node.journal.shared

    def occasion(self) -> Occasion:
        return Occasion(self._node.clock(), self._node.settings, self.presence.online)

    def draft(self, caller: Caller, kind: str) -> Draft:
        return Draft(self.table, caller, kind, self.occasion())

    async def refresh(self, until: int | None = None) -> None:
        """Load the table, or take in what others have stored, unless `until` is already reached."""
        async with self._lock:
            if not self.loaded or (self.may_lag and (until is None or until > self.table.seq)):
                await self._catch_up()

    async def submit(
        self, caller: Caller, kind: str, rule: Callable[[Draft], None], request: Request | None
    ) -> int:
        """Judge, store and publish one change, and return its `seq`.

        A `request` takes effect once, however often it is submitted.
        """
        async with self._lock:
            while True:
                if request and (seq := self.table.receipt(caller.player, request)):
                    return seq
                draft = self.draft(caller, kind)
                if request:
                    draft.record.request = request.id
                    draft.record.digest = receipts.digest(request)
                try:
                    rule(draft)
                    verdict = draft.verdict()
                except (RequestError, Refused):
                    if self.may_lag and await self._catch_up():
                        continue
                    raise
                if verdict is None:
                    if self.may_lag and await self._catch_up():
                        continue
                    return self.table.seq
                if await self._store(verdict):
                    return verdict.record.seq
                if not await self._catch_up():
                    raise NoSuchTable

    async def follow(self, viewer: Viewer, request: Join) -> None:
        """Bring a viewer up to date, and keep it so."""
        async with self._lock:
            table, peer = self.table, viewer.peer
            missed = await self._missed(request, viewer)
            self._require_valid()
            if admit(table.lobby, viewer.caller.player, request.code) != viewer.caller.spectator:
                raise RequestError("forbidden", "You are no longer a player at this table.")
            view = self.audience.add(viewer, table)
            self.presence.changed()
            if missed is not None and not viewer.private:
                for update in missed:
                    peer.send(update)
                return
            snapshot = Snapshot(
                type="snapshot",
                table=self.id,
                seq=table.seq,
                view=view,
                epoch=self._node.journal.epoch,
                heartbeat=self._node.settings.heartbeat,
            )
            peer.send(snapshot)

    def unfollow(self, viewer: Viewer) -> None:
        self.audience.viewers.pop(viewer, None)
        self.presence.changed()

    def beat(self) -> None:
        """Called twice in each heartbeat interval."""
        if self._quiet and self.audience.viewers:
            self.audience.tell(Heartbeat(type="heartbeat", table=self.id, seq=self.table.seq))
        self._quiet = True
        self.presence.beat()

    async def _missed(self, request: Join, viewer: Viewer) -> list[Any] | None:
        """The updates since the viewer's last, or None if only a snapshot will do."""
        memory, journal = self.table.memory, self._node.journal
        earliest = max(1, memory.seats_seq, memory.seq - _LONGEST_RESUME)
        if request.since is None or not earliest <= request.since <= memory.seq:
            return None
        if request.epoch not in (None, journal.epoch):
            return None
        count = memory.seq - request.since
        with suppress(Damaged, Unavailable):
            records = await read_records(journal, self.id, request.since, count) if count else []
            if len(records) == count and not any(record.content for record in records):
                roles = roles_of(memory.lobby, viewer.caller)
                return [record.update(self.id, roles) for record in records]
        return None

    def _require_valid(self) -> None:
        if self.void:
            raise Unavailable("the store has been restored")

    async def _store(self, verdict: Verdict) -> bool:
        self._require_valid()
        node, table = self._node, self.table
        entry = entry_for(verdict, table.memory, node.settings.lease)
        began = perf_counter()
        try:
            await node.journal.append(entry)
        except Conflict:
            return False
        except BaseException:
            self.in_doubt = True
            raise
        node.metrics.commit_seconds.observe(perf_counter() - began)
        lobby, view = table.lobby, table.memory.view
        table.commit(verdict)
        self.in_doubt = self._quiet = False
        self.audience.publish(table, verdict.record, lobby, view)
        if table.lobby.status != lobby.status:
            log.info(f"table {table.lobby.status}", table=self.id, game=lobby.game, seq=table.seq)
        if entry.reschedule and bots_to_move(verdict.view):
            self._wake_bots(self.id)
        return True

    async def _catch_up(self) -> bool:
        """Returns whether the journal had anything new."""
        self._require_valid()
        try:
            return await (self._read_on() if self.loaded else self._load())
        except Damaged as damage:
            log.error("table damaged; set aside", table=self.id, why=str(damage))
            self._node.metrics.damaged.inc()
            with suppress(Unavailable):
                await self._node.journal.set_aside(self.id)
            raise

    async def _load(self) -> bool:
        table = await load_table(self._node.journal, self.id)
        if table is None:
            raise NoSuchTable
        self.table, self.loaded = table, True
        return True

    async def _read_on(self) -> bool:
        table, before = self.table, self.table.seq
        async for record in records_after(self._node.journal, self.id, before):
            lobby, view = table.lobby, table.memory.view
            table.replay(record)
            # Every append in doubt named the number that this record has taken.
            self.in_doubt = self._quiet = False
            self.audience.publish(table, record, lobby, view)
        return table.seq > before
