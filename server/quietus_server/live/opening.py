"""Opening a table: a new one, a rematch, a fork or a side table."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from quietus_core.game import Refused, Role, SideTable
from quietus_protocol.errors import RequestError
from quietus_protocol.requests import Again, Create, Fork
from quietus_server.connections.admission import Admission
from quietus_server.journal.interface import Conflict
from quietus_server.logs import log
from quietus_server.node import Node
from quietus_server.stored.listings import listed
from quietus_server.stored.tables import entry_for, read_records
from quietus_server.table import codes, receipts
from quietus_server.table.draft import Caller, Context, Draft, forbidden
from quietus_server.table.info import BOT_PREFIX, TableInfo
from quietus_server.table.judge import conclude
from quietus_server.table.position import Position
from quietus_server.table.records import Record
from quietus_server.table.rules import forks, rematches, setup, sides
from quietus_server.table.table import Table, Verdict, first_info

Opening = Create | Again | Fork
Reply = dict[str, Any]

_MOST_AS_GUEST = 1000
_LONGEST_KIND = 200


def wanted_sides(table: Table) -> list[tuple[Role, SideTable]]:
    """The side tables that a game wants now, each with the role of its service."""
    if table.info.status != "playing":
        return []
    return [
        (role, side)
        for role, service in table.game.info.services.items()
        if role in table.info.roles
        for side in service.tables(table.game.view(table.game_state, frozenset({role})))
    ]


class TableOpener:
    """Opens tables. Without `admission`, it limits nobody."""

    def __init__(self, node: Node, admission: Admission | None) -> None:
        self._node = node
        self._admission = admission
        self._opening: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def has_key(self, given: str | None) -> bool:
        """Whether someone who gives this may open tables."""
        key = self._node.settings.key
        return not key or codes.matches((given or "").strip(), key)

    async def prepare(
        self, game: str, asked: dict[str, Any], address: str, base: bytes = b""
    ) -> setup.Prepared:
        limits = self._node.settings.limits
        async with self._admission.slow_work(address) if self._admission else nullcontext():
            work = partial(setup.prepare, game, asked, self._node.clock(), base)
            # Which options are given says most about the cost.
            kind = f"{game} {sorted(asked)}"[:_LONGEST_KIND]
            prepared = await self._node.runner.aside(work, address, kind, limits.bot_seconds)
        if (size := len(prepared.content)) > limits.content_bytes:
            why = f"Those options make {size:,} bytes, and a table holds {limits.content_bytes:,}."
            raise RequestError("bad_request", why)
        return prepared

    async def create(
        self, caller: Caller, request: Create, address: str, *, keyed: bool, at: Table | None
    ) -> dict[str, Any]:
        """`at` is the table that the caller follows, which may want this one as a side table."""
        side = _side_meant(at, caller, request) if at else None
        table_id = sides.table_id(at.info.id, side.key) if at and side else _id_for(caller, request)

        async def judge() -> Draft:
            if not side:
                await self._require_leave(caller, request, keyed)
            prepared = await self.prepare(request.game, request.options or {}, address)
            draft = setup.create(table_id, caller, request, prepared, self._context())
            if at and side:
                sides.link(draft, at.info, side)
            return draft

        first = await self._open_once(table_id, caller, address, judge)
        return _codes(first) if side else _created(request, first)

    async def again(self, old: Draft, request: Again, address: str, *, keyed: bool) -> Reply:
        async def judge() -> Draft:
            await self._require_leave(old.caller, request, keyed)
            prepared = await self._prepare_again(old, forks.again_options(old), address)
            return forks.again(table_id, old, request, prepared)

        table_id = _id_for(old.caller, request)
        return _created(request, await self._open_once(table_id, old.caller, address, judge))

    async def fork(
        self,
        old: Draft,
        request: Fork,
        address: str,
        position: Callable[[], Awaitable[Position]],
        *,
        keyed: bool,
    ) -> Reply:
        async def judge() -> Draft:
            forks.require_forkable(old)
            await self._require_leave(old.caller, request, keyed)
            work = partial(forks.fork, table_id, old, request, await position())
            return await self._node.runner.read(work, old.info.id, "fork")

        table_id = _id_for(old.caller, request)
        return _created(request, await self._open_once(table_id, old.caller, address, judge))

    async def created(self, caller: Caller, request: Opening) -> dict[str, Any] | None:
        """The original reply, if this request has opened a table before."""
        stored = await read_records(self._node.journal, _id_for(caller, request), 0, 1)
        return _created(request, stored[0]) if stored else None

    async def rematch(self, old: Draft, address: str) -> TableInfo:
        table_id = codes.table_id("rematch", old.info.id)

        async def judge() -> Draft:
            await self._require_room(old.caller.player)
            prepared = await self._prepare_again(old, rematches.options(old), address)
            return rematches.rematch(table_id, old, prepared)

        return first_info(await self._open_once(table_id, old.caller, address, judge))

    async def open_side(self, parent: TableInfo, role: Role, side: SideTable) -> str:
        """Returns the table's id."""
        table_id = sides.table_id(parent.id, side.key)
        caller = Caller(BOT_PREFIX + role, parent.roles[role].label, bot=True)

        async def judge() -> Draft:
            request = Create(game=side.game, settings={"title": side.title, "autostart": True})
            prepared = await self.prepare(side.game, dict(side.options), "")
            draft = setup.create(table_id, caller, request, prepared, self._context())
            sides.link(draft, parent, side)
            return draft

        await self._open_once(table_id, caller, "", judge)
        return table_id

    async def _prepare_again(
        self, old: Draft, asked: dict[str, Any], address: str
    ) -> setup.Prepared:
        """The server may no longer have the owner's files that the old table was made from."""
        try:
            return await self.prepare(old.info.game, asked, address)
        except Refused:
            if (recall := old.table.game.info.recall) is None:
                raise
        recalled = dict(recall(asked, old.table.content.options))
        return await self.prepare(old.info.game, recalled, address)

    def _context(self) -> Context:
        return Context(self._node.clock(), self._node.settings)

    async def _require_leave(self, caller: Caller, request: Opening, keyed: bool) -> None:
        if not (keyed or self.has_key(request.key)):
            raise forbidden(
                "That is not this server's key."
                if request.key
                else "Opening a table on this server needs its key. Ask whoever runs it."
            )
        await self._require_room(caller.player)

    async def _require_room(self, player: str) -> None:
        if (most := self._node.settings.tables_per_player) is None:
            return
        rows = await listed(self._node, player, most + _MOST_AS_GUEST)
        if sum(row.get("opener", player) == player for row in rows) >= most:
            why = f"This server lets one player have {most} open table{'s' * (most != 1)}."
            raise forbidden(f"{why} Finish or close one of yours first.")

    async def _open_once(
        self, table_id: str, caller: Caller, address: str, judge: Callable[[], Awaitable[Draft]]
    ) -> Record:
        """The table's first record, which is stored now unless it already was."""
        journal = self._node.journal
        # Or else requests sent together would all find room under the cap on open tables.
        capped = self._node.settings.tables_per_player is not None
        async with (
            self._opening.setdefault(caller.player, asyncio.Lock()) if capped else nullcontext()
        ):
            while not (stored := await read_records(journal, table_id, 0, 1)):
                if self._admission:
                    self._admission.count_new_table(address)
                work = partial(_concluded, await judge())
                verdict = await self._node.runner.change(work, table_id, "open")
                assert verdict is not None
                with suppress(Conflict):
                    await journal.append(entry_for(verdict, None, self._node.settings.lease))
                    log.info("table opened", table=table_id, game=verdict.view["table"]["game"])
                    return verdict.record
        return stored[0]


def _concluded(draft: Draft) -> Verdict | None:
    return conclude(draft.copy())


def _side_meant(parent: Table, caller: Caller, request: Create) -> SideTable | None:
    """A program in a service's role opens side tables as any table, and so needs no key."""
    asked = (request.game, (request.settings or {}).get("title"))
    if not any(not parent.info.roles[role].bots for role in parent.info.held_by(caller.player)):
        return None
    for role, side in wanted_sides(parent):
        if parent.info.seats.get(role) == caller.player and (side.game, side.title) == asked:
            return side
    return None


def _id_for(caller: Caller, request: Opening) -> str:
    return codes.table_id("create", caller.player, request.id)


def _created(request: Opening, first: Record) -> dict[str, Any]:
    receipts.check_same(request, first.digest)
    return _codes(first)


def _codes(first: Record) -> dict[str, Any]:
    info = first_info(first)
    return {"table": info.id, "invite": info.invite, "watch": info.watch}
