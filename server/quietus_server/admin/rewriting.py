"""The one edit that erases a person from one table."""

import asyncio
from collections.abc import Collection
from typing import NamedTuple

from quietus_server.admin import history
from quietus_server.admin.history import Row
from quietus_server.admin.mentions import ERASED_NAME
from quietus_server.admin.scrubbing import Scrubber
from quietus_server.journal.interface import Edit, Entry, Journal
from quietus_server.settings import Settings
from quietus_server.stored.tables import entry_for, listing_of
from quietus_server.table.draft import SERVER, Context, Draft
from quietus_server.table.info import TableInfo
from quietus_server.table.judge import conclude
from quietus_server.table.records import EDIT, Damaged, Record, TableState, seal, unseal
from quietus_server.table.rules import members
from quietus_server.table.table import Table


class Erased(NamedTuple):
    table: str
    records: int
    chat_lines: int


class Rewrite:
    """Call `start`, and then `edit` until one is stored. Each reads only what is new."""

    def __init__(self, journal: Journal, table: str, player: str, *, leave: bool) -> None:
        self._journal, self._id, self._player, self._leave = journal, table, player, leave
        self._changes: list[tuple[int, bytes, bytes]] = []
        self._read = 0
        self._snapshot: bytes | None = None
        self._table: Table | None = None
        """As it will be once the changes are stored. Damage may leave it short of the head."""
        self._info: TableInfo | None = None

    @property
    def erased(self) -> Erased:
        return Erased(self._id, len(self._changes), self._scrubber.chat_lines)

    async def start(self, names: Collection[str]) -> None:
        snapshot = await self._journal.snapshot(self._id)
        rows = await history.rows_of(self._journal, self._id)
        await asyncio.to_thread(self._begin, names, snapshot, rows)

    async def edit(self, now: float) -> Edit | None:
        """None if nothing is to be done."""
        if not (found := await self._journal.upkeep.inventory(self._id)):
            return None
        self._take(await history.rows_of(self._journal, self._id, self._read))
        head, table = max(found[0].head, self._read), self._table
        if table and table.seq == head:
            if not (entry := self._entry(table, now)):
                return None
            # The store's snapshot may be newer than the one that was read.
            return Edit(self._id, head, self._changes, seal(table.state), entry=entry)
        if not self._changes:
            return None
        listing = listing_of(self._info) if self._info else None
        return Edit(self._id, None, self._changes, self._snapshot, listing)

    def _begin(self, names: Collection[str], snapshot: bytes | None, rows: list[Row]) -> None:
        self._scrubber = Scrubber(self._player, names, list(history.readable(rows)))
        if snapshot is not None:
            try:
                self._table = Table(self._scrubber.state(unseal(TableState, snapshot)))
                self._snapshot, self._info = seal(self._table.state), self._table.info
            except Damaged:
                self._snapshot = b"unreadable"
        self._take(rows)

    def _take(self, rows: list[Row]) -> None:
        for self._read, body in rows:
            if (record := history.decoded(body)) is None:
                if (new := self._scrubber.garbled(body)) != body:
                    self._changes.append((self._read, body, new))
                continue
            clean = self._scrubber.record(record)
            if clean != record:
                self._changes.append((self._read, body, seal(clean)))
            self._info = clean.info or self._info
            self._replay(clean)

    def _replay(self, record: Record) -> None:
        if self._table is None:
            if record.seq == 1 and record.info:
                self._table = Table.from_first(record)
        elif record.seq == self._table.seq + 1:
            self._table.replay(record)

    def _entry(self, table: Table, now: float) -> Entry | None:
        draft = Draft(table, SERVER, EDIT, Context(now, Settings()))
        if self._changes:
            draft.announce("Someone's name and chat have been erased from this table.")
        self._step_down(draft)
        draft.edit()
        if (verdict := conclude(draft)) is None:
            return None
        # The patch must also mend a view that still has the names.
        shown, patch = verdict.view["table"], verdict.record.view_patch.get("table", {})
        whole = {key: patch.get(key, {}) | shown[key] for key in ("players", "settings")}
        verdict.record.view_patch = verdict.record.view_patch | {"table": patch | whole}
        return entry_for(verdict, table.state, lease=0)

    def _step_down(self, draft: Draft) -> None:
        """Nobody is left waiting for a host who will not come back."""
        info, player, alias = draft.info, self._player, self._scrubber.alias
        if player not in info.players:
            return
        if info.displaced == player:
            draft.edit().displaced = ""
        if info.host == player and not info.parent and (heir := _heir(info, self._leave)):
            draft.edit().host = heir
            draft.announce(f"{info.name_of(heir)} is now the host.")
        # A side table's seat follows its parent's.
        if not self._leave or (info.parent and info.parent.holder == player):
            return
        if draft.info.host != player:
            members.drop(draft, player, for_good=False)
            draft.announce(f"{alias} leaves the table.")
        elif info.status != "over":
            draft.end({"result": "closed", "reason": "The host left the table."})
            draft.announce("Nobody is left, so the table closes.")


def _heir(info: TableInfo, anyone: bool) -> str | None:
    """The longest-standing seated person, or an unseated one, or at need whoever is left."""

    def is_fit(key: str) -> bool:
        return info.is_person(key) and not info.players[key].name.startswith(ERASED_NAME)

    others = [key for key in info.players if key != info.host and (anyone or is_fit(key))]
    return min(others, key=lambda key: (not is_fit(key), key not in info.owners()), default=None)
