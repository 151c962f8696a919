"""Reads every record of every table, and names what is damaged."""

from typing import Literal, NamedTuple

from quietus_server.admin import access
from quietus_server.connections.bans import is_player_id, network_of
from quietus_server.journal.interface import Conflict, Edit, Journal, Stored
from quietus_server.journal.opening import is_postgres
from quietus_server.stored.listings import read_summary
from quietus_server.stored.tables import listing_of, load_table, sealed_after
from quietus_server.table.records import Damaged, Record, TableState, seal, unseal
from quietus_server.table.table import Table

State = Literal["unplayable", "history lost", "repairable", "repaired"]


class Finding(NamedTuple):
    table: str
    why: str
    state: State


class Report(NamedTuple):
    tables: int
    records: int
    findings: list[Finding]
    flaws: list[str]
    """What is wrong with the store besides."""

    @property
    def sound(self) -> bool:
        return not self.flaws and all(each.state == "repaired" for each in self.findings)


async def check_store(location: str, *, repair: bool = False) -> Report:
    """Its structure, and then its tables. Without `repair`, it is left exactly as it is."""

    async def examine(journal: Journal) -> Report:
        if repair:
            await journal.upkeep.repair()
        flaws = await journal.upkeep.flaws()
        report = await check(journal, repair=repair)
        return report._replace(flaws=flaws + report.flaws)

    if repair or is_postgres(location):
        return await access.change(location, examine)
    with access.readable_file(location) as (path, flaws):
        if access.is_current(path) and not access.flaws_of(path):
            report = await access.read(str(path), check)
        else:
            report, more = await access.read_copy(path, check)
            flaws += more
    return report._replace(flaws=flaws + report.flaws)


async def check(journal: Journal, *, repair: bool = False) -> Report:
    """With `repair`, remake whatever follows from the records, and set unplayable tables aside."""
    findings, inventory = [], await journal.upkeep.inventory()
    for stored in inventory:
        # A table that is being erased can look wrong once.
        if await _examine(journal, stored.id, repair=False) and (
            finding := await _examine(journal, stored.id, repair=repair)
        ):
            findings.append(finding)
    flaws = [
        f"the ban of {ban.who} names no player or address"
        for ban in await journal.bans()
        if not _is_bannable(ban.who)
    ]
    return Report(len(inventory), sum(each.head for each in inventory), findings, flaws)


async def _examine(journal: Journal, key: str, *, repair: bool) -> Finding | None:
    snapshot = await journal.snapshot(key)
    if not (found := await journal.upkeep.inventory(key)):
        return None
    stored = found[0]
    try:
        table = await _replay(journal, stored)
    except Damaged as damage:
        if not await journal.upkeep.inventory(key):
            return None
        if await _plays_on(journal, key):
            return Finding(key, str(damage), "history lost")
        if repair:
            await journal.set_aside(key)
        return Finding(key, str(damage), "unplayable")
    try:
        _require_consistent(stored, snapshot, table)
    except Damaged as damage:
        repaired = repair and await _remake(journal, table)
        return Finding(key, str(damage), "repaired" if repaired else "repairable")
    return None


async def _replay(journal: Journal, stored: Stored) -> Table:
    table, seq = None, 0
    async for data in sealed_after(journal, stored.id, 0, stored.head):
        seq += 1
        try:
            record = unseal(Record, data)
        except Damaged as damage:
            raise Damaged(f"{damage} (number {seq})") from None
        if table is None:
            table = Table.from_first(record)
        else:
            table.replay(record)
    if table is None or table.seq < stored.head:
        raise Damaged(f"record {seq + 1} is missing")
    if table.info.id != stored.id:
        raise Damaged("its records are another table's")
    # This raises if there are records beyond those that the store admits to.
    await journal.read(stored.id, stored.head, 1)
    return table


async def _plays_on(journal: Journal, key: str) -> bool:
    try:
        return await load_table(journal, key) is not None
    except Damaged:
        return False


def _require_consistent(stored: Stored, snapshot: bytes | None, table: Table) -> None:
    if snapshot is not None:
        try:
            state = unseal(TableState, snapshot)
        except Damaged:
            raise Damaged("its snapshot cannot be read") from None
        if state.seq > table.seq or state.info.id != stored.id:
            raise Damaged("its snapshot does not fit its records")
    listing, due = stored.listing, listing_of(table.info)
    # An older version's summary has fewer keys.
    summary, right = read_summary(stored.id, listing.summary), table.info.summary()
    if (
        (listing.over, listing.public) != (due.over, due.public)
        or sorted(listing.members) != sorted(due.members)
        or any(key not in right or right[key] != value for key, value in summary.items())
    ):
        raise Damaged("its line in lists differs from its records")
    if stored.damaged:
        raise Damaged("it is set aside, though its records are whole")


async def _remake(journal: Journal, table: Table) -> bool:
    info = table.info
    try:
        await journal.upkeep.edit(
            Edit(info.id, table.seq, snapshot=seal(table.state), listing=listing_of(info))
        )
    except Conflict:
        return False
    if info.status != "over":
        await journal.upkeep.make_due(info.id)
    return True


def _is_bannable(who: str) -> bool:
    try:
        return is_player_id(who) or bool(network_of(who))
    except ValueError:
        return False
