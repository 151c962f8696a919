"""An event loop with a virtual clock, whose sockets are in memory and can be made to fail.

The server and the SDK run on it unchanged, the websockets library included.
"""

import asyncio
from collections import deque
from socket import AF_INET
from types import SimpleNamespace


class End(asyncio.Transport):
    """One end of a connection. What it writes arrives in order, a little later."""

    def __init__(self, loop, protocol):
        super().__init__({"peername": ("127.0.0.1", 1), "sockname": ("127.0.0.1", 1)})
        self.loop, self.protocol = loop, protocol
        self.other = None
        self.closed = self.paused = self.stalled = self.muted = False
        self.losses = 0
        """How many of the next writes vanish, as they can in a faulty proxy."""
        self._queue = deque()
        self._scheduled = False
        self._writes = 0

    def write(self, data):
        self._writes += 1
        if self.losses and self._writes > 1:
            self.losses -= 1
        elif not self.closed:
            self._enqueue(bytes(data))

    def write_eof(self):
        self._enqueue(b"")

    def can_write_eof(self):
        return True

    def close(self):
        if not self.closed:
            self.closed = True
            self._enqueue(b"")
            self.loop.call_soon(self.protocol.connection_lost, None)

    def abort(self):
        if not self.closed:
            self._queue.clear()
            self.close()

    def is_closing(self):
        return self.closed

    def pause_reading(self):
        self.paused = True

    def resume_reading(self):
        self.paused = False
        self.other.wake()

    def set_write_buffer_limits(self, high=None, low=None):
        pass

    def get_write_buffer_size(self):
        return sum(map(len, self._queue)) if self.other.stalled else 0

    def wake(self):
        if self._queue and not self._scheduled:
            self._scheduled = True
            self.loop.call_later(self.loop.random.expovariate(100), self._deliver)

    def _enqueue(self, data):
        if not self.muted:
            self._queue.append(data)
            self.wake()

    def _deliver(self):
        self._scheduled, other = False, self.other
        if other.closed:
            self._queue.clear()
        elif self._queue and not (other.paused or other.stalled):
            if data := self._queue.popleft():
                other.protocol.data_received(data)
            else:
                other.protocol.eof_received()
                other.close()
            self.wake()


class Listener:
    def __init__(self, loop, port, factory):
        self.loop, self.port, self.factory = loop, port, factory
        self.sockets = [SimpleNamespace(family=AF_INET, getsockname=lambda: ("127.0.0.1", port))]
        self.ends = []

    def get_loop(self):
        return self.loop

    def is_serving(self):
        return self.loop.listeners.get(self.port) is self

    def close(self):
        if self.is_serving():
            del self.loop.listeners[self.port]

    async def wait_closed(self):
        pass


class VirtualLoop(asyncio.BaseEventLoop):
    def __init__(self, random):
        super().__init__()
        self.random = random
        self.listeners = {}
        self._now = 0.0
        self._selector = SimpleNamespace(select=self._skip)

    def time(self):
        return self._now

    def open_ends(self):
        """The servers' ends of all open connections."""
        return [end for port in self.listeners.values() for end in port.ends if not end.closed]

    async def create_server(self, factory, host, port, **options):
        self.listeners[port] = Listener(self, port, factory)
        return self.listeners[port]

    async def create_connection(self, factory, host, port, **options):
        """Whatever the address, this reaches any node, as through a balancer."""
        await asyncio.sleep(self.random.expovariate(100))
        if not self.listeners:
            raise ConnectionRefusedError
        listener = self.listeners[self.random.choice(sorted(self.listeners))]
        near, far = End(self, factory()), End(self, listener.factory())
        near.other, far.other = far, near
        listener.ends.append(far)
        far.protocol.connection_made(far)
        near.protocol.connection_made(near)
        return near, near.protocol

    def run_in_executor(self, executor, work, *arguments):
        async def later():
            await asyncio.sleep(self.random.expovariate(100))
            return work(*arguments)

        return self.create_task(later())

    def _skip(self, timeout):
        assert timeout is not None, "Nothing is left to happen."
        self._now += timeout
        return []

    def _process_events(self, events):
        pass

    def _write_to_self(self):
        pass
