"""The asyncio shell of a table: one request at a time; judge, store, then send."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from time import perf_counter
from typing import Any, TypeVar

from quietus_core.game import Refused, View
from quietus_protocol.errors import RequestError
from quietus_protocol.pushes import Heartbeat, Snapshot
from quietus_protocol.requests import Join, Request
from quietus_server.journal.interface import Conflict, Unavailable
from quietus_server.live.audience import Audience, Viewer, roles_of
from quietus_server.live.presence import SIDE, Presence
from quietus_server.live.turn_timer import TurnTimer
from quietus_server.logs import log
from quietus_server.node import Node
from quietus_server.stored.positions import Positions
from quietus_server.stored.tables import (
    entry_for,
    has_work,
    load_table,
    read_records,
    records_after,
)
from quietus_server.table import receipts
from quietus_server.table.draft import SERVER, Caller, Context, Draft
from quietus_server.table.info import TableInfo
from quietus_server.table.judge import conclude
from quietus_server.table.records import EDIT, Damaged
from quietus_server.table.rules.members import admit
from quietus_server.table.table import Table, Verdict

T = TypeVar("T")

_LONGEST_RESUME = 100

_copies = count()


class NoSuchTable(RequestError):
    def __init__(self) -> None:
        super().__init__("not_found", "There is no such table on this server. Check the link.")


def _announce(node: Node, table_id: str, signal: dict[str, Any]) -> None:
    node.journal.announce(table_id, signal | {"node": node.name})


class LiveTable:
    """A table on this node: its copy of the journal, its viewers, and one change at a time."""

    table: Table
    """Set by the first `refresh` that succeeds."""

    def __init__(self, table_id: str, node: Node, wake_scheduler: Callable[[str], None]) -> None:
        self.id = table_id
        self.copy = next(_copies)
        """Stands for this copy in caches. Its id may pass to another game, by a deletion or a
        restore, and each of those ends the copy.
        """
        self.audience = Audience()
        # Not a method: without a cycle, a table is freed as soon as it is let go.
        self.announce = partial(_announce, node, table_id)
        self.presence = Presence(
            table_id, self.audience, node.settings.heartbeat, self.announce, node.uptime, self
        )
        self.timer = TurnTimer(table_id, node)
        self.attended = self._moved = node.uptime()
        self.unfinished_work = False
        """Whether the scheduler's last look at the table failed."""
        self._still_before = 0.0
        self._sides_moved: dict[str, float] = {}
        """The uptime at which each side table was last played."""
        self.positions = Positions(node.journal)
        self.repeaters: tuple[object, list[str]] = (None, [])
        """Who has tried the daily challenge before, and for which players that was found out."""
        self.users = 0
        self.loaded = False
        self.in_doubt = False
        """Whether an append with an unknown result may yet turn up in the journal."""
        self.void = False
        """Whether the journal was restored, so that nothing may be built on this copy."""
        self._node = node
        self._wake_scheduler = wake_scheduler
        self._lock = asyncio.Lock()
        self._quiet = True
        self._told_timer: tuple[int, float] = (0, 0)

    @property
    def may_lag(self) -> bool:
        return self.in_doubt or self._node.journal.shared

    @property
    def epoch(self) -> str:
        """Changes whenever what viewers were told may no longer be so."""
        epoch, edited = self._node.journal.epoch, self.table.state.edited
        return f"{epoch}.{edited}" if edited else epoch

    def context(self) -> Context:
        node, presence, sides = self._node, self.presence, self._sides_moved
        now = node.uptime()
        return Context(
            node.clock(),
            node.settings,
            presence.online,
            presence.away_for,
            now - self._moved,
            self.timer.used(self.table.state),
            self._still_before,
            {table: now - moved for table, moved in sides.items()} if sides else {},
        )

    @property
    def still_for(self) -> float:
        return self._still_before + self._node.uptime() - self._moved

    def hear_of_side(self, table: str, still_for: float) -> bool:
        """Returns whether that side table is news."""
        known, moved = self._sides_moved.get(table), self._node.uptime() - still_for
        self._sides_moved[table] = moved if known is None else max(known, moved)
        return known is None

    def presence_changed(self) -> None:
        if self.loaded and (self.table.info.resting or self.table.info.covered):
            self._wake_scheduler(self.id)

    def to_share(self) -> dict[str, Any]:
        if not self.loaded or "deadline" not in (state := self.table.state).view:
            return {}
        return {"timer": [state.timer_seq, round(self.timer.used(state), 2)]}

    def reported(self, online: list[str]) -> None:
        if self.loaded and (parent := self.table.info.parent):
            here = [parent.holder] if parent.holder in online else []
            sender = f"{self._node.name}{SIDE}{self.id}"
            report = {"kind": "presence", "ask": False, "online": here, "spectators": 0}
            report["side"] = [self.id, round(self.still_for, 1)]
            self._node.hear(parent.table, report | {"node": sender})
            self._node.journal.announce(parent.table, report | {"node": sender})

    def shared_with_us(self, report: dict[str, Any]) -> None:
        if "side" in report:
            self.hear_of_side(*report["side"])
        if "timer" in report:
            self._told_timer = report["timer"]
            if self.loaded:
                self.timer.adopt(self.table.state, *report["timer"])

    def draft(self, caller: Caller, kind: str) -> Draft:
        return Draft(self.table, caller, kind, self.context())

    async def refresh(self, until: int | None = None) -> None:
        """Load the table, or take in what others have stored, unless `until` is already reached."""
        async with self._lock:
            if not self.loaded or (self.may_lag if until is None else until > self.table.seq):
                await self._catch_up()

    async def submit(
        self, caller: Caller, kind: str, rule: Callable[[Draft], None], request: Request | None
    ) -> int:
        """Judge, store and publish one change, and return its `seq`.

        A `request` takes effect once, however often it is submitted. `rule` may run more than
        once, and on another thread, so it must change nothing but its draft.
        """

        def judged() -> Verdict | None:
            draft = self.draft(caller, kind)
            if request:
                draft.record.request, draft.record.digest = request.id, receipts.digest(request)
            rule(draft)
            return conclude(draft)

        async with self._lock:
            while True:
                if request and (seq := self.table.receipt(caller.player, request)):
                    return seq
                try:
                    verdict = await self._node.runner.change(judged, self.id, kind)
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

    async def submit_if_needed(self, kind: str, rule: Callable[[Draft], None]) -> None:
        """For a change of the server's own, which costs the store nothing if there is none."""

        def changes() -> bool:
            rule(draft := self.draft(SERVER, kind))
            return draft.changed

        if await self.examine(changes, kind):
            await self.submit(SERVER, kind, rule, None)

    async def examine(self, work: Callable[[], T], kind: str) -> T:
        """For rules that read the whole table, which must stand still if they move to a thread."""
        async with self._lock:
            return await self._node.runner.change(work, self.id, kind)

    def admit(self, player: str, request: Join) -> bool:
        """Whether the player follows the table as a spectator. Raises if not at all."""
        public = self._node.settings.public_tables
        watches = admit(self.table.info, player, request.code, public_tables=public)
        return watches or request.watching

    async def follow(self, viewer: Viewer, request: Join) -> None:
        """Bring a viewer up to date, and keep it so."""
        async with self._lock:
            table, peer = self.table, viewer.peer
            if table.state.position and table.private(roles_of(table.info, viewer.caller)):
                await self._node.runner.change(lambda: table.game_state, self.id, "load")
            missed = await self._missed(request, viewer)
            self._require_valid()
            caller = viewer.caller
            member = caller.spectator or caller.player in table.info.players
            if self.admit(caller.player, request) != caller.spectator or not member:
                raise RequestError("forbidden", "You are no longer a player at this table.")
            view = self.audience.add(viewer, table)
            self._note_visit(viewer)
            if table.info.status != "over" and (table.info.parent or self._has_work()):
                self._wake_scheduler(self.id)
            if missed is not None and not viewer.private:
                for update in missed:
                    peer.send(update)
                return
            peer.send(self._snapshot(view))

    def unfollow(self, viewer: Viewer) -> None:
        self.audience.viewers.pop(viewer, None)
        self._note_visit(viewer)

    def beat(self) -> None:
        """Called twice in each heartbeat interval."""
        if self._quiet and self.audience.viewers:
            self.audience.tell(Heartbeat(type="heartbeat", table=self.id, seq=self.table.seq))
        self._quiet = True
        self.presence.beat()

    def _note_visit(self, viewer: Viewer) -> None:
        if not viewer.caller.spectator:
            self.presence.touch(viewer.caller.player)
        self.presence.changed()

    def _has_work(self) -> bool:
        return has_work(self.table.info, self.table.whole_view)

    def _snapshot(self, view: View) -> Snapshot:
        return Snapshot(
            type="snapshot",
            table=self.id,
            seq=self.table.seq,
            view=view,
            epoch=self.epoch,
            heartbeat=self._node.settings.heartbeat,
        )

    def _publish(self, verdict: Verdict, info: TableInfo, view: View) -> None:
        """The table has taken the record in. `info` and `view` are from before it."""
        record = verdict.record
        # Every append in doubt named the number that this record has taken.
        self.in_doubt = self._quiet = False
        self.timer.witness(self.table.state)
        if self.table.state.still_seq == record.seq:
            self.attended = self._moved = self._node.uptime()
            self._still_before = 0
        if record.kind == EDIT:
            self.audience.start_afresh(self.table, info, self._snapshot)
        else:
            self.audience.publish(self.table, verdict, info, view)

    async def _missed(self, request: Join, viewer: Viewer) -> list[Any] | None:
        """The updates since the viewer's last, or None if only a snapshot will do."""
        state, journal = self.table.state, self._node.journal
        earliest = max(1, state.seats_seq, state.edited, state.seq - _LONGEST_RESUME)
        if request.since is None or not earliest <= request.since <= state.seq:
            return None
        if request.epoch not in (None, self.epoch):
            return None
        behind = state.seq - request.since
        with suppress(Damaged, Unavailable):
            records = await read_records(journal, self.id, request.since, behind) if behind else []
            if len(records) == behind and not any(record.content for record in records):
                roles = roles_of(state.info, viewer.caller)
                return [self.table.update(record, roles) for record in records]
        return None

    def _require_valid(self) -> None:
        if self.void:
            raise Unavailable("the store has been restored")

    async def _store(self, verdict: Verdict) -> bool:
        self._require_valid()
        node, table = self._node, self.table
        entry = entry_for(verdict, table.state, node.settings.lease)
        began = perf_counter()
        try:
            await node.journal.append(entry)
        except Conflict:
            return False
        except BaseException:
            self.in_doubt = True
            raise
        node.metrics.commit_seconds.observe(perf_counter() - began)
        info, view = table.info, table.state.view
        table.commit(verdict)
        self._publish(verdict, info, view)
        if table.info.status != info.status:
            log.info(f"table {table.info.status}", table=self.id, game=info.game, seq=table.seq)
        if (entry.reschedule and self._has_work()) or (table.info.resting and verdict.record.info):
            self._wake_scheduler(self.id)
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
        if table.state.play_seq:
            self._still_before = max(0, self._node.clock() - table.state.play_time)
        self.timer.adopt(table.state, *self._told_timer)
        return True

    async def _read_on(self) -> bool:
        table, before = self.table, self.table.seq
        async for record in records_after(self._node.journal, self.id, before):
            info, view = table.info, table.state.view
            self._publish(table.replay(record), info, view)
        return table.seq > before
