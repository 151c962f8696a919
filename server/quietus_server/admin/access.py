"""Opens an existing store for the operator, without taking it from its server."""

import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import TypeVar

from quietus_server.journal.interface import Journal, Malformed, StoreError, Unavailable
from quietus_server.journal.opening import is_postgres, open_journal
from quietus_server.journal.sqlite import file as sqlite_file
from quietus_server.journal.sqlite import first_page
from quietus_server.journal.sqlite import salvage as sqlite_salvage
from quietus_server.journal.sqlite.connections import Connections
from quietus_server.journal.sqlite.journal import SqliteJournal
from quietus_server.journal.sqlite.lock import InUse
from quietus_server.table.records import Damaged

T = TypeVar("T")
Work = Callable[[Journal], Awaitable[T]]


def existing_file(location: str) -> Path:
    sqlite_file.require_usable_library()
    path = Path(location).expanduser().resolve()
    first_page.require_own_log(path)
    if not first_page.is_lost(path) and not sqlite_file.format_of(path):
        raise StoreError(f"There is no store of games at {path}.")
    return path


@contextmanager
def readable_file(location: str) -> Iterator[tuple[Path, list[str]]]:
    """The store or, if SQLite cannot open it, a temporary copy and the reason."""
    path = existing_file(location)
    if first_page.is_lost(path):
        with first_page.mended_copy(path) as copy:
            yield copy, [first_page.FLAW]
    else:
        yield path, []


def kept_files(location: str) -> list[Path]:
    """Earlier states of the store, which no edit reaches."""
    return [] if is_postgres(location) else sqlite_salvage.kept_files(existing_file(location))


def is_current(path: Path) -> bool:
    return sqlite_file.format_of(path) == len(sqlite_file.MIGRATIONS)


def flaws_of(path: Path) -> list[str]:
    try:
        return sqlite_salvage.flaws_of(path)
    except sqlite3.Error as error:
        raise StoreError(f"{path} cannot be read: {error}.") from None


async def read(location: str, work: Work[T]) -> T:
    """Run work that changes nothing. Raises `StoreError`."""
    if is_postgres(location):
        return await change(location, work)
    async with _explained():
        with readable_file(location) as (path, _):
            if is_current(path):
                try:
                    return await _run(SqliteJournal(Connections.reading(path)), work)
                except Malformed:
                    return (await read_copy(path, work))[0]
            return (await read_copy(path, work))[0]


async def read_copy(path: Path, work: Work[T]) -> tuple[T, list[str]]:
    """Run the work on all that can be read of an old or damaged file, and give its flaws too."""
    async with _explained():
        with sqlite_salvage.current_copy(path) as (copy, flaws):
            return await _run(SqliteJournal(Connections.reading(copy)), work), flaws


async def change(location: str, work: Work[T]) -> T:
    """Raises `StoreError`. An older file is upgraded, unless its server is running."""
    async with _explained():
        if is_postgres(location):
            await _require_current_database(location)
            return await _run(await open_journal(location), work)
        path = existing_file(location)
        if first_page.is_lost(path) or not is_current(path):
            try:
                await (await open_journal(location)).close()
            except InUse:
                raise StoreError(
                    f"{path} must be upgraded or repaired first, and a server has it open. "
                    "Restart that server with this version of Quietus."
                ) from None
        return await _run(SqliteJournal(Connections.editing(path)), work)


async def database_format(url: str) -> int:
    from quietus_server.journal.postgres import schema
    from quietus_server.journal.postgres.database import connect, failures, mistakes

    async with _explained(), AsyncExitStack() as stack:
        connection = await connect(url)
        stack.callback(connection.terminate)
        with failures(), mistakes():
            if found := await schema.format_of(connection):
                return found
    raise StoreError("There is no store of games in that database.")


async def _require_current_database(url: str) -> None:
    if (found := await database_format(url)) < len(sqlite_file.MIGRATIONS):
        raise StoreError(
            f"The database has format {found}. Start this version's server on it first, which "
            "upgrades it."
        )


async def _run(journal: Journal, work: Work[T]) -> T:
    try:
        return await work(journal)
    finally:
        await journal.close()


@asynccontextmanager
async def _explained() -> AsyncIterator[None]:
    try:
        yield
    except (Unavailable, Damaged, sqlite3.Error) as error:
        raise StoreError(f"The store failed: {error}. It is safe to try again.") from None
