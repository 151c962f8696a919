"""The heaviest things that other tables may do within the rate limits.

Each function sets a server up, and gives one piece of work for each client to do over and over.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

from benchmarks import large_content
from benchmarks.line import Line
from benchmarks.load import Rig
from benchmarks.plan import Plan
from benchmarks.quietus import Quietus, exchange, request
from benchmarks.transcripts import Transcript, transcripts

Work: TypeAlias = Callable[[int], Awaitable[object]]
"""It is told how often it has been done."""

_CLIENTS = 6
_TOKEN = "one player of many tables"
_SERVER = Quietus(limited=True)


async def nothing(rig: Rig, plan: Plan) -> list[Work]:
    return []


async def prices(rig: Rig, plan: Plan, *, reworded: bool = False) -> list[Work]:
    host = await _SERVER.greet(rig.port)
    table = await _start(host, "campaign", {"map": large_content.campaign_map()})

    def ask(client: int, n: int) -> dict[str, Any]:
        # Naming both sides, in any order and however often, asks for everything.
        digits = f"10{n * _CLIENTS + client:b}" if reworded else ""
        sides = [("imperium", "chaos")[int(digit)] for digit in digits]
        return {"type": "ask", "question": " ".join(["prices", *sides])}

    works = []
    for client in range(plan.scaled(_CLIENTS)):
        await request(line := await _SERVER.greet(rig.port), "join", code=table["watch"])
        works.append(_sending(line, partial(ask, client)))
    return works


async def bots(rig: Rig, plan: Plan) -> list[Work]:
    async def leave_to_bots() -> None:
        await _lobby(line := await _SERVER.greet(rig.port), "assassins")
        await request(line, "start", bots=True)
        line.close()

    for _ in range(plan.scaled(70)):
        await asyncio.gather(*(leave_to_bots() for _ in range(10)))
    return []


async def missions(rig: Rig, plan: Plan) -> list[Work]:
    def revised(client: int, n: int) -> dict[str, Any]:
        return {"mission": large_content.mission(n * _CLIENTS + client)}

    return await _revising(rig, plan, "assassins", revised)


async def uploads(rig: Rig, plan: Plan) -> list[Work]:
    def revised(client: int, n: int) -> dict[str, Any]:
        return {"cards": {f"file{n % 4}": large_content.card_file(n % 4, n * _CLIENTS + client)}}

    return await _revising(rig, plan, "champions", revised)


async def first_moves(rig: Rig, plan: Plan) -> list[Work]:
    """A player returns to one large mission after another, and plays a round of each."""
    host, tables = await _SERVER.greet(rig.port, token=_TOKEN), []
    for number in range(plan.scaled(8)):
        tables.append(await _start(host, "assassins", {"mission": large_content.mission(number)}))
    await rig.restart()
    host = await _SERVER.greet(rig.port, token=_TOKEN)

    async def play(n: int) -> None:
        await request(host, "join", table=tables[n % len(tables)]["table"])
        for role in tables[0]["roles"]:
            await request(host, "ask", question="sight")
            await request(host, "choices", role=role)
            end = {"type": "act", "role": role, "command": "end"}
            # After the first round, an assassin may be dead, or the game over.
            later = ("illegal", "not_your_turn") if n >= len(tables) else ()
            await exchange(host, end, refusals=later)
        await asyncio.sleep(plan.scale)

    return [play]


async def hanging(rig: Rig, plan: Plan) -> list[Work]:
    works = []
    for _ in range(plan.scaled(_CLIENTS)):
        await _start(line := await _SERVER.greet(rig.port), "hanging")
        act = {"type": "act", "role": "one", "command": "move r0 a1"}
        works.append(_sending(line, partial(_in_rotation, [act]), refusals=["internal"]))
    return works


async def tables(rig: Rig, plan: Plan) -> list[Work]:
    """One player's lists are full, of open tables and of finished ones."""
    for number in range(plan.scaled(200)):
        await _start(line := await _SERVER.greet(rig.port, token=_TOKEN), "assassins")
        if number % 2:
            await request(line, "close")
        line.close()
    lines = [await _SERVER.greet(rig.port, token=_TOKEN) for _ in range(plan.scaled(_CLIENTS))]
    return [_sending(line, lambda _: {"type": "tables", "limit": 100}) for line in lines]


async def looking_back(
    game: str, fields: dict[str, Any], rig: Rig, plan: Plan, *, each_position: bool = True
) -> list[Work]:
    """A player of each of several finished games sends this, about one position after another."""

    def message(known: Transcript, last: int, n: int) -> dict[str, Any]:
        if not each_position:
            return dict(fields)
        # Far apart, so that no position is a short way from the last.
        number = n * 37 % len(known.moves)
        role = {"role": known.moves[number][0]} if fields["type"] in ("choices", "hint") else {}
        return fields | role | {"seq": last - len(known.moves) + number}

    works = []
    for known in transcripts(game, plan.scaled(_CLIENTS)):
        table = await _SERVER.seat(rig.port, known)
        await rig.play([table], lambda table: table.length)
        line = table.let_go()[0]
        last = (await request(line, "status"))["seq"]
        works.append(_sending(line, partial(message, known, last)))
    return works


INPUTS: dict[str, Callable[[Rig, Plan], Awaitable[list[Work]]]] = {
    "nothing": nothing,
    "prices": prices,
    "reworded-prices": partial(prices, reworded=True),
    "bots": bots,
    "missions": missions,
    "first-moves": first_moves,
    "hanging": hanging,
    "uploads": uploads,
    "forks": partial(looking_back, "assassins", {"type": "fork"}),
    "reviews": partial(looking_back, "assassins", {"type": "review"}, each_position=False),
    "hints": partial(looking_back, "assassins", {"type": "hint"}),
    "threats": partial(looking_back, "assassins", {"type": "ask", "question": "threats"}),
    "past-positions": partial(looking_back, "thebes", {"type": "choices"}),
    "history": partial(
        looking_back,
        "thebes",
        {"type": "history", "after": 0, "limit": 1000, "private": True},
        each_position=False,
    ),
    "tables": tables,
}


def _sending(
    line: Line, message: Callable[[int], dict[str, Any]], refusals: Sequence[str] = ()
) -> Work:
    return lambda n: exchange(line, message(n), refusals=refusals)


async def _revising(
    rig: Rig, plan: Plan, game: str, options: Callable[[int, int], dict[str, Any]]
) -> list[Work]:
    """The files are made beforehand, so that making them does not hold up the timed table."""
    works = []
    for client in range(plan.scaled(_CLIENTS)):
        await _lobby(line := await _SERVER.greet(rig.port), game)
        revisions = [{"type": "configure", "options": options(client, n)} for n in range(12)]
        works.append(_sending(line, partial(_in_rotation, revisions)))
    return works


def _in_rotation(messages: list[dict[str, Any]], n: int) -> dict[str, Any]:
    return messages[n % len(messages)]


async def _lobby(line: Line, game: str, options: dict[str, Any] | None = None) -> dict[str, Any]:
    created = await request(line, "create", game=game, options=options)
    await request(line, "join", table=created["table"])
    return created


async def _start(line: Line, game: str, options: dict[str, Any] | None = None) -> dict[str, Any]:
    """A game in which this player has every seat."""
    created = await _lobby(line, game, options)
    roles = list((await request(line, "status", menus=True))["seats"])
    await request(line, "claim", roles=roles)
    await request(line, "start")
    return created | {"roles": roles}
