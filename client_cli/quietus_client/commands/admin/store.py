"""Doing a command's work on the store, and checking the store as a whole."""

from typing import Annotated

import typer
from typer import Option

from quietus_client.commands.admin.arguments import DryRun, Json
from quietus_client.commands.admin.output import emit
from quietus_client.commands.stores import DAMAGED, Database, chosen_store, damage_lines, run
from quietus_client.text import counted
from quietus_server.admin import access
from quietus_server.admin.access import T, Work
from quietus_server.admin.checking import check_store


def on_store(db: str | None, work: Work[T], *, change: bool) -> T:
    return run((access.change if change else access.read)(chosen_store(db), work))


def check(
    db: Database = None,
    repair: Annotated[
        bool, Option("--repair", help="Also mend what follows from the records that are left.")
    ] = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Read the whole store, and name what is damaged."""
    report = run(check_store(chosen_store(db), repair=repair and not dry_run))
    read = f"{counted(report.tables, 'table')} and {counted(report.records, 'record')}"
    verdict = "The store is sound." if report.sound else "The store is damaged."
    result = {
        "sound": report.sound,
        "tables": report.tables,
        "records": report.records,
        "damaged": [each._asdict() for each in report.findings],
        "flaws": report.flaws,
    }
    emit(as_json, result, [*damage_lines(report), f"Read {read}. {verdict}"])
    if not report.sound:
        raise typer.Exit(DAMAGED)
