"""What the journal and its upkeep both say to PostgreSQL, and make of its answers."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from asyncpg import DataCorruptedError, IndexCorruptedError

from quietus_server.journal.interface import Entry, Unavailable
from quietus_server.table.records import Damaged

_APPEND = "SELECT quietus.append($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)"


def append_call(epoch: str, sender: str, entries: list[Entry]) -> tuple[Any, ...]:
    """The statement, and then its values."""
    return (_APPEND, epoch, sender, *columns_of(entries))


def columns_of(entries: list[Entry]) -> list[tuple[Any, ...]]:
    return list(zip(*map(_row, entries), strict=True))


@contextmanager
def corruption() -> Iterator[None]:
    """Turns a page that PostgreSQL cannot read into `Damaged`."""
    try:
        yield
    except Unavailable as error:
        if isinstance(error.__context__, DataCorruptedError | IndexCorruptedError):
            raise Damaged(str(error)) from None
        raise


def _row(entry: Entry) -> tuple[Any, ...]:
    record = (entry.table, entry.seq, entry.time, entry.record, entry.snapshot)
    due = (entry.reschedule, entry.due if entry.reschedule else None)
    if (listing := entry.listing) is None:
        return (*record, *due, None, None, None, None)
    members = json.dumps(listing.members)
    return (*record, *due, listing.summary, listing.over, listing.public, members)
