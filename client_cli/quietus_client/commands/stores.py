"""What the commands that work on a store share: finding it, and reporting its damage."""

import asyncio
from collections.abc import Coroutine
from typing import Annotated, Any, TypeVar

import structlog
from platformdirs import user_data_path
from typer import BadParameter, Option

from quietus_client.failure import Failure
from quietus_client.text import safe
from quietus_server.admin.checking import Report
from quietus_server.journal.interface import StoreError

T = TypeVar("T")

DAMAGED = 3
"""The exit status that says that the store is damaged."""

Database = Annotated[
    str | None,
    Option(
        envvar="QUIETUS_DB",
        help="A SQLite file or a postgresql:// URL.",
        show_default="server.db in your data folder",
    ),
]

_OUTLOOK = {
    "unplayable": "It cannot be played. Restore a backup, or `quietus admin delete` it.",
    "history lost": "It plays on, but its history cannot be read or exported.",
    "repairable": "Nothing is lost, and `quietus admin check --repair` mends it.",
    "repaired": "It has been mended.",
}


def chosen_store(db: str | None) -> str:
    """An empty --db is most often an unset variable, and must not stand for some other store."""
    if db == "":
        raise BadParameter("It is empty.", param_hint="--db")
    return db or str(user_data_path("quietus") / "server.db")


def run(work: Coroutine[Any, Any, T]) -> T:
    """The server's modules log as they go, which is no part of what a command prints."""
    usual = structlog.get_config()["logger_factory"]
    structlog.configure(logger_factory=structlog.ReturnLoggerFactory())
    try:
        return asyncio.run(work)
    except StoreError as error:
        raise Failure(str(error)) from None
    finally:
        structlog.configure(logger_factory=usual)


def damage_lines(report: Report) -> list[str]:
    lines = [f"The store is damaged: {flaw.rstrip('.')}." for flaw in report.flaws]
    if lines:
        lines.append("`quietus admin check --repair` rebuilds it from all that can be read.")
    lines += [
        f"Table {each.table} is damaged: {each.why}. {_OUTLOOK[each.state]}"
        for each in report.findings
    ]
    return list(map(safe, lines))
