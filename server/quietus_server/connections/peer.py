"""The sending side of a connection: frame once, write once, and never wait for a reader."""

import asyncio
from collections.abc import Iterable, Mapping
from struct import pack
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.protocol import State

from quietus_protocol.codecs import CODECS, JSON, Codec
from quietus_server.metrics import Metrics

_OPEN = State.OPEN


def frame(codec: Codec, message: Mapping[str, Any]) -> bytes:
    """A whole, unmasked WebSocket frame (RFC 6455, section 5.2)."""
    first, body = 0x82 if codec.binary else 0x81, codec.encode(message)
    if (size := len(body)) < 126:
        return pack("!BB", first, size) + body
    if size < 65536:
        return pack("!BBH", first, 126, size) + body
    return pack("!BBQ", first, 127, size) + body


class Packet(dict[Codec, bytes]):
    """A message for many peers. Indexed by a codec, it gives the frame, which is made once."""

    __slots__ = ("_message",)

    def __init__(self, message: Mapping[str, Any]) -> None:
        self._message = message

    def __missing__(self, codec: Codec) -> bytes:
        framed = self[codec] = frame(codec, self._message)
        return framed


class Outbox:
    """Writes what each peer was sent during one turn of the event loop, in one piece."""

    def __init__(self, unsent_limit: int, metrics: Metrics) -> None:
        self._limit = unsent_limit
        self._metrics = metrics
        self._peers: list[Peer] = []

    def post(self, peers: Iterable["Peer"], packet: Packet) -> None:
        waiting = self._peers
        if not waiting:
            asyncio.get_running_loop().call_soon(self.flush)
        for peer in peers:
            if not peer.unwritten:
                waiting.append(peer)
            peer.unwritten += packet[peer.codec]

    def flush(self) -> None:
        peers, self._peers = self._peers, []
        for peer in peers:
            data, peer.unwritten = peer.unwritten, b""
            transport = peer.transport
            if peer.protocol.state is not _OPEN or transport.is_closing():
                continue
            unsent = transport.get_write_buffer_size()
            if unsent and unsent + len(data) > self._limit:
                # A closing handshake would queue behind what the reader is not reading.
                transport.abort()
                self._metrics.drops.labels("stalled").inc()
            else:
                transport.write(data)


class Peer:
    __slots__ = ("codec", "outbox", "protocol", "socket", "transport", "unwritten")

    def __init__(self, socket: ServerConnection, outbox: Outbox) -> None:
        self.socket = socket
        self.transport, self.protocol = socket.transport, socket.protocol
        self.codec = CODECS.get(socket.subprotocol or "", JSON)
        self.unwritten = b""
        self.outbox = outbox

    def send(self, message: Mapping[str, Any]) -> None:
        self.outbox.post((self,), Packet(message))
