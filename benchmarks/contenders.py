"""How to start each of the servers that Quietus is compared with, and play at it."""

import asyncio
import json
import sys
from pathlib import Path
from typing import Protocol
from urllib.request import ProxyHandler, Request, build_opener

import msgpack

from benchmarks.line import Line
from benchmarks.skirmish import ROLES, move
from benchmarks.table import Table

_PEERS = Path(__file__).parent / "peers"


class Contender(Protocol):
    name: str

    def program(self, port: int, folder: Path) -> list[str]: ...

    async def open_table(self, port: int, number: int) -> Table: ...

    async def watch(self, port: int, table: Table) -> Line: ...


class Floor:
    name = "Floor"

    def program(self, port: int, folder: Path) -> list[str]:
        return [sys.executable, "-m", "benchmarks.floor", str(port)]

    async def open_table(self, port: int, number: int) -> Table:
        table = Table(f"/{number}", lambda n: (n % 4, msgpack.packb(move(n))), b"\x83")
        table.lines = [await self.watch(port, table) for _ in ROLES]
        return table

    async def watch(self, port: int, table: Table) -> Line:
        await (line := await Line.open(port, table.key)).inbox.get()
        return line


class BoardgameIo:
    name = "boardgame.io"

    def program(self, port: int, folder: Path) -> list[str]:
        return ["node", str(_PEERS / "boardgameio.js"), str(port)]

    async def open_table(self, port: int, number: int) -> Table:
        def command(n: int) -> tuple[int, str]:
            seat = str(n % 4)
            action = {"type": "move", "args": move(n), "playerID": seat}
            made = {"type": "MAKE_MOVE", "payload": action}
            return n % 4, f"42/skirmish,{json.dumps(['update', made, n, table.key, seat])}"

        table = Table(f"match{number}", command, b'42/skirmish,["update"')
        table.lines = [await self.watch(port, table, str(seat)) for seat in range(4)]
        return table

    async def watch(self, port: int, table: Table, seat: str | None = None) -> Line:
        line = await Line.open(port, "/socket.io/?EIO=4&transport=websocket")
        await line.inbox.get()
        line.send("40/skirmish,")
        await line.inbox.get()
        line.send(f"42/skirmish,{json.dumps(['sync', table.key, seat, None, 4])}")
        while not (await line.inbox.get()).startswith(b'42/skirmish,["sync"'):
            pass
        return line


class Colyseus:
    name = "Colyseus"

    def program(self, port: int, folder: Path) -> list[str]:
        return ["node", str(_PEERS / "colyseus.js"), str(port)]

    async def open_table(self, port: int, number: int) -> Table:
        room, host = await self._enter(port, "create/skirmish")
        table = Table(room, lambda n: (n % 4, b"\x0d\xa4move" + msgpack.packb(move(n))), b"\x0f")
        table.lines = [host, *[await self.watch(port, table) for _ in range(3)]]
        return table

    async def watch(self, port: int, table: Table) -> Line:
        return (await self._enter(port, f"joinById/{table.key}"))[1]

    async def _enter(self, port: int, way: str) -> tuple[str, Line]:
        asking = Request(f"http://127.0.0.1:{port}/matchmake/{way}", b"{}")
        with await asyncio.to_thread(build_opener(ProxyHandler({})).open, asking) as answer:
            seat = json.load(answer)
        room = seat["room"]
        path = f"/{room['processId']}/{room['roomId']}?sessionId={seat['sessionId']}"
        line = await Line.open(port, path)
        line.send((await line.inbox.get())[:1])  # Acknowledging the join brings the state.
        await line.inbox.get()
        return room["roomId"], line
