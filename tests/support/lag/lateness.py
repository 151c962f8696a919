"""Makes one part of every server late, to bring out tests that pass only by winning a race.

QUIETUS_TEST_LAG names the parts, with commas between them.
"""

import asyncio
import os
from collections import deque
from functools import wraps
from random import Random

_SECONDS = float(os.environ.get("QUIETUS_TEST_LAG_SECONDS", 0.1))
_random = Random()


def _delay():
    """Some things are on time, or else all would keep their usual order."""
    return _random.choice([0, 0.2, 1]) * _SECONDS


def _put_off(owner, name, delay):
    prompt = getattr(owner, name)

    @wraps(prompt)
    async def late(*arguments, **keywords):
        await asyncio.sleep(delay())
        return await prompt(*arguments, **keywords)

    setattr(owner, name, late)


def scheduler():
    """Bots, timers, side tables and resting."""
    from quietus_server.live.scheduler import Scheduler

    _put_off(Scheduler, "_step", lambda: _SECONDS)


def requests():
    from quietus_server.net.session import Session

    _put_off(Session, "answer", _delay)


def store():
    from quietus_server.journal.postgres.journal import PostgresJournal
    from quietus_server.journal.sqlite.journal import SqliteJournal

    for journal in (SqliteJournal, PostgresJournal):
        for name in ("append", "read"):
            _put_off(journal, name, lambda: _delay() / 2)


def network():
    """All that a server sends, and its hearing that a connection is lost."""
    from websockets.asyncio.server import ServerConnection

    made, lost = ServerConnection.connection_made, ServerConnection.connection_lost
    ServerConnection.connection_made = lambda self, transport: made(self, _LateTransport(transport))
    ServerConnection.connection_lost = lambda self, error: self.loop.call_later(
        _delay(), lost, self, error
    )


class _LateTransport:
    def __init__(self, transport):
        self._transport, self._waiting = transport, deque()

    def __getattr__(self, name):
        method = getattr(self._transport, name)
        if name not in ("write", "write_eof", "close"):
            return method

        def later(*arguments):
            if not self._waiting:
                asyncio.get_running_loop().call_later(_delay(), self._pass_on)
            self._waiting.append((method, arguments))

        return later

    def _pass_on(self):
        while self._waiting:
            method, arguments = self._waiting.popleft()
            if not self._transport.is_closing():
                method(*arguments)


def install():
    parts = {part.__name__: part for part in (scheduler, requests, store, network)}
    for name in os.environ["QUIETUS_TEST_LAG"].split(","):
        parts[name]()
