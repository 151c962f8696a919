"""`quietus migrate`: from one server's file to a cluster's database."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from quietus_client.failure import Failure
from quietus_server.journal.interface import StoreError
from quietus_server.journal.opening import is_postgres


def migrate(
    source: Annotated[str, typer.Argument(help="The SQLite file. Stop its server first.")],
    db: Annotated[
        str, typer.Option(envvar="QUIETUS_DB", help="The postgresql:// URL to move it to.")
    ],
) -> None:
    """Move every table of a SQLite store into PostgreSQL, all or nothing."""
    try:
        if is_postgres(source) or not is_postgres(db):
            raise StoreError("Name a SQLite file, and give --db a postgresql:// URL to move it to.")
        from quietus_server.journal.postgres.move import move

        moved = asyncio.run(move(Path(source).expanduser(), db))
    except StoreError as error:
        raise Failure(str(error)) from None
    print(f"Moved {_counted(moved.tables, 'table')} and {_counted(moved.records, 'record')}.")
    print(f"Serve with this --db from now on, and keep {source} as a backup.")


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
