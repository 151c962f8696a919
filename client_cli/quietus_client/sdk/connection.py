"""A connection that mends itself: it reconnects, joins again, and repeats unanswered requests."""

import asyncio
import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random
from typing import Any

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import CloseCode

from quietus_client.sdk.follower import Follower
from quietus_client.sdk.notices import Connected, Notice
from quietus_client.sdk.silence import Silence
from quietus_client.sdk.transport import Hopeless, dial, explain
from quietus_client.text import undecoded
from quietus_protocol.codecs import MSGPACK
from quietus_protocol.errors import RequestError
from quietus_protocol.links import Link

Message = dict[str, Any]

_FIRST_CONNECT_SECONDS = 3
_PASSING = ("unavailable", "rate_limited")


class Connection:
    def __init__(self, link: Link, hello: Message, notify: Callable[[Notice], None]) -> None:
        self.follower = Follower(notify)
        self.player = ""
        self.token: str = hello.pop("token")
        self.failure: Exception | None = None
        """Why the connection has ended for good."""
        self.hello = hello
        self.welcome: Message = {}
        """The latest reply to `hello`."""
        self._link = link
        self._notify = notify
        self._socket: ClientConnection | None = None
        self._pending: dict[str, tuple[Message, asyncio.Future[Message]]] = {}
        self._silence = Silence()
        self._random = Random(self.token or None)
        self._changed: asyncio.Future[None] | None = None

    @property
    def up(self) -> bool:
        return self._socket is not None

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            if self.failure:
                raise self.failure
            self._changed = self._changed or asyncio.get_running_loop().create_future()
            await asyncio.shield(self._changed)

    async def request(self, message: Message) -> Message:
        """The `ok` reply, however many tries it takes. Raises `RequestError` if refused."""
        message = {"id": secrets.token_urlsafe(9), **message}
        delays = self._delays()
        while (reply := await self._attempt(message))["type"] == "error":
            if reply["code"] not in _PASSING:
                raise RequestError(reply["code"], reply["message"])
            await asyncio.sleep(reply.get("retry_after") or next(delays))
        return reply

    async def run(self, patience: float | None) -> None:
        """Stay connected until cancelled, or until the server is away for `patience` seconds."""
        loop = asyncio.get_running_loop()
        lost, delays = loop.time(), self._delays()
        try:
            while True:
                try:
                    await self._converse()
                except Hopeless:
                    raise
                except (OSError, EOFError, WebSocketException) as error:
                    if self.up:
                        self._set_socket(None)
                        lost, delays = loop.time(), self._delays()
                    limit = patience if self.player else _FIRST_CONNECT_SECONDS
                    if limit is not None and loop.time() - lost > limit:
                        raise ConnectionError(explain(self._link, error)) from error
                await asyncio.sleep(next(delays))
        except Exception as error:
            self.failure = error
        finally:
            self._socket = None
            self.failure = self.failure or ConnectionError("The client is closed.")
            for _, reply in self._pending.values():
                if not reply.done():
                    reply.set_exception(self.failure)
            self._wake()

    async def _attempt(self, message: Message) -> Message:
        if self.failure:
            raise self.failure
        frame = _encode(message)
        reply: asyncio.Future[Message] = asyncio.get_running_loop().create_future()
        self._pending[message["id"]] = (message, reply)
        try:
            if self._socket:
                with suppress(ConnectionClosed):
                    await self._send(self._socket, message, frame)
            return await reply
        finally:
            self._pending.pop(message["id"], None)

    async def _converse(self) -> None:
        _encode(self.hello)
        socket = await dial(self._link)
        self._silence.begin()
        watchdog = asyncio.create_task(self._abort_if_silent(socket))
        try:
            await self._greet(socket)
            repeats = [message for message, _ in self._pending.values()]
            self._set_socket(socket)
            for message in repeats:
                await self._send(socket, message, MSGPACK.encode(message))
            while True:
                if self.follower.behind:
                    await self._rejoin(socket)
                else:
                    await self._receive(socket)
        except ConnectionClosed as closed:
            if closed.rcvd and closed.rcvd.code == CloseCode.MESSAGE_TOO_BIG:
                self._refuse_largest()
            raise
        except asyncio.CancelledError:
            await socket.close()
            raise
        finally:
            watchdog.cancel()
            socket.transport.abort()

    async def _greet(self, socket: ClientConnection) -> None:
        token = {"token": self.token} if self.token else {}
        hello = {"type": "hello", "pulse": True, **self.hello, **token}
        reply = await self._exchange(socket, hello)
        if reply["type"] == "error":
            if reply["code"] in _PASSING:
                raise ConnectionError(reply["message"].rstrip("."))
            raise RequestError(reply["code"], reply["message"])
        self.player, self.token, self.welcome = reply["player"], reply["token"], reply
        self._silence.pulse = reply.get("pulse")
        joining = any(message["type"] == "join" for message, _ in self._pending.values())
        if self.follower.access and not joining:
            await self._rejoin(socket)

    async def _rejoin(self, socket: ClientConnection) -> None:
        reply = await self._exchange(socket, self.follower.rejoining())
        if reply["type"] == "ok":
            self.follower.joined(reply)
        elif reply["code"] in _PASSING:
            raise ConnectionError(reply["message"])
        else:
            self.follower.dismiss(reply["message"])
        self._wake()

    async def _exchange(self, socket: ClientConnection, message: Message) -> Message:
        message = {"id": secrets.token_urlsafe(9), **message}
        await self._send(socket, message, MSGPACK.encode(message))
        while (received := await self._receive(socket)).get("id") != message["id"]:
            pass
        return received

    async def _send(self, socket: ClientConnection, message: Message, frame: bytes | str) -> None:
        self._silence.sent(message, len(frame))
        await socket.send(frame)

    async def _receive(self, socket: ClientConnection) -> Message:
        message = MSGPACK.decode(await socket.recv())
        self._silence.heard(message)
        if message.get("type") not in ("ok", "error"):
            self.follower.take(message)
        elif pending := self._pending.pop(message["id"], None):
            request, reply = pending
            if message["type"] == "ok" and request["type"] == "join":
                self.follower.joined(message)
            elif "seq" in message and request.get("table") == self.follower.table:
                self.follower.heard_of(message["seq"])
            if not reply.done():
                reply.set_result(message)
        self._wake()
        return message

    async def _abort_if_silent(self, socket: ClientConnection) -> None:
        """A connection can look healthy and deliver nothing. A new one gets everything again."""
        await self._silence.too_long(lambda: self.follower.heartbeat)
        socket.transport.abort()

    def _refuse_largest(self) -> None:
        """Repeating a frame that the server found too large would never end."""
        if self._pending:
            sizes = {key: len(MSGPACK.encode(sent)) for key, (sent, _) in self._pending.items()}
            key = max(sizes, key=sizes.__getitem__)
            why = f"The request is too large for this server: {sizes[key]:,} bytes."
            if not (reply := self._pending.pop(key)[1]).done():
                reply.set_result(RequestError("bad_request", why).reply(key))

    def _set_socket(self, socket: ClientConnection | None) -> None:
        self._socket = socket
        self._notify(Connected(socket is not None))
        self._wake()

    def _wake(self) -> None:
        if self._changed:
            self._changed.set_result(None)
            self._changed = None

    def _delays(self) -> Iterator[float]:
        """Backoff with jitter, so that a restarted server's clients do not come back as one."""
        delay = 0.1
        while True:
            yield delay * self._random.uniform(0.5, 1)
            delay = min(delay * 1.6, 3)


def _encode(message: Message) -> bytes | str:
    try:
        return MSGPACK.encode(message)
    except UnicodeEncodeError as error:
        raise RequestError("bad_request", undecoded(error)) from None
