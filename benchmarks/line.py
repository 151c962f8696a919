"""A WebSocket client that only counts frames.

A full client costs more for each message than the servers do, and would starve them of load.
"""

import asyncio
from collections.abc import Callable
from struct import pack
from typing import cast

_TEXT, _BINARY, _PING, _PONG = 1, 2, 9, 10

_UPGRADE = (
    "GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n{extra}\r\n"
)


class Line(asyncio.Protocol):
    """Payloads go to `inbox`, until `receive` is set to something else."""

    def __init__(self) -> None:
        self.inbox: asyncio.Queue[bytes] = asyncio.Queue()
        self.receive: Callable[[bytes], None] = self.inbox.put_nowait
        self.binary = True
        """Whether its subprotocol is MessagePack, and not JSON."""
        self._rest = b""
        self._upgraded = False

    @classmethod
    async def open(cls, port: int, path: str, subprotocol: str = "", address: str = "") -> "Line":
        """`address` is the one that a proxy would give for this client."""
        _, line = await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", port)
        extra = f"Sec-WebSocket-Protocol: {subprotocol}\r\n" if subprotocol else ""
        extra += f"X-Forwarded-For: {address}\r\n" if address else ""
        line.binary = not subprotocol.endswith("json")
        line.transport.write(_UPGRADE.format(path=path, extra=extra).encode())
        if b" 101 " not in (answer := await line.inbox.get()):
            raise ConnectionError(answer.decode())
        return line

    def send(self, payload: bytes | str) -> None:
        if isinstance(payload, str):
            self._write(_TEXT, payload.encode())
        else:
            self._write(_BINARY, payload)

    def close(self) -> None:
        self.receive = self.inbox.put_nowait
        self.transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        data, at = self._rest + data, 0
        if not self._upgraded and b"\r\n\r\n" in data:
            head, _, data = data.partition(b"\r\n\r\n")
            self._upgraded = True
            self.inbox.put_nowait(head)
        while self._upgraded and len(data) >= at + 2:
            size, start = data[at + 1], at + 2
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if len(data) < start + size:
                break
            payload = data[start : start + size]
            if data[at] & 15 == _PING:
                self._write(_PONG, payload)
            elif payload == b"2":  # The ping of Engine.IO, on which boardgame.io stands.
                self.send("3")
            else:
                self.receive(payload)
            at = start + size
        self._rest = data[at:]

    def _write(self, opcode: int, payload: bytes) -> None:
        """The mask is all zeros, which saves us the masking and the server nothing."""
        if (size := len(payload)) < 126:
            head = pack("!BB4x", 0x80 | opcode, 0x80 | size)
        elif size < 2**16:
            head = pack("!BBH4x", 0x80 | opcode, 0x80 | 126, size)
        else:
            head = pack("!BBQ4x", 0x80 | opcode, 0x80 | 127, size)
        self.transport.write(head + payload)
