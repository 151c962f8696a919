"""Plays a bot's game with a browser in one seat and a terminal in another, and counts requests."""

import asyncio
from collections import Counter, defaultdict
from contextlib import AsyncExitStack

from benchmarks.traffic import ARRIVING, POINTING, Rates, kind_of, occasion
from tests.traffic.browser import BrowserPlayer
from tests.traffic.tap import Tap
from tests.traffic.terminal import TerminalPlayer

_NOT_READS = ("hello", "join", "act")
_PATIENCE = 90


class Seat:
    """Sorts one screen's requests by the occasion that they followed."""

    def __init__(self, role, tap, player):
        self.role, self.tap, self.player = role, tap, player
        self._occasions, self._kinds = Counter(), defaultdict(Counter)
        self._counted = 0
        self.steps = []
        """Each occasion in order, with its requests."""

    def count(self, when, until=None):
        requests = self.tap.requests[self._counted : until]
        self._counted += len(requests)
        kinds = sorted(kind_of(each) for each in requests if each["type"] not in _NOT_READS)
        self._occasions[when] += 1
        self._kinds[when].update(kinds)
        # How often a screen asks while it opens depends on what overtakes what.
        told = dict.fromkeys(kinds) if when == ARRIVING else kinds
        self.steps.append(f"{when}: {', '.join(told) or 'nothing'}")

    def habits(self):
        return {
            when: Rates(
                times, {k: round(n / times, 2) for k, n in sorted(self._kinds[when].items())}
            )
            for when, times in sorted(self._occasions.items())
        }

    async def give(self, game, wire, command):
        """A command that the test's players cannot click out goes by another connection."""
        first, seq = len(self.tap.requests), wire.seq
        if await self.player.play(game, self.role, command):
            await wire.reach(seq + 1)
            sent = enumerate(self.tap.requests[first:], first)
            self.count(POINTING, next(at for at, request in sent if request["type"] == "act"))
        else:
            await self.player.rest()
            self.count(POINTING)
            await wire.act(self.role, command)


async def record(server, visitors, script):
    """The seat of each screen, once the transcript has been played."""
    game, wires = script.game, await _seated(server, script)
    first, second, *_ = dict.fromkeys(role for role, _ in script.moves)
    async with AsyncExitStack() as stack:
        taps = [await stack.enter_async_context(Tap(server.port)) for _ in range(2)]
        browser = await BrowserPlayer.sit(stack, visitors, taps[0].url, wires[first])
        terminal = await TerminalPlayer.sit(stack, taps[1], wires[second])
        seats = {first: Seat(first, taps[0], browser), second: Seat(second, taps[1], terminal)}
        # Who has come is told after a while. Once a last arrival is known, no such news is due.
        await server.guest(next(iter(wires.values())).watch, "Onlooker")
        await asyncio.gather(browser.see_spectator(), terminal.see_spectator())
        await _rest(seats)
        for seat in seats.values():
            seat.count(ARRIVING)
        for (role, command), standing in zip(script.moves, script.standings, strict=True):
            if not standing.awaited:
                break
            async with asyncio.timeout(_PATIENCE):
                if role in seats:
                    await seats[role].give(game, wires[role], command)
                else:
                    await wires[role].act(role, command)
                for wire in wires.values():
                    await wire.reach(wires[role].seq)
                await _rest(seats)
            for seat in seats.values():
                seat.count(occasion(seat.role, standing))
                await seat.player.check(seat.role)
    return {"browser": seats[first], "terminal": seats[second]}


async def _rest(seats):
    await asyncio.gather(*(seat.player.rest() for seat in seats.values()))


async def _seated(server, script):
    host = await server.open_table(script.game, seed=script.seed)
    guests = [await server.guest(host.invite, role.title()) for role in script.roles[1:]]
    wires = dict(zip(script.roles, [host, *guests], strict=True))
    for role, wire in wires.items():
        await wire.ok("claim", roles=[role])
    await host.ok("start")
    for wire in guests:
        await wire.reach(host.seq)
    return wires
