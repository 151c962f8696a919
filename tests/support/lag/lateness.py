"""Makes one part of every server late, to bring out tests that pass only by winning a race.

QUIETUS_TEST_LAG names the parts, with commas between them.
"""

import asyncio
import os
import time
from collections import deque
from functools import wraps
from random import Random
from weakref import WeakKeyDictionary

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


def _stall(owner, name, *, one_in):
    prompt = getattr(owner, name)

    def stalling(self):
        if not _random.randrange(one_in):
            time.sleep(10 * _SECONDS)
        prompt(self)

    setattr(owner, name, stalling)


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


def presence():
    """Telling who has come and gone."""
    from quietus_server.live.presence import Presence

    publish = Presence._publish
    Presence._publish = lambda self: asyncio.get_running_loop().call_later(
        3 * _delay(), publish, self
    )


def notifications():
    """What nodes tell each other, in its order."""
    from quietus_server.journal.postgres.notifications import Notifications

    hear, lines = Notifications._hear, WeakKeyDictionary()
    Notifications._hear = lambda self, *news: lines.setdefault(self, _Line()).add(hear, self, *news)


def bots():
    from quietus_server.bots.pool import WorkerPool

    _put_off(WorkerPool, "_solve", _delay)


def polls():
    """Not late but early: what a server looks for now and then, it finds at once."""
    from quietus_server.live import expiry, hub, scheduler

    hub._POLL_SECONDS = scheduler._POLL_SECONDS = expiry._GLANCE_SECONDS = 0.005


def stalls():
    """Each event loop stands still from time to time, for ten times as long."""
    from quietus_server.connections.peer import Outbox

    _stall(asyncio.BaseEventLoop, "_run_once", one_in=500)
    # A server that is a process has uvloop, which cannot be patched.
    _stall(Outbox, "flush", one_in=100)


def network():
    """All that a server sends, and its hearing that a connection is lost."""
    from websockets.asyncio.server import ServerConnection

    made = ServerConnection.connection_made

    def made_late(self, transport):
        def lost_late(error):
            del self.connection_lost
            self.loop.call_later(_delay(), self.connection_lost, error)

        # On the instance, so that all that a subclass does about it is late too.
        self.connection_lost = lost_late
        made(self, _LateTransport(transport))

    ServerConnection.connection_made = made_late


class _Line:
    """Makes calls late, and keeps their order."""

    def __init__(self):
        self._waiting = deque()

    def add(self, call, *arguments):
        if not self._waiting:
            asyncio.get_running_loop().call_later(_delay(), self._pass_on)
        self._waiting.append((call, arguments))

    def _pass_on(self):
        while self._waiting:
            call, arguments = self._waiting.popleft()
            call(*arguments)


class _LateTransport:
    def __init__(self, transport):
        self._transport, self._line, self._held = transport, _Line(), 0

    def write(self, data):
        self._held += len(data)
        self._line.add(self._write, data)

    def get_write_buffer_size(self):
        return self._held + self._transport.get_write_buffer_size()

    def __getattr__(self, name):
        method = getattr(self._transport, name)
        if name not in ("write_eof", "close"):
            return method
        return lambda *arguments: self._line.add(self._if_open, method, *arguments)

    def _write(self, data):
        self._held -= len(data)
        self._if_open(self._transport.write, data)

    def _if_open(self, method, *arguments):
        if not self._transport.is_closing():
            method(*arguments)


def install():
    known = (scheduler, requests, store, presence, notifications, bots, polls, stalls, network)
    parts = {part.__name__: part for part in known}
    for name in os.environ["QUIETUS_TEST_LAG"].split(","):
        parts[name]()
