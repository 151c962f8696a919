"""Group commit: the appends that arrive during one transaction make up the next."""

import asyncio
from collections.abc import Awaitable, Callable

from quietus_server.journal.interface import Conflict, Entry, Unavailable
from quietus_server.logs import log

_LARGEST = 500
_BUSY, _GATHER_SECONDS = 3, 0.003
"""A commit costs more than a move, so after a batch of so many the next is given time to fill."""
_GIVE_WAY_SECONDS = 0.01


class GroupCommit:
    """`write` stores a batch and says of each entry whether it won, or raises `Unavailable`."""

    def __init__(self, write: Callable[[list[Entry]], Awaitable[list[bool]]]) -> None:
        self._write = write
        self._queue: list[tuple[Entry, asyncio.Future[None]]] = []
        self._writer: asyncio.Task[None] | None = None
        self._latest: asyncio.Future[None] | None = None
        self._turns = asyncio.Lock()

    def append(self, entry: Entry) -> asyncio.Future[None]:
        loop = asyncio.get_running_loop()
        stored: asyncio.Future[None] = loop.create_future()
        self._queue.append((entry, stored))
        self._latest = stored
        if self._writer is None:
            self._writer = loop.create_task(self._drain())
        return stored

    async def give_way(self) -> None:
        clock = asyncio.get_running_loop().time
        until = clock() + _GIVE_WAY_SECONDS
        async with self._turns:
            await asyncio.sleep(0)
            if (latest := self._latest) and not latest.done() and clock() < until:
                await asyncio.wait([latest], timeout=until - clock())

    async def finish(self) -> None:
        if self._writer is not None:
            await self._writer

    async def _drain(self) -> None:
        try:
            while self._queue:
                batch, self._queue = self._queue[:_LARGEST], self._queue[_LARGEST:]
                errors: list[Exception | None]
                try:
                    won = await self._write([entry for entry, _ in batch])
                    errors = [None if stored else Conflict() for stored in won]
                except Exception as error:
                    if not isinstance(error, Unavailable):
                        log.exception("append failed")
                    errors = [Unavailable(str(error)) for _ in batch]
                for (_, stored), failure in zip(batch, errors, strict=True):
                    if stored.done():
                        continue
                    if failure is None:
                        stored.set_result(None)
                    else:
                        stored.set_exception(failure)
                if _BUSY <= len(batch) < _LARGEST:
                    await asyncio.sleep(_GATHER_SECONDS)
        finally:
            self._writer = self._latest = None
