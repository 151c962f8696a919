"""Requests that come before any table: the catalogue, lists of tables, and opening one."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cache
from typing import Any

import msgspec

from quietus_core.registry import find_game, game_names
from quietus_protocol.requests import Create
from quietus_server.gate import Gate
from quietus_server.journal.interface import Conflict
from quietus_server.live import LiveTable
from quietus_server.logs import log
from quietus_server.node import Node
from quietus_server.storage import entry_for, read_records
from quietus_server.table import codes, hosting, receipts
from quietus_server.table.draft import Caller, Occasion
from quietus_server.table.lobby import Lobby
from quietus_server.table.records import Record
from quietus_server.table.table import Table, Verdict

_LISTED = 100


@cache
def catalogue() -> list[dict[str, Any]]:
    games = []
    for name in game_names():
        try:
            info = find_game(name).info
        except Exception:
            log.exception("game cannot be loaded", game=name)
            continue
        games.append(
            {
                "name": name,
                "title": info.title,
                "summary": info.summary,
                "options": msgspec.to_builtins(info.options),
                "bots": list(info.bots),
                "default_bot": info.default_bot,
            }
        )
    return games


class Foyer:
    def __init__(self, node: Node, gate: Gate) -> None:
        self._node = node
        self._gate = gate

    async def tables(self, player: str | None) -> list[dict[str, Any]]:
        return [
            msgspec.msgpack.decode(listed.summary) | {"updated": int(listed.updated)}
            for listed in await self._node.journal.unfinished(player, _LISTED)
        ]

    async def prepare(self, game: str, asked: dict[str, Any]) -> hosting.Prepared:
        return await asyncio.to_thread(hosting.prepare, game, asked, self._node.clock())

    async def create(self, caller: Caller, request: Create, address: str) -> dict[str, Any]:
        table_id = _id_for(caller, request)

        async def judge() -> Verdict:
            prepared = await self.prepare(request.game, request.options or {})
            occasion = Occasion(self._node.clock(), self._node.settings)
            return hosting.create(table_id, caller, request, prepared, occasion)

        return _created(request, await self._open_once(table_id, address, judge))

    async def created(self, caller: Caller, request: Create) -> dict[str, Any] | None:
        """The original reply, if this request has opened a table before."""
        stored = await read_records(self._node.journal, _id_for(caller, request), 0, 1)
        return _created(request, stored[0]) if stored else None

    async def rematch(self, live: LiveTable, caller: Caller, address: str) -> Lobby:
        table_id = codes.table_id("rematch", live.id)

        async def judge() -> Verdict:
            prepared = await self.prepare(live.table.lobby.game, live.table.content.asked)
            return hosting.rematch(table_id, live.table.lobby, caller, prepared, live.occasion())

        return Table.from_first(await self._open_once(table_id, address, judge)).lobby

    async def _open_once(
        self, table_id: str, address: str, judge: Callable[[], Awaitable[Verdict]]
    ) -> Record:
        """The table's first record, which is stored now unless it already was."""
        journal = self._node.journal
        while not (stored := await read_records(journal, table_id, 0, 1)):
            self._gate.count_new_table(address)
            verdict = await judge()
            with suppress(Conflict):
                await journal.append(entry_for(verdict, None, self._node.settings.lease))
                log.info("table opened", table=table_id, game=verdict.view["table"]["game"])
                return verdict.record
        return stored[0]


def _id_for(caller: Caller, request: Create) -> str:
    return codes.table_id("create", caller.player, request.id)


def _created(request: Create, first: Record) -> dict[str, Any]:
    receipts.check_same(request, first.digest)
    lobby = Table.from_first(first).lobby
    return {"table": lobby.id, "invite": lobby.invite, "watch": lobby.watch}
