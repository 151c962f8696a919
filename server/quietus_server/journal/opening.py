"""Opens the store that `--db` names."""

import re
from importlib.util import find_spec
from pathlib import Path

from quietus_server.journal.interface import Journal, StoreError
from quietus_server.journal.sqlite.connections import Connections
from quietus_server.journal.sqlite.journal import SqliteJournal


def is_postgres(location: str) -> bool:
    """Raises `StoreError` if it is neither a path nor a URL that can be used here.

    No message repeats the location, which may hold a password.
    """
    if location.startswith(("postgresql://", "postgres://")):
        if find_spec("asyncpg") is None:
            raise StoreError(
                "PostgreSQL needs the `postgres` extra. In Quietus's source folder, run: "
                'pip install ".[postgres]"'
            )
        return True
    if re.search(r"://|^postgres(ql)?:|\b(host|dbname|password)=", location):
        raise StoreError("--db takes the path of a SQLite file, or a postgresql:// URL.")
    return False


async def open_journal(location: str) -> Journal:
    """Raises `StoreError`."""
    if is_postgres(location):
        from quietus_server.journal.postgres.journal import PostgresJournal

        return await PostgresJournal.open(location)
    return SqliteJournal(Connections.serving(Path(location).expanduser()))
