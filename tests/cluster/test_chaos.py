"""Fifty tables of bots on three nodes behind nginx, while everything but nginx fails."""

import asyncio
import signal
from contextlib import AsyncExitStack, asynccontextmanager
from random import Random

import pytest

from quietus_client import Client, Connected, Update, play_bot
from quietus_core.bots import RandomBot
from quietus_core.registry import find_game
from quietus_server.journal.opening import open_journal
from quietus_server.stored.tables import records_after
from tests.simulation.casts import GAMES, Cast, cast_of, take_seats
from tests.support.postgres import PASSWORD
from tests.support.servers import eventually

TABLES = 50
MOVES_A_FAULT = 3
"""At each table, not counting those of the server's bots."""


class Player(Client):
    """Remembers what it was told, and moves only while its table has moves left to make."""

    def __init__(self, url, pace):
        super().__init__(url, "Bot", bot=True)
        self.pace, self.seen, self.acknowledged, self.drops = pace, [], [], 0

    def note(self, notice):
        if isinstance(notice, Update):
            self.seen.append((notice.seq, notice.events))
        self.drops += notice == Connected(False)

    async def act(self, role, command, *, at):
        await self.pace.allowed.wait()
        reply = await self.request("act", role=role, command=command, at=at)
        self.acknowledged.append((reply["seq"], role, command))
        self.pace.allow(self.pace.left - 1)


class Pace:
    def __init__(self):
        self.left, self.allowed = 0, asyncio.Event()

    def allow(self, moves):
        self.left = moves
        self.allowed.set() if moves > 0 else self.allowed.clear()


async def seat_table(stack, url, number):
    """Programs and the server's bot. Two tables play each of the four games, and the rest tally."""
    if number < 2 * len(GAMES):
        game = GAMES[number % len(GAMES)]
        cast = cast_of(game, Random(number))
    else:
        game, cast = "tally", Cast({"players": 3, "goal": 200}, [["north"], ["east"]], "south")
    options = cast.options | ({"battles": "rolled"} if game == "campaign" else {})
    pace = Pace()
    players = [await stack.enter_async_context(Player(url, pace)) for _ in cast.people]
    created = await players[0].create(game, options, seed=str(number))
    for player in players:
        stack.enter_context(player.listening(player.note))
        await player.join(created.invite)
    await take_seats(cast, players, None if game in ("tally", "campaign") else "random")
    await players[0].start()
    return players


def bot_for(player):
    """Random moves are cheap, but might never end a campaign."""
    info = find_game(player.view["table"]["game"]).info
    return info.bots[info.default_bot]() if info.name in ("tally", "campaign") else RandomBot()


@asynccontextmanager
async def killed(*nodes):
    for node in nodes:
        node.kill()
    yield
    for node in nodes:
        await asyncio.to_thread(node.start)


@asynccontextmanager
async def frozen(node):
    node.process.send_signal(signal.SIGSTOP)
    yield
    node.process.send_signal(signal.SIGCONT)


@asynccontextmanager
async def restarted(postgres, how):
    await asyncio.to_thread(postgres.stop, how)
    await asyncio.to_thread(postgres.start)
    yield


async def play_through(fault, tables):
    """The fault strikes with moves in flight, and every table must get on before it is mended."""
    hosts = [host for host, *_ in tables if "outcome" not in host.view]
    assert len(hosts) > 0.8 * TABLES
    for host in hosts:
        host.pace.allow(MOVES_A_FAULT)
    await eventually(lambda: sum(host.pace.left < MOVES_A_FAULT for host in hosts) >= 5, 120)
    async with fault:
        for host in hosts:
            host.pace.allow(MOVES_A_FAULT)
        await eventually(lambda: all(h.pace.left <= 0 or "outcome" in h.view for h in hosts), 240)


async def check_against(journal, players):
    records = [record async for record in records_after(journal, players[0].table, 0)]
    assert [record.seq for record in records] == list(range(1, len(records) + 1))
    assert records[-1].view_patch["outcome"]
    moves = [record for record in records if record.kind == "act"]
    assert any(move.player.startswith("bot:") for move in moves)
    for player in players:
        assert player.seq == len(records)
        stored = [(m.seq, m.role, m.command) for m in moves if m.player == player.player]
        assert stored == player.acknowledged
        numbers = [seq for seq, _ in player.seen]
        assert numbers and numbers == sorted(set(numbers))
        for seq, events in player.seen:
            assert events == records[seq - 1].update("", frozenset(player.roles))["events"]


@pytest.mark.slow
async def test_no_move_is_lost_or_repeated_and_every_game_ends(postgres, spawn_server, nginx):
    flags = ("--no-rate-limits", "--heartbeat", "2", "--bot-workers", "1")
    nodes = [spawn_server(*flags) for _ in range(3)]
    url = nginx(*nodes).url
    async with AsyncExitStack() as stack:
        tables = [await seat_table(stack, url, number) for number in range(TABLES)]
        everyone = [player for players in tables for player in players]
        async with asyncio.TaskGroup() as games:
            for player in everyone:
                games.create_task(play_bot(player, bot_for(player)))
            await play_through(killed(nodes[0]), tables)
            await play_through(frozen(nodes[1]), tables)
            await play_through(restarted(postgres, signal.SIGINT), tables)
            await play_through(killed(nodes[1], nodes[2]), tables)
            await play_through(restarted(postgres, signal.SIGQUIT), tables)
            for host, *_ in tables:
                host.pace.allow(float("inf"))

        assert all(player.drops for player in everyone)
        journal = await open_journal(postgres.url)
        stack.push_async_callback(journal.close)
        for players in tables:
            await check_against(journal, players)
    for node in nodes:
        assert await node.health() == 200
        log = node.log.read_text()
        assert '"level": "error"' not in log and PASSWORD not in log, log
