"""How to start each server, sit down at it and send it a command."""

import asyncio
import json
import secrets
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Protocol
from urllib.request import ProxyHandler, Request, build_opener

import msgpack

from benchmarks.line import Line
from benchmarks.skirmish import ROLES, move
from benchmarks.transcripts import Transcript

_PEERS = Path(__file__).parent / "peers"


class Table:
    """Connections that follow one game. The first four are its players."""

    def __init__(self, key: str, command: Callable[[int], tuple[int, bytes | str]]) -> None:
        self.key = key
        self.command = command
        """Which player sends the command with this number, and its frame."""
        self.lines: list[Line] = []
        self.played = 0
        self.length = sys.maxsize


class Contender(Protocol):
    name: str
    update: bytes
    """What the payload of an update starts with."""

    def program(self, port: int, folder: Path) -> list[str]: ...

    async def open_table(self, port: int, number: int) -> Table: ...

    async def watch(self, port: int, table: Table) -> Line: ...


async def request(line: Line, kind: str, **fields: Any) -> dict[str, Any]:
    line.send(_request(kind, **fields))
    while (reply := msgpack.unpackb(await line.inbox.get()))["type"] != "ok":
        if reply["type"] == "error":
            raise RuntimeError(reply["message"])
    return dict(reply)


def _request(kind: str, **fields: Any) -> bytes:
    return msgpack.packb({"type": kind, "id": secrets.token_urlsafe(9), **fields})


class Quietus:
    """With its durable journal. Given transcripts it plays the assassins' game, else skirmish."""

    update = b"\x85" + msgpack.packb("type") + msgpack.packb("update")

    def __init__(self, transcripts: Sequence[Transcript] = ()) -> None:
        self.name = "Quietus, real game" if transcripts else "Quietus"
        self._transcripts = transcripts

    def program(self, port: int, folder: Path) -> list[str]:
        flags = [f"--port={port}", f"--db={folder / 'games.db'}", "--no-rate-limits"]
        return [sys.executable, "-m", "quietus_client", "serve", *flags]

    async def greet(self, port: int) -> Line:
        line = await Line.open(port, "/ws", "quietus.v1.msgpack")
        await request(line, "hello", name="Player")
        return line

    async def open_table(self, port: int, number: int) -> Table:
        known = self._transcripts[number % len(self._transcripts)] if self._transcripts else None
        roles = known.roles if known else ROLES

        def command(n: int) -> tuple[int, bytes]:
            role, text = known.moves[n] if known else (ROLES[n % 4], "move {} {}".format(*move(n)))
            return roles.index(role), _request("act", role=role, command=text)

        lines = [await self.greet(port) for _ in roles]
        game = {"game": "assassins", "seed": known.seed} if known else {"game": "skirmish"}
        created = await request(lines[0], "create", **game, settings={"autostart": True})
        for line, role in zip(lines, roles, strict=True):
            await request(line, "join", code=created["invite"])
            await request(line, "claim", roles=[role])
        for line in lines:
            await request(line, "history", limit=1)  # Every earlier update comes before its reply.
        table = Table(created["watch"], command)
        table.lines, table.length = lines, len(known.moves) if known else table.length
        return table

    async def watch(self, port: int, table: Table) -> Line:
        await request(line := await self.greet(port), "join", code=table.key)
        return line


class Floor:
    name = "Floor"
    update = b"\x83"

    def program(self, port: int, folder: Path) -> list[str]:
        return [sys.executable, "-m", "benchmarks.floor", str(port)]

    async def open_table(self, port: int, number: int) -> Table:
        table = Table(f"/{number}", lambda n: (n % 4, msgpack.packb(move(n))))
        table.lines = [await self.watch(port, table) for _ in ROLES]
        return table

    async def watch(self, port: int, table: Table) -> Line:
        await (line := await Line.open(port, table.key)).inbox.get()
        return line


class BoardgameIo:
    name = "boardgame.io"
    update = b'42/skirmish,["update"'

    def program(self, port: int, folder: Path) -> list[str]:
        return ["node", str(_PEERS / "boardgameio.js"), str(port)]

    async def open_table(self, port: int, number: int) -> Table:
        def command(n: int) -> tuple[int, str]:
            seat = str(n % 4)
            action = {"type": "move", "args": move(n), "playerID": seat}
            made = {"type": "MAKE_MOVE", "payload": action}
            return n % 4, f"42/skirmish,{json.dumps(['update', made, n, table.key, seat])}"

        table = Table(f"match{number}", command)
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
    update = b"\x0f"

    def program(self, port: int, folder: Path) -> list[str]:
        return ["node", str(_PEERS / "colyseus.js"), str(port)]

    async def open_table(self, port: int, number: int) -> Table:
        room, host = await self._enter(port, "create/skirmish")
        table = Table(room, lambda n: (n % 4, b"\x0d\xa4move" + msgpack.packb(move(n))))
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
