"""A WebSocket client that only counts frames.

A full client costs more for each message than the servers do, and would starve them of load.
"""

import asyncio
from collections.abc import Callable
from typing import cast

from websockets.frames import Frame, Opcode

_UPGRADE = (
    "GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n{extra}\r\n"
)


class Line(asyncio.Protocol):
    """Payloads go to `inbox`, until `receive` is set to something else."""

    def __init__(self) -> None:
        self.inbox: asyncio.Queue[bytes] = asyncio.Queue()
        self.receive: Callable[[bytes], None] = self.inbox.put_nowait
        self._rest = b""
        self._upgraded = False

    @classmethod
    async def open(cls, port: int, path: str, subprotocol: str = "") -> "Line":
        _, line = await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", port)
        extra = f"Sec-WebSocket-Protocol: {subprotocol}\r\n" if subprotocol else ""
        line.transport.write(_UPGRADE.format(path=path, extra=extra).encode())
        if b" 101 " not in (answer := await line.inbox.get()):
            raise ConnectionError(answer.decode())
        return line

    def send(self, payload: bytes | str) -> None:
        if isinstance(payload, str):
            self._write(Opcode.TEXT, payload.encode())
        else:
            self._write(Opcode.BINARY, payload)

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
            if data[at] & 15 == 9:
                self._write(Opcode.PONG, payload)
            elif payload == b"2":  # The ping of Engine.IO, on which boardgame.io stands.
                self.send("3")
            else:
                self.receive(payload)
            at = start + size
        self._rest = data[at:]

    def _write(self, opcode: Opcode, payload: bytes) -> None:
        self.transport.write(Frame(opcode, payload).serialize(mask=True))
