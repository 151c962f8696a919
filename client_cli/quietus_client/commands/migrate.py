"""`quietus migrate`: from one server's file to a cluster's database."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from quietus_client.commands.stores import run
from quietus_client.failure import Failure
from quietus_client.text import counted, safe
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

        moved = run(move(Path(source).expanduser(), db))
    except StoreError as error:
        raise Failure(str(error)) from None
    print(f"Moved {counted(moved.tables, 'table')} and {counted(moved.records, 'record')}.")
    print(f"Serve with this --db from now on, and keep {source} as a backup.")
    for flaw in moved.flaws:
        print(safe(f"The file is damaged: {flaw}."), file=sys.stderr)
    if moved.flaws:
        print("All that could be read was moved. Run: quietus admin check", file=sys.stderr)
