"""A running server: the listening socket, its connections, and a clean stop."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from http import HTTPStatus
from weakref import WeakSet

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response
from websockets.typing import Subprotocol

from quietus_protocol.codecs import CODECS
from quietus_server.bots.pool import BotPool, WorkerPool
from quietus_server.connections.admission import Admission
from quietus_server.connections.peer import Outbox, Peer
from quietus_server.journal.interface import Journal
from quietus_server.live.opening import TableOpener
from quietus_server.live.scheduler import Scheduler
from quietus_server.net.changes import Changes
from quietus_server.net.http import Http, path_of, plain
from quietus_server.net.questions import Questions
from quietus_server.net.session import Services, Session
from quietus_server.net.sockets import bounded_connection, listening
from quietus_server.node import Node
from quietus_server.past.lists import Lists
from quietus_server.past.reviewer import Reviewer
from quietus_server.settings import Settings
from quietus_server.watchdog import Runner

_CLOSE_SECONDS = 1


@asynccontextmanager
async def running(
    settings: Settings,
    journal: Journal,
    *,
    clock: Callable[[], float] = time.time,
    bot_pool: BotPool | None = None,
    steady: Callable[[], float] | None = None,
    runner: Runner | None = None,
) -> AsyncIterator[int]:
    """Serve until the block ends, and give the port. The journal is the caller's to close."""
    node = Node(settings, journal, clock, steady, runner)
    bot_pool = bot_pool or WorkerPool(settings)
    node.metrics.bot_queue.set_function(lambda: bot_pool.load)
    admission, scheduler = Admission(node), Scheduler(node, bot_pool)
    hub = scheduler.hub
    opener, lists = TableOpener(node, admission), Lists(node, hub.current)
    at_tables = Changes(node, opener), Questions(node, bot_pool)
    endpoint = _Endpoint(Services(node, admission, hub, opener, *at_tables, lists, Reviewer(node)))
    async with AsyncExitStack() as stack:
        server = await endpoint.open()
        stack.push_async_callback(server.wait_closed)
        stack.push_async_callback(bot_pool.close)
        stack.push_async_callback(node.stop)
        stack.push_async_callback(endpoint.close, server)
        for work in (hub.keep_time, hub.keep_up, scheduler.claim_due, endpoint.outbox.keep_pulse):
            node.spawn(work())
        yield next(iter(server.sockets)).getsockname()[1]


class _Endpoint:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._node, self._admission = services.node, services.admission
        self._http = Http(self._node)
        self.outbox = Outbox(self._node.settings.limits.unsent_bytes, self._node.metrics)
        self._addresses: dict[ServerConnection, str] = {}
        self._sockets: WeakSet[ServerConnection] = WeakSet()
        self._node.metrics.connections.set_function(lambda: len(self._addresses))

    async def open(self) -> Server:
        settings = self._node.settings
        return await serve(
            self._converse,
            **listening(settings.host, settings.port),
            process_request=self._screen,
            select_subprotocol=_select_codec,
            create_connection=bounded_connection(self._node, self._admission, self._sockets),
            compression=None,
            server_header=None,
            max_size=settings.limits.frame_bytes,
            max_queue=4,
            # A stalled reader is dropped first, so that pings and closes never block.
            write_limit=2**30,
            close_timeout=_CLOSE_SECONDS,
            backlog=1024,
        )

    async def close(self, server: Server) -> None:
        """Tell clients to resume elsewhere, and wait for none that does not listen."""
        self.outbox.flush()
        server.close(reason="The server is stopping.")
        with suppress(TimeoutError):
            await asyncio.wait_for(server.wait_closed(), 2 * _CLOSE_SECONDS)
        for task in list(server.handler_tasks):
            task.cancel()
        for socket in list(self._sockets):
            socket.transport.abort()

    async def _screen(self, socket: ServerConnection, request: Request) -> Response | None:
        if path_of(request) != "/ws":
            return await self._http.respond(request)
        remote, drops = socket.remote_address, self._node.metrics.drops
        if not remote or not self._admission.origin_allowed(remote[0], request.headers):
            drops.labels("origin").inc()
            why = "Pages of that site may not connect. The operator can use --allow-origin."
            return plain(HTTPStatus.FORBIDDEN, why)
        address = self._admission.address(remote[0], request.headers)
        if not self._admission.enter(address):
            drops.labels("connections").inc()
            return plain(HTTPStatus.TOO_MANY_REQUESTS, "Too many connections from your address.")
        self._addresses[socket] = address
        socket.connection_lost_waiter.add_done_callback(
            lambda _: self._admission.leave(self._addresses.pop(socket))
        )
        return None

    async def _converse(self, socket: ServerConnection) -> None:
        peer = Peer(socket, self.outbox)
        session = Session(self._services, peer, self._addresses.get(socket, ""))
        try:
            try:
                async with asyncio.timeout(self._node.settings.limits.hello_seconds):
                    while session.caller is None:
                        await session.answer(await socket.recv())
            except TimeoutError:
                self._node.metrics.drops.labels("no_hello").inc()
                await socket.close(CloseCode.POLICY_VIOLATION, "No hello came in time.")
                return
            while True:
                await session.answer(await socket.recv())
        except ConnectionClosed:
            pass
        finally:
            session.unfollow()


def _select_codec(socket: ServerConnection, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    return next((name for name in offered if name in CODECS), None)
