"""The connection that listens, and by which a node knows whether the database is there."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from asyncpg import Connection

from quietus_server.journal.interface import StoreError, Unavailable
from quietus_server.journal.postgres import schema
from quietus_server.journal.postgres.database import PATIENCE, connect, failures, fetch, mistakes
from quietus_server.journal.postgres.notifications import Notifications
from quietus_server.logs import log

_PING_SECONDS = 1
_RETRY_SECONDS = 0.25
_MIGRATION_SECONDS = 600
_STATE = "SELECT quietus.epoch(), current_setting('fsync')"


class ListenerConnection:
    """Calls `found` with the epoch once it listens, and `lost` with the reason when it stops."""

    def __init__(
        self,
        url: str,
        notifications: Notifications,
        found: Callable[[str], None],
        lost: Callable[[str], None],
    ) -> None:
        self._url = url
        self._notifications = notifications
        self._found, self._lost = found, lost
        self._connection: Connection | None = None
        self._epoch = ""
        self._trouble = ""

    async def start(self) -> None:
        """Try once, and go on trying in the background. Raises `StoreError`."""
        try:
            await self._attach()
        except Unavailable as error:
            self._report(error)
        self._task = asyncio.create_task(self._hold())

    async def stop(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])
        self._detach("the server is stopping")

    async def _hold(self) -> None:
        while True:
            try:
                await self._watch(self._connection or await self._attach())
            except Exception as error:
                again = bool(self._trouble)
                self._report(error)
                await asyncio.sleep(_RETRY_SECONDS if again else 0)

    async def _attach(self) -> Connection:
        connection = await connect(self._url)
        try:
            with failures(), mistakes():
                async with asyncio.timeout(PATIENCE):
                    found = await schema.format_of(connection)
                    await self._notifications.subscribe(connection)
                # A store that goes missing later is being restored, and must not be made afresh.
                if found or not self._epoch:
                    async with asyncio.timeout(_MIGRATION_SECONDS):
                        await schema.upgrade(connection, found)
                async with asyncio.timeout(PATIENCE):
                    ((self._epoch, fsync),) = await connection.fetch(_STATE)
        except BaseException:
            connection.terminate()
            raise
        if fsync != "on":
            log.warning("the database has fsync off, and a power cut can lose games")
        if self._trouble:
            log.info("database reached")
        self._connection, self._trouble = connection, ""
        self._found(self._epoch)
        return connection

    async def _watch(self, connection: Connection) -> None:
        """Ends only by raising. A connection can be dead without being closed, hence the pings."""
        closed = asyncio.Event()
        connection.add_termination_listener(lambda _: closed.set())
        while (await fetch(connection, _STATE))[0][0] == self._epoch:
            with suppress(TimeoutError):
                async with asyncio.timeout(_PING_SECONDS):
                    await closed.wait()
        raise Unavailable("the store has been restored or upgraded")

    def _report(self, error: Exception) -> None:
        why = str(error) or type(error).__name__
        if why != self._trouble:
            say = log.error if isinstance(error, StoreError) else log.warning
            say("database unavailable; waiting for it", why=why)
        self._trouble = why
        self._detach(why)

    def _detach(self, why: str) -> None:
        if self._connection:
            self._connection.terminate()
            self._connection = None
        self._lost(why)
