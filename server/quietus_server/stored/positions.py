"""A table's past positions, added up from its records."""

from quietus_core.game import View
from quietus_protocol.errors import RequestError
from quietus_protocol.patch import merge
from quietus_server.journal.interface import Journal
from quietus_server.stored.tables import records_after
from quietus_server.table.position import Position
from quietus_server.table.table import Table

_STRIDE = 32


class Positions:
    """Keeps one in every few, so that stepping through a replay reads little."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._kept: dict[int, View] = {0: {}}

    async def at(self, table: Table, seq: int) -> Position:
        if seq > table.seq:
            raise RequestError("bad_request", f"This table has only {table.seq} updates.")
        if seq >= table.state.play_seq:
            position = table.position
        else:
            data = await self._added_up(table.info.id, seq)
            # Whoever asked is about to run the rules on it.
            await self._journal.give_way()
            position = Position(table.info.game, table.state.content, data)
        if not position.data:
            raise RequestError("illegal", "The game had not started by then.")
        return position

    async def _added_up(self, table: str, seq: int) -> View:
        start = min(seq // _STRIDE, len(self._kept) - 1) * _STRIDE
        position = self._kept[start]
        for after in range(start, seq, _STRIDE):
            count = min(_STRIDE, seq - after)
            async for record in records_after(self._journal, table, after, count):
                position = merge(position, record.state_patch)
            if count == _STRIDE:
                self._kept[after + count] = position
        return position
