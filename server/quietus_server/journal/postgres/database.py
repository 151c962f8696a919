"""Connections to PostgreSQL, with a deadline on every statement."""

import asyncio
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import asyncpg
from asyncpg import Connection

from quietus_server.journal.interface import StoreError, Unavailable
from quietus_server.journal.postgres.url import ADVICE, Target, read_url
from quietus_server.logs import log

PATIENCE = 3
"""Seconds that the database may take over anything."""

_FAILURES = (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)
_MISTAKES = (
    asyncpg.InvalidAuthorizationSpecificationError,
    asyncpg.InvalidCatalogNameError,
    asyncpg.SyntaxOrAccessError,
    asyncpg.ClientConfigurationError,
)
_SETTINGS = {
    "default_transaction_isolation": "read committed",
    "statement_timeout": f"{PATIENCE}s",
    # PostgreSQL keeps every notification until the slowest listener has it, so it must drop a
    # node that has frozen or vanished.
    "tcp_user_timeout": "30s",
    "tcp_keepalives_idle": "30s",
}
# These are set once connected, since a pooler refuses them as parameters of the connection.
# Any synchronous_commit but `off` waits for the local disk, and is the operator's to choose.
_SET = """
    SELECT set_config(name, value, false) FROM unnest($1::text[], $2::text[]) AS given(name, value)
    UNION ALL
    SELECT set_config('synchronous_commit', replace(setting, 'off', 'on'), false)
    FROM current_setting('synchronous_commit') AS setting
"""


@contextmanager
def failures(seconds: float = PATIENCE) -> Iterator[None]:
    """Turns whatever the driver raises into `Unavailable`."""
    try:
        yield
    except TimeoutError:
        raise Unavailable(f"no answer within {seconds} s") from None
    except asyncpg.TargetServerAttributeNotMatched:
        raise Unavailable("the database is a standby, or read-only") from None
    except _FAILURES as error:
        # The lines after the first can quote a row.
        raise Unavailable(str(error).partition("\n")[0] or type(error).__name__) from None


@contextmanager
def mistakes() -> Iterator[None]:
    """Turns the errors that no waiting will mend into `StoreError`."""
    try:
        yield
    except _MISTAKES as error:
        raise StoreError(f"The database cannot be used: {error.args[0]}.") from None


async def connect(url: str) -> Connection:
    """Raises `StoreError` or `Unavailable`, and neither quotes the URL's password."""
    target, troubles = _target(url), []
    for host in list(target.urls):
        try:
            connection = await _connect_to(host, target)
        except Unavailable as error:
            troubles.append(str(error))
            continue
        # The next connection need not wait for the hosts that are down.
        target.urls.sort(key=host.__ne__)
        return connection
    raise Unavailable("; ".join(filter(None, [*dict.fromkeys(troubles), target.notice])))


@cache
def _target(url: str) -> Target:
    _leave_a_barred_home()
    target = read_url(url)
    if target.notice:
        log.warning(target.notice)
    return target


def _leave_a_barred_home() -> None:
    """The driver looks for certificates there, and fails if it may not, as in a sandbox."""
    with suppress(FileNotFoundError, NotADirectoryError, RuntimeError):
        try:
            Path.home().joinpath(".postgresql").stat()
        except PermissionError:
            os.environ["HOME"] = os.devnull


async def _connect_to(host: str, target: Target) -> Connection:
    seconds = target.timeout or PATIENCE
    try:
        with failures(seconds), mistakes():
            connection = await asyncpg.connect(host, timeout=seconds)
    except (ValueError, IndexError, OverflowError):
        raise StoreError(ADVICE) from None
    # The driver has no public way to its socket. One that is not TCP refuses these options.
    sock = connection._transport.get_extra_info("socket")  # type: ignore[attr-defined]
    for option in target.socket_options if sock else ():
        with suppress(OSError):
            sock.setsockopt(*option)
    await fetch(connection, _SET, list(_SETTINGS), list(_SETTINGS.values()))
    return connection


async def fetch(connection: Connection, sql: str, *values: Any) -> list[Any]:
    """Run one statement as a transaction of its own. A failure ends the connection."""
    try:
        with failures():
            async with asyncio.timeout(PATIENCE):
                return await connection.fetch(sql, *values)
    except BaseException:
        connection.terminate()
        raise


class Pool:
    """Connections made on demand. While it is shut, every statement fails at once.

    The driver's own pool waits for a database that has frozen, and resets each connection with a
    second round trip.
    """

    def __init__(self, url: str, size: int) -> None:
        self._url = url
        self._room = asyncio.Semaphore(size)
        self._idle: list[Connection] = []
        self._busy: set[Connection] = set()
        self._why_shut: str | None = "not connected yet"

    def open(self) -> None:
        self._why_shut = None

    def shut(self, why: str) -> None:
        self._why_shut = why
        for connection in (*self._idle, *self._busy):
            connection.terminate()
        self._idle.clear()

    async def fetch(self, sql: str, *values: Any) -> list[Any]:
        self._require_open()
        with failures():
            async with asyncio.timeout(PATIENCE):
                await self._room.acquire()
        try:
            connection = await self._take()
            self._busy.add(connection)
            try:
                rows = await fetch(connection, sql, *values)
            finally:
                self._busy.remove(connection)
            self._idle.append(connection)
            return rows
        finally:
            self._room.release()

    async def _take(self) -> Connection:
        while True:
            self._require_open()
            if not self._idle:
                try:
                    self._idle.append(await connect(self._url))
                except StoreError as error:
                    raise Unavailable(str(error)) from None
                if self._why_shut is not None:
                    self.shut(self._why_shut)
            elif not (connection := self._idle.pop()).is_closed():
                return connection

    def _require_open(self) -> None:
        if self._why_shut is not None:
            raise Unavailable(self._why_shut)
