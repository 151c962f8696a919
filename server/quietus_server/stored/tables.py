"""Between a table's records and the journal's entries."""

import sys
from collections.abc import AsyncIterator

import msgspec

from quietus_core.game import Role, View
from quietus_protocol.bot_turns import bots_may_move
from quietus_server.journal.interface import Entry, Journal, Listing
from quietus_server.logs import log
from quietus_server.table.info import BOT_PREFIX, TableInfo
from quietus_server.table.prompts import seen_by
from quietus_server.table.records import PLAY, Damaged, Record, TableState, seal, unseal
from quietus_server.table.rules import absence
from quietus_server.table.table import Table, Verdict
from quietus_server.watchdog import charge

_SNAPSHOT_EVERY = 50
_LEAST_CHECKPOINT_SECONDS = 3600
_MOST_CHECKPOINTS = 24
_PAGE = 64
"""Records read at once. It is small because any of them may hold a whole mission."""
_BYTES_AT_ONCE = 16 * 1024
"""Of records, before other tables get a turn."""
_SECONDS_FOR_A_RECORD = 2e-5
"""About what it costs to read one and add it up."""


def bots_to_move(view: View) -> list[str]:
    """The roles that the server's bots should play now, given the view with every prompt."""
    table = view["table"]
    return [
        role
        for role in view["waiting"]
        if table["seats"].get(role, "").startswith(BOT_PREFIX)
        and table["role_info"][role]["bots"]
        and not absence.needs_its_person(view, role)
        and bots_may_move(view, role)
    ]


def has_side_work(info: TableInfo, view: View) -> bool:
    """Whether the table has or wants side tables, or is one that must tell of its end."""
    if info.parent:
        return info.status == "over" and not info.parent.told
    return bool(info.side_tables) or any(role in view["waiting"] for role in info.served)


def has_work(info: TableInfo, view: View) -> bool:
    """Whether the server has something to do at the table now."""
    return bool(bots_to_move(view)) or has_side_work(info, view)


def checkpoint_seconds(timer: int) -> float:
    """How often the time left on a long timer is stored afresh."""
    return max(_LEAST_CHECKPOINT_SECONDS, timer / _MOST_CHECKPOINTS)


def listing_of(info: TableInfo) -> Listing:
    summary = msgspec.msgpack.encode(info.summary())
    return Listing(info.status == "over", info.settings.public, info.list_keys(), summary)


def entry_for(verdict: Verdict, before: TableState | None, lease: float) -> Entry:
    """A snapshot is of the table before the record, which is the last state known to be stored."""
    record, view = verdict.record, verdict.view
    listing = due = None
    if info := record.info:
        listing = listing_of(info)
    else:
        assert before is not None
        info = before.info
    old = before.prompts if before else {}
    if has_work(info, seen_by(view, old if record.prompts is None else record.prompts, None)):
        # The node that stores this record starts on the work itself, so it claims it here.
        due = record.time + lease
    elif "deadline" in view:
        due = min(view["deadline"], record.time + checkpoint_seconds(info.settings.timer))
    was_due = before is not None and (
        "deadline" in before.view or has_work(before.info, seen_by(before.view, old, None))
    )
    return Entry(
        table=view["table"]["id"],
        seq=record.seq,
        time=record.time,
        record=seal(record),
        snapshot=seal(before) if before and before.seq % _SNAPSHOT_EVERY == 0 else None,
        listing=listing,
        reschedule=was_due or due is not None,
        due=due,
    )


async def read_records(journal: Journal, table: str, after: int, limit: int) -> list[Record]:
    return [decoded(data) for data in await journal.read(table, after, limit)]


def decoded(data: bytes) -> Record:
    charge(_SECONDS_FOR_A_RECORD)
    return unseal(Record, data)


async def sealed_after(
    journal: Journal, table: str, after: int, limit: int = sys.maxsize
) -> AsyncIterator[bytes]:
    room = _BYTES_AT_ONCE
    for read in range(0, limit, _PAGE):
        page = await journal.read(table, after + read, min(_PAGE, limit - read))
        for data in page:
            if room < 0:
                room = _BYTES_AT_ONCE
                await journal.give_way()
            # A damaged row may hold anything.
            room -= len(data) if type(data) is bytes else 0
            yield data
        if len(page) < _PAGE:
            return


async def records_after(
    journal: Journal, table: str, after: int, limit: int = sys.maxsize
) -> AsyncIterator[Record]:
    async for data in sealed_after(journal, table, after, limit):
        yield decoded(data)


async def load_table(journal: Journal, table_id: str) -> Table | None:
    """The table as the journal has it, without running its game's rules. Raises `Damaged`."""
    table = None
    if (snapshot := await journal.snapshot(table_id)) is not None:
        try:
            table = Table(unseal(TableState, snapshot))
        except Damaged as damage:
            log.warning("snapshot unreadable; replaying", table=table_id, why=str(damage))
    async for record in records_after(journal, table_id, table.seq if table else 0):
        if table is None:
            table = Table.from_first(record)
        else:
            table.replay(record)
    return table


async def events_for(journal: Journal, table: Table, roles: list[Role]) -> list[View]:
    """What these roles have been told of play, from their own last move on."""
    state, seen_as = table.state, frozenset(roles)
    last = max(state.last_moves.get(role, 0) for role in roles)
    after = max(last - 1, state.seq - _PAGE, 0)
    records = await read_records(journal, table.info.id, after, state.seq - after)
    updates = (record.update("", seen_as) for record in records if record.kind in PLAY)
    return [event for update in updates for event in update["events"] if event["type"] != "table"]
