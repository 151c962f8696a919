"""Stands in front of a server's socket, and notes what one screen sends through it."""

import asyncio
import json
from contextlib import suppress

import msgpack
from websockets.frames import Opcode
from websockets.protocol import Protocol, Side, State

_DECODERS = {Opcode.TEXT: json.loads, Opcode.BINARY: msgpack.unpackb}


class Tap:
    def __init__(self, port):
        self._port = port
        self.requests = []
        self._writers = []

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}/"
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        for writer in self._writers:
            writer.transport.abort()

    async def _relay(self, from_screen, to_screen):
        with suppress(ConnectionError, asyncio.IncompleteReadError, asyncio.CancelledError):
            self._writers.append(to_screen)
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
            self._writers.append(to_server)
            to_server.write(await from_screen.readuntil(b"\r\n\r\n"))
            to_screen.write(answer := await from_server.readuntil(b"\r\n\r\n"))
            upgraded = answer.startswith(b"HTTP/1.1 101")
            await asyncio.gather(
                _pass_on(from_screen, to_server, upgraded and self.requests.append),
                _pass_on(from_server, to_screen),
            )


async def _pass_on(reader, writer, hear=None):
    frames = Protocol(Side.SERVER, state=State.OPEN, max_size=None)
    while data := await reader.read(2**16):
        if hear:
            frames.receive_data(data)
            for frame in frames.events_received():
                if decode := _DECODERS.get(frame.opcode):
                    hear(decode(bytes(frame.data)))
        writer.write(data)
    writer.close()
