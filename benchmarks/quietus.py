"""How to start Quietus, sit down at it, and send it what a player's screen would."""

import asyncio
import sys
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import msgspec

from benchmarks import traffic
from benchmarks.line import Line
from benchmarks.skirmish import ROLES, move
from benchmarks.table import ERROR, OK, Payload, Table
from benchmarks.transcripts import Transcript

_UPDATE = (b"\x85\xa4type\xa6update", b'{"type":"update"')
_ids, _addresses = count(), count()


class Screen(NamedTuple):
    codec: str
    habits: traffic.Habits


_NO_SCREEN = Screen("msgpack", {})
_CODECS = {"browser": "json", "terminal": "msgpack"}


def screens_of(game: str, names: Sequence[str]) -> list[Screen]:
    return [Screen(_CODECS[name], traffic.recorded()[game][name]) for name in names]


def screens_of_release_1(names: Sequence[str]) -> list[Screen]:
    return [Screen(_CODECS[name], traffic.RELEASE_1) for name in names]


def encoded(line: Line, message: dict[str, Any]) -> Payload:
    message["id"] = f"{next(_ids):012x}"
    return msgspec.msgpack.encode(message) if line.binary else msgspec.json.encode(message).decode()


async def exchange(line: Line, message: dict[str, Any], *, refusals: Sequence[str] = ()) -> bytes:
    """The reply, undecoded. It waits out a rate limit, and raises any error but `refusals`."""
    while True:
        line.send(encoded(line, message))
        while not (reply := await line.inbox.get()).startswith(OK + ERROR, 1):
            pass
        if reply.startswith(OK, 1) or (error := _decoded(line, reply))["code"] in refusals:
            return reply
        if error["code"] != "rate_limited":
            raise RuntimeError(f"`{message['type']}` was refused: {error['message']}")
        await asyncio.sleep(error["retry_after"])


async def request(line: Line, kind: str, /, **fields: Any) -> dict[str, Any]:
    return _decoded(line, await exchange(line, {"type": kind, **fields}))


def _decoded(line: Line, payload: bytes) -> dict[str, Any]:
    return dict(msgspec.msgpack.decode(payload) if line.binary else msgspec.json.decode(payload))


class Quietus:
    """With its durable journal. It plays the transcripts in rotation, or with none skirmish.

    The seats of a table take the `screens` in rotation. With `limited`, the rate limits are on, and
    each connection comes from an address of its own, as if through a proxy.
    """

    name = "Quietus"

    def __init__(
        self,
        transcripts: Sequence[Transcript] = (),
        screens: Sequence[Screen] = (),
        *,
        limited: bool = False,
    ) -> None:
        self._transcripts, self._screens, self._limited = transcripts, screens, limited

    def program(self, port: int, folder: Path) -> list[str]:
        limits = "--trusted-proxy=127.0.0.1" if self._limited else "--no-rate-limits"
        flags = [f"--port={port}", f"--db={folder / 'games.db'}", limits]
        return [sys.executable, "-m", "quietus_client", "serve", *flags]

    async def greet(self, port: int, codec: str = "msgpack", token: str | None = None) -> Line:
        address = f"2001:db8:{next(_addresses) % 2**16:x}::1" if self._limited else ""
        line = await Line.open(port, "/ws", f"quietus.v1.{codec}", address)
        await request(line, "hello", name="Player", token=token)
        return line

    async def open_table(self, port: int, number: int) -> Table:
        known = self._transcripts[number % len(self._transcripts)] if self._transcripts else None
        return await self.seat(port, known, number)

    async def seat(self, port: int, known: Transcript | None, number: int = 0) -> Table:
        """A game under way, with a connection for each role."""
        roles = known.roles if known else ROLES
        chances = defaultdict[str, float](Random(number).random)
        kinds = self._screens or [_NO_SCREEN]
        screens = [kinds[(number + seat) % len(kinds)] for seat in range(len(roles))]
        lines = [await self.greet(port, screen.codec) for screen in screens]
        game = {"game": known.game, "seed": known.seed} if known else {"game": "skirmish"}
        created = await request(lines[0], "create", **game)
        for line, role in zip(lines, roles, strict=True):
            await request(line, "join", code=created["invite"])
            await request(line, "claim", roles=[role])
        start = (await request(lines[0], "start"))["seq"]
        place = {"table": created["table"]}

        def command(n: int) -> tuple[int, Payload]:
            role, text = known.moves[n] if known else (ROLES[n % 4], "move {} {}".format(*move(n)))
            act: dict[str, Any] = {"type": "act", "role": role, "command": text}
            if self._screens:
                act |= {**place, "at": start + n}
            return (seat := roles.index(role)), encoded(lines[seat], act)

        def asked(seat: int, when: str, n: int) -> list[dict[str, Any]]:
            """What a screen sends on that occasion, before the command of that number."""
            assert known
            habits, role, following = screens[seat].habits, roles[seat], known.moves[n]
            kinds = traffic.draw(habits, when, chances)
            if role == following[0]:
                kinds += traffic.draw(habits, traffic.POINTING, chances)
            return [traffic.request_of(kind, role, following) | place for kind in kinds]

        def reads(n: int) -> list[list[Payload]]:
            if not known or n + 1 == len(known.moves):
                return []
            chances.clear()
            occasions = (traffic.occasion(role, known.standings[n]) for role in roles)
            return [
                [encoded(lines[seat], each) for each in asked(seat, when, n + 1)]
                for seat, when in enumerate(occasions)
            ]

        for seat, line in enumerate(lines):
            arriving = asked(seat, traffic.ARRIVING, 0) if self._screens else []
            # Every earlier update comes before a reply.
            for message in arriving or [{"type": "history", "limit": 1}]:
                await exchange(line, message)
        table = Table(created["watch"], command, _UPDATE, replies=True)
        table.lines, table.length = lines, len(known.moves) if known else table.length
        table.reads = reads if self._screens else None
        return table

    async def watch(self, port: int, table: Table) -> Line:
        await request(line := await self.greet(port), "join", code=table.key)
        return line
