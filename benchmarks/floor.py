"""The least that a server on websockets, uvloop and msgpack can do: no rules and no disk."""

import sys
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from typing import cast

import msgpack
import uvloop
from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

from benchmarks.skirmish import figures
from quietus_core.game import View


@dataclass
class Room:
    figures: View = field(default_factory=figures)
    sockets: set[ServerConnection] = field(default_factory=set)
    seq: int = 0


async def main(port: int) -> None:
    rooms: defaultdict[str, Room] = defaultdict(Room)

    async def converse(socket: ServerConnection) -> None:
        assert socket.request
        room = rooms[socket.request.path]
        room.sockets.add(socket)
        with suppress(ConnectionClosed):
            await socket.send(msgpack.packb(room.figures))
            async for frame in socket:
                figure, square = msgpack.unpackb(cast(bytes, frame))
                room.figures[figure]["at"] = square
                room.seq += 1
                patch = {"figures": {figure: {"at": square}}}
                update = {"type": "update", "seq": room.seq, "patch": patch}
                broadcast(room.sockets, msgpack.packb(update))
        room.sockets.remove(socket)

    async with serve(converse, "127.0.0.1", port, compression=None) as server:
        await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(main(int(sys.argv[1])))
