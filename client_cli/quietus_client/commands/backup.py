"""`quietus backup`: a checked copy of a store, once or on a schedule."""

import sys
from typing import Annotated

import typer
from typer import Argument, Option

from quietus_client.commands.stores import (
    DAMAGED,
    Database,
    chosen_store,
    damage_lines,
    run,
)
from quietus_client.text import counted, safe
from quietus_server.admin.backups import back_up


def backup(
    target: Annotated[
        str, Argument(help="The file to write, or a folder in which to write one named by date.")
    ],
    db: Database = None,
    keep: Annotated[
        int | None,
        Option(min=1, metavar="N", help="TARGET is a folder: remove all but its newest N backups."),
    ] = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Say what would be written and removed.")
    ] = False,
) -> None:
    """Copy a store as it stands at one moment, even while it is being served, and check it."""
    path, report, removed = run(back_up(chosen_store(db), target, keep, dry=dry_run))
    what = counted(report.tables, "table") if report else "the database, unchecked,"
    print(safe(f"{'Would copy' if dry_run else 'Copied'} {what} to {path}."))
    for old in removed:
        print(safe(f"{'Would remove' if dry_run else 'Removed'} {old}."))
    if report and not report.sound:
        print(*damage_lines(report), sep="\n", file=sys.stderr)
        print("The backup holds all that can still be read.", file=sys.stderr)
        raise typer.Exit(DAMAGED)
