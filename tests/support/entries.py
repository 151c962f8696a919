"""Journal entries for tests that know nothing of tables."""

from quietus_server.journal.interface import Entry, Listing


def listing(summary="summary", *, over=False, public=False, members=()):
    return Listing(over, public, list(members), summary.encode())


def entry(table, seq, record=None, time=1000.0, **extras):
    if seq == 1:
        extras.setdefault("listing", listing(table))
    if "due" in extras:
        extras["reschedule"] = True
    return Entry(table, seq, time, record or f"{table}/{seq}".encode(), **extras)
