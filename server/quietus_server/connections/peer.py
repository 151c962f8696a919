"""The sending side of a connection: frame once, write once, and never wait for a reader."""

import asyncio
from collections.abc import Iterable, Mapping
from struct import pack
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.protocol import State

from quietus_protocol.codecs import CODECS, JSON, Codec
from quietus_server.metrics import Metrics

PULSE_SECONDS = 0.5
_LARGE_BYTES = 8192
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
        self.waiting: dict[Peer, None] = {}
        """The peers whose requests are being worked on."""

    async def keep_pulse(self) -> None:
        """Show each who waits that the node is alive, so that silence means it is not."""
        pulse = Packet({"type": "pulse"})
        while True:
            await asyncio.sleep(PULSE_SECONDS)
            if peers := [peer for peer in self.waiting if peer.wants_pulse]:
                self.post(peers, pulse)

    def post(self, peers: Iterable["Peer"], packet: Mapping[Codec, bytes]) -> None:
        unwritten = self._peers
        if not unwritten:
            asyncio.get_running_loop().call_soon(self.flush)
        for peer in peers:
            if not peer.unwritten:
                unwritten.append(peer)
            framed = packet[peer.codec]
            if len(framed) > _LARGE_BYTES and peer.wants_pulse:
                # A client hears nothing of a frame until all of it has come.
                peer.unwritten += frame(peer.codec, {"type": "pulse", "bytes": len(framed)})
            peer.unwritten += framed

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
    __slots__ = ("codec", "outbox", "protocol", "socket", "transport", "unwritten", "wants_pulse")

    def __init__(self, socket: ServerConnection, outbox: Outbox) -> None:
        self.socket = socket
        self.transport, self.protocol = socket.transport, socket.protocol
        self.codec = CODECS.get(socket.subprotocol or "", JSON)
        self.unwritten = b""
        self.wants_pulse = False
        self.outbox = outbox

    def send(self, message: Mapping[str, Any]) -> None:
        self.outbox.post((self,), {self.codec: frame(self.codec, message)})
