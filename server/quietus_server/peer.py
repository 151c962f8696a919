"""The sending side of a connection: frame once, write once, and never wait for a reader."""

import asyncio
from collections.abc import Mapping
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.frames import Frame, Opcode
from websockets.protocol import State

from quietus_protocol.codecs import CODECS, JSON, Codec
from quietus_server.metrics import Metrics


def frame(codec: Codec, message: Mapping[str, Any]) -> bytes:
    opcode = Opcode.BINARY if codec.binary else Opcode.TEXT
    return Frame(opcode, codec.encode(message)).serialize(mask=False)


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

    def add(self, peer: "Peer") -> None:
        if not self._peers:
            asyncio.get_running_loop().call_soon(self.flush)
        self._peers.append(peer)

    def flush(self) -> None:
        peers, self._peers = self._peers, []
        for peer in peers:
            data, peer.unwritten = peer.unwritten, b""
            transport = peer.socket.transport
            if peer.socket.protocol.state is not State.OPEN or transport.is_closing():
                continue
            unsent = transport.get_write_buffer_size()
            if unsent and unsent + len(data) > self._limit:
                # A closing handshake would queue behind what the reader is not reading.
                transport.abort()
                self._metrics.drops.labels("stalled").inc()
            else:
                transport.write(data)


class Peer:
    __slots__ = ("_outbox", "codec", "socket", "unwritten")

    def __init__(self, socket: ServerConnection, outbox: Outbox) -> None:
        self.socket = socket
        self.codec = CODECS.get(socket.subprotocol or "", JSON)
        self.unwritten = b""
        self._outbox = outbox

    def send(self, message: Mapping[str, Any]) -> None:
        self.send_frame(frame(self.codec, message))

    def send_frame(self, framed: bytes) -> None:
        if not self.unwritten:
            self._outbox.add(self)
        self.unwritten += framed
