"""What nodes tell each other through NOTIFY. All of it may be missed."""

import asyncio
import secrets
from base64 import b64decode, b64encode
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from asyncpg import Connection

from quietus_server.journal.interface import Listener, Unavailable
from quietus_server.journal.postgres.database import Pool
from quietus_server.logs import log

_APPENDS, _SIGNALS = "quietus_appends", "quietus_signals"
_PAYLOAD_BYTES = 7900
_GATHER_SECONDS = 0.005
_BACKLOG = 10_000


class Notifications:
    """A payload is words: the sender's name, then any number of `TABLE:SEQ` or `TABLE:SIGNAL`."""

    def __init__(self, pool: Pool) -> None:
        self.sender = secrets.token_hex(6)
        self.listener: Listener | None = None
        self._pool = pool
        self._unsent: deque[str] = deque(maxlen=_BACKLOG)
        self._sending: asyncio.Task[None] | None = None
        self._trouble = ""

    async def subscribe(self, connection: Connection) -> None:
        for channel in (_APPENDS, _SIGNALS):
            await connection.add_listener(channel, self._hear)

    def announce(self, table: str, signal: dict[str, Any]) -> None:
        # Base 64 has no spaces, and passes through a database of any encoding.
        word = f"{table}:{b64encode(msgspec.json.encode(signal)).decode()}"
        if len(word) >= _PAYLOAD_BYTES:
            log.warning("signal too large for other nodes", table=table, bytes=len(word))
            return
        self._unsent.append(word)
        if self._sending is None:
            self._sending = asyncio.get_running_loop().create_task(self._send())

    async def finish(self) -> None:
        if self._sending is not None:
            await self._sending

    async def _send(self) -> None:
        sql = f"SELECT pg_notify('{_SIGNALS}', $1 || unnest($2::text[]))"
        try:
            while self._unsent:
                await asyncio.sleep(_GATHER_SECONDS)
                payloads = list(_packed(self._unsent))
                self._unsent.clear()
                try:
                    await self._pool.fetch(sql, self.sender, payloads)
                except Unavailable as error:
                    self._report(str(error))
                else:
                    self._trouble = ""
        finally:
            self._sending = None

    def _report(self, why: str) -> None:
        if why != self._trouble:
            log.warning("signals not passed to other nodes", why=why)
        self._trouble = why

    def _hear(self, connection: object, pid: int, channel: str, payload: object) -> None:
        sender, *words = str(payload).split(" ")
        if self.listener is None or sender.startswith(self.sender):
            return
        for word in words:
            table, _, news = word.partition(":")
            try:
                if channel == _APPENDS:
                    self.listener.appended(table, int(news))
                else:
                    self.listener.signalled(table, msgspec.json.decode(b64decode(news), type=dict))
            except (ValueError, KeyError, msgspec.DecodeError):
                log.warning("notification not understood", channel=channel)


def _packed(words: Iterable[str]) -> Iterator[str]:
    """Numbered, because PostgreSQL delivers a transaction's identical payloads only once."""
    payload, count = "", 0
    for word in words:
        if len(payload) + len(word) >= _PAYLOAD_BYTES:
            yield f"/{count}{payload}"
            payload, count = "", count + 1
        payload += f" {word}"
    yield f"/{count}{payload}"
