"""The statements that append to a SQLite store."""

import json
import sqlite3

from quietus_server.journal.interface import Entry, Listing
from quietus_server.journal.sqlite import file as sqlite_file


def store(db: sqlite3.Connection, entries: list[Entry]) -> list[bool]:
    """Store a batch in one transaction, and say of each entry whether it won."""
    try:
        _store_all(db, entries)
    except sqlite3.IntegrityError:
        if len(entries) > 1:
            return [store(db, [entry])[0] for entry in entries]
        head = "SELECT coalesce((SELECT head FROM heads WHERE tbl = ?), 0)"
        # It was this record's turn, so only damage can have kept it out.
        if db.execute(head, (entries[0].table,)).fetchone() == (entries[0].seq - 1,):
            raise
        return [False]
    return [True] * len(entries)


def _store_all(db: sqlite3.Connection, entries: list[Entry]) -> None:
    # Each statement gives up the interpreter's lock and must win it back from the event loop, so
    # all the records go in with one, and most batches need no other.
    insert = "INSERT INTO records VALUES " + ",".join(["(?,?,?,?)"] * len(entries))
    values = [value for e in entries for value in (e.table, e.seq, e.time, e.record)]
    laden = [e for e in entries if e.listing or e.snapshot or e.reschedule]
    if not laden:
        db.execute(insert, values)
        return
    with sqlite_file.transaction(db):
        for entry in laden:
            _store_extras(db, entry)
        db.execute(insert, values)


def store_within(db: sqlite3.Connection, entry: Entry) -> None:
    """Store one entry as part of the caller's transaction."""
    _store_extras(db, entry)
    values = (entry.table, entry.seq, entry.time, entry.record)
    db.execute("INSERT INTO records VALUES (?, ?, ?, ?)", values)


def store_listing(db: sqlite3.Connection, table: str, listing: Listing, *, new: bool) -> None:
    db.execute(
        "INSERT INTO tables (over, public, summary, id) VALUES (?, ?, ?, ?)"
        if new
        else "UPDATE tables SET over = ?, public = ?, summary = ?, damaged = 0 WHERE id = ?",
        (listing.over, listing.public, listing.summary, table),
    )
    db.execute("DELETE FROM members WHERE tbl = ?", (table,))
    members = json.dumps(listing.members)
    db.execute("INSERT INTO members SELECT ?, value FROM json_each(?)", (table, members))


def _store_extras(db: sqlite3.Connection, entry: Entry) -> None:
    if entry.listing:
        store_listing(db, entry.table, entry.listing, new=entry.seq == 1)
    if entry.snapshot:
        db.execute("REPLACE INTO snapshots VALUES (?, ?)", (entry.table, entry.snapshot))
    if entry.reschedule:
        db.execute("UPDATE tables SET due = ? WHERE id = ?", (entry.due, entry.table))
