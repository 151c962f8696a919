"""A player at the real terminal UI."""

from quietus_client import Client
from quietus_client.tui.app import PlayApp
from quietus_client.tui.preferences import Preferences
from quietus_core.game import Move
from tests.client.thebes.test_screen import aim
from tests.client.tui.test_whole_game import SINGLE_KEYS
from tests.support.terminal import piloted

_DEBOUNCED = ("forecast", "pointer")
"""The groups of tasks that wait for the cursor to rest before they send."""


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

    async def see_spectator(self):
        await self._screen.until(lambda: self._screen.client.spectators, "a spectator")

    async def rest(self):
        screen, tap, sent = self._screen, self._tap, None
        await screen.until(lambda: screen.client.seq >= self._wire.seq)
        while sent != len(tap.requests):
            sent = len(tap.requests)
            await screen.settled()
            await screen.quiet()
            await screen.until(lambda: not self._is_debouncing())
            await screen.quiet()

    def _is_debouncing(self):
        workers = self._screen.app.workers
        return any(each.group in _DEBOUNCED and not each.is_finished for each in workers)

    async def _press(self, *keys):
        for key in keys:
            await self._screen.press(key)
            await self.rest()

    async def check(self, role):
        """What it did not ask again must be what the server would say."""
        screen, wire = self._screen, self._wire
        if "outcome" in wire.view:
            return
        assert screen.app.screen._keeper.latest.text == (await wire.ok("status"))["text"]
        if (kept := screen.renderer.table.choices.get(role)) is not None:
            fresh = (await wire.ok("choices", role=role, brief=True))["choices"]
            assert [each.command for each in kept] == [each["command"] for each in fresh]
        if sight := getattr(screen.renderer, "sight", None):
            assert sight == (await wire.ok("ask", question="sight"))["answer"]
        if prices := getattr(screen.renderer, "_prices", None):
            fresh = (await wire.ok("ask", question="prices"))["answer"]["prices"]
            assert prices._known == {(side, at): fresh[side][at] for side, at in prices._known}

    async def play(self, game, role, command):
        """Whether it gave the command. If not, it has pointed at what it could."""
        return await getattr(self, f"_{game}")(role, command)

    async def _assassins(self, role, command):
        screen, (verb, *words) = self._screen, command.split()
        listed = [each.command for each in screen.renderer.offers() if each.data["kind"] != "move"]
        if verb in SINGLE_KEYS:
            screen.burst(SINGLE_KEYS[verb])
        elif verb == "move" and len(words) == 1:
            # The cursor arrives in one sweep, as it does with the mouse.
            with screen.app._context():
                screen.renderer.point(words[0])
            await self.rest()
            screen.burst("enter")
        elif command in listed:
            await self._press("a", *["down"] * listed.index(command))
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
        await aim(self._screen, command, hurried=False)
        self._screen.burst("enter")
        return True
