"""A proxy on loopback that loses the messages which a test picks."""

import asyncio
from contextlib import asynccontextmanager, suppress

import msgpack
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

_CODEC = ["quietus.v1.msgpack"]


class Relay:
    def __init__(self, server):
        self.server = server
        self.lost = []
        self._trap = None

    def lose_next(self, matches, *, hang_up=False):
        """Lose the next matching message from the server, and perhaps the connection with it."""
        self._trap = matches, hang_up

    async def carry(self, near):
        async with connect(f"ws://127.0.0.1:{self.server.port}/ws", subprotocols=_CODEC) as far:
            upwards = asyncio.create_task(self._upwards(near, far))
            with suppress(ConnectionClosed):
                await self._downwards(far, near)
            upwards.cancel()

    async def _upwards(self, near, far):
        with suppress(ConnectionClosed):
            async for frame in near:
                await far.send(frame)
        await far.close()

    async def _downwards(self, far, near):
        async for frame in far:
            if not (self._trap and self._trap[0](message := msgpack.unpackb(frame))):
                await near.send(frame)
                continue
            (_, hang_up), self._trap = self._trap, None
            self.lost.append(message)
            if hang_up:
                near.transport.abort()


@asynccontextmanager
async def relay_to(server):
    relay = Relay(server)
    async with serve(relay.carry, "127.0.0.1", 0, subprotocols=_CODEC) as listening:
        relay.url = f"http://127.0.0.1:{listening.sockets[0].getsockname()[1]}/"
        yield relay
