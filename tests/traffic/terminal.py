"""A player at the real terminal UI."""

import asyncio

from quietus_client import Client
from quietus_client.tui.app import PlayApp
from quietus_client.tui.preferences import Preferences
from quietus_core.game import Move
from tests.client.thebes.test_screen import aim
from tests.client.tui.test_whole_game import SINGLE_KEYS, walk_cursor
from tests.support.terminal import piloted

_LONGER_THAN_ANY_DEBOUNCE = 0.15


class TerminalPlayer:
    def __init__(self, screen, wire, tap):
        self._screen, self._wire, self._tap = screen, wire, tap

    @classmethod
    async def sit(cls, stack, tap, wire):
        Preferences(speed="instant").save()
        client = await stack.enter_async_context(Client(tap.url, "Player", token=wire.token))
        await client.join(table=wire.table)
        screen = await stack.enter_async_context(piloted(PlayApp(client), client))
        await screen.until(lambda: hasattr(screen.app.screen, "renderer"))
        return cls(screen, wire, tap)

    async def rest(self):
        """The screen's timers share this loop, so however busy it is, they fire before ours."""
        screen, tap, sent = self._screen, self._tap, None
        while sent != len(tap.requests):
            await screen.until(lambda: screen.client.seq >= self._wire.seq and tap.answered)
            await screen.settled()
            sent = len(tap.requests)
            await asyncio.sleep(_LONGER_THAN_ANY_DEBOUNCE)
            await asyncio.sleep(0.01)

    async def play(self, game, role, command):
        """Whether it gave the command. If not, it has pointed at what it could."""
        return await getattr(self, f"_{game}")(role, command)

    async def _assassins(self, role, command):
        screen, (verb, *words) = self._screen, command.split()
        listed = [each.command for each in screen.renderer.offers() if each.data["kind"] != "move"]
        if verb in SINGLE_KEYS:
            screen.burst(SINGLE_KEYS[verb])
        elif verb == "move" and len(words) == 1:
            await walk_cursor(screen, words[0])
            await self.rest()
            screen.burst("enter")
        elif command in listed:
            await screen.press("a")
            await screen.until(lambda: screen.renderer.previewed, "the menu of actions")
            screen.burst(*["down"] * listed.index(command))
            await self.rest()
            screen.burst("enter")
        else:
            await screen.command(command)
        return True

    async def _campaign(self, role, command):
        await self._screen.command(command)
        return True

    async def _champions(self, role, command):
        """The cursor goes to the cards as it does for a hint."""
        screen = self._screen
        if not screen.renderer.offered.propose(command):
            return False
        with screen.app._context():
            screen.renderer.suggest(Move(role, command))
        await self.rest()
        screen.burst("enter")
        return True

    async def _thebes(self, role, command):
        await aim(self._screen, command)
        self._screen.burst("enter")
        return True
