"""Opens the store that `--db` names."""

from pathlib import Path

from quietus_server.journal.interface import Journal, StoreError
from quietus_server.journal.sqlite import SqliteJournal


async def open_journal(location: str) -> Journal:
    """Raises `StoreError`."""
    if "://" in location:
        raise StoreError("--db takes the path of a SQLite file.")
    return SqliteJournal(Path(location).expanduser())
