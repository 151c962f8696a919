"""Erases a person, or one chat line, from the records of tables that may be in play.

Old records are rewritten, and one of kind `EDIT` is appended in the same transaction. That one
carries the whole `TableInfo`, so a server that still remembers the names cannot store anything
until it has taken it in, and then remembers them no more.
"""

import asyncio

from quietus_server.admin import history
from quietus_server.admin.removal import ATTEMPTS
from quietus_server.admin.rewriting import Erased, Rewrite
from quietus_server.admin.scrubbing import is_chat, names_in
from quietus_server.journal.interface import Conflict, Edit, Journal, Unavailable
from quietus_server.table.records import Record, seal, unseal

_PASSES = 3
_ATTEMPTS_ON_ONE_READING = 10


async def erase_player(journal: Journal, player: str, now: float) -> int:
    """What a player may do for themselves. Returns the number of tables changed.

    It stays within the tables that they have been at: anyone can take any name, and could
    otherwise strike a word from everybody's chat.
    """
    return len(await Erasure(journal, player, now, leave=True).run())


async def scrub_chat(journal: Journal, table: str, seq: int) -> None:
    """Take the chat line out of a record, which keeps its place."""
    for _ in range(ATTEMPTS):
        if not (found := await journal.read(table, seq - 1, 1)):
            return
        record = unseal(Record, found[0])
        kept = [(n, event) for n, event in enumerate(record.events) if not is_chat(record, event)]
        if len(kept) == len(record.events):
            return
        audiences = record.audiences
        record.events = [event for _, event in kept]
        record.audiences = {at: audiences[n] for at, (n, _) in enumerate(kept) if n in audiences}
        try:
            await journal.upkeep.edit(Edit(table, None, [(seq, found[0], seal(record))]))
        except Conflict:
            continue
        return
    raise Unavailable(f"table {table} never stands still")


class Erasure:
    """With `leave` the person gives up their seats. With `everywhere`, no table is left unread."""

    def __init__(
        self, journal: Journal, player: str, now: float, *, leave: bool, everywhere: bool = False
    ) -> None:
        self._journal, self._player, self._now = journal, player, now
        self._leave, self._everywhere = leave, everywhere
        self.names: set[str] = set()
        self._heads: dict[str, int] = {}
        """How far each table has been dealt with."""

    async def preview(self) -> list[Erased]:
        found = []
        for table in await self._tables():
            rewrite = await self._rewrite(table)
            if await rewrite.edit(self._now):
                found.append(rewrite.erased)
        return found

    async def run(self, settle: float = 0) -> list[Erased]:
        """`settle` is the seconds that servers need to notice an edit."""
        done: dict[str, Erased] = {}
        # Meanwhile a server may copy a name from its memory to a rematch or a side table.
        for _ in range(_PASSES):
            changed = [each for key in await self._tables() if (each := await self._erase(key))]
            if not changed:
                break
            for each in changed:
                done.setdefault(each.table, each)
            await asyncio.sleep(settle)
        if done:
            await self._journal.upkeep.flush()
        return list(done.values())

    async def _tables(self) -> list[str]:
        """The person's own come last, so that an erasure which is cut short can be repeated."""
        heads = {stored.id: stored.head for stored in await self._journal.upkeep.inventory()}
        fresh = [table for table, head in heads.items() if self._heads.get(table) != head]
        self._heads = heads
        own = await history.tables_of(self._journal, self._player, fresh)
        for table in own:
            rows = await history.rows_of(self._journal, table)
            names = await asyncio.to_thread(names_in, history.readable(rows))
            self.names |= names.get(self._player, set())
        others = [table for table in fresh if table not in own]
        return [*(others if self._everywhere and self.names else ()), *own]

    async def _rewrite(self, table: str) -> Rewrite:
        rewrite = Rewrite(self._journal, table, self._player, leave=self._leave)
        await rewrite.start(self.names)
        return rewrite

    async def _erase(self, table: str) -> Erased | None:
        for _ in range(ATTEMPTS // _ATTEMPTS_ON_ONE_READING):
            rewrite = await self._rewrite(table)
            for _ in range(_ATTEMPTS_ON_ONE_READING):
                if not (edit := await rewrite.edit(self._now)):
                    return None
                try:
                    await self._journal.upkeep.edit(edit)
                except Conflict:
                    continue
                return rewrite.erased
        raise Unavailable(f"table {table} never stands still")
