"""What a live table's keys and typed lines do. Each runs as a task."""

import asyncio
from collections.abc import Callable
from functools import partial

from rich.text import Text

from quietus_client.recording import Recording
from quietus_client.sdk.client import Client
from quietus_client.table import event_text
from quietus_client.table.seen import Seen
from quietus_client.table.status import read_status
from quietus_client.tui import offers, personal, tasks
from quietus_client.tui.screens.daily import wants_help
from quietus_client.tui.screens.dialogs import Entry, Page, choose, choose_and_do
from quietus_client.tui.screens.ending import Ending
from quietus_client.tui.screens.game_screen import GameScreen
from quietus_client.tui.screens.replay import ReplayScreen
from quietus_client.tui.screens.rulebook import open_rulebook
from quietus_client.tui.styled_text import ASH, lines, styled
from quietus_client.tui.update_queue import UpdateQueue
from quietus_client.typed import parse, run_line
from quietus_client.typed.navigation import way_back


def go_home(screen: GameScreen) -> None:
    screen.app.call_later(screen.app.screen_stack[1].pop_until_active)


class TableActions:
    def __init__(
        self, screen: GameScreen, client: Client, updates: UpdateQueue, live: Callable[[], Text]
    ) -> None:
        """`live` is the status that a replay keeps in sight."""
        assert screen.renderer.table.sight
        self._screen, self._renderer, self._sight = (
            screen,
            screen.renderer,
            screen.renderer.table.sight,
        )
        self.client, self._updates, self._live = client, updates, live
        self._one_line_at_a_time = asyncio.Lock()

    async def carry_out(self, line: str, seen: Seen | None = None) -> None:
        client = self.client
        typed = parse(line, client.view["table"]["roles"], client.roles)
        the_games = not line.startswith("/") and self._renderer.table.has_command(
            line.split()[0].casefold()
        )
        verb = "" if the_games else typed.verb
        if line.lower() in ("quit", "exit"):
            self._screen.app.exit()
        elif verb == "say":
            await self._say(typed.rest)
        elif verb == "log":
            self._screen.action_log(typed.rest.casefold())
        elif verb in ("replay", "review") and not typed.rest:
            await self.review()
        elif verb == "erase myself":
            await personal.erase(self._screen, client)
        else:
            if not client.connected:
                tasks.tell(self._screen, "That line goes when the connection is back.")
            async with self._one_line_at_a_time:
                reply = await run_line(
                    client, line, self._renderer.acting_role(), self._sight, seen
                )
            if "\n" in reply:
                await self._screen.app.push_screen_wait(Page(line, lines(reply.splitlines())))
            elif reply:
                tasks.tell(self._screen, reply)

    async def _say(self, text: str) -> None:
        self._screen.story.unsent.append(text)
        self._screen.record(0, [])
        try:
            await self._updates.reached((await self.client.request("chat", text=text))["seq"])
        finally:
            self._screen.story.unsent.remove(text)
            self._screen.record(0, [])

    async def ways_on(self) -> None:
        status = await read_status(self.client)
        if entries := offers.entries(self._screen, self.client, status.offers):
            await choose_and_do(self._screen, status.text, entries)
        else:
            tasks.tell(self._screen, status.text)

    async def hint(self) -> None:
        client, role = self.client, self._renderer.acting_role()
        if client.awaited and not await wants_help(self._screen, client, "Take the hint"):
            return
        seen = Seen(client.seq, client.view)
        self._updates.skip()
        move = await client.hint(role if role in client.awaited else None)
        advice, reason = await event_text.hint(client, move)
        question = lines([styled(("Hint: ", ASH), (advice, "bold")), reason])
        entries = [Entry("Do it", True, "y"), Entry("Not now", False, "n")]
        wanted = await choose(
            self._screen, question, entries, lambda _: self._renderer.suggest(move)
        )
        self._renderer.suggest(None)
        if wanted:
            await self._sight.act(move.role, move.command, seen)

    async def undo(self) -> None:
        await self._sight.undo()

    async def undo_turn(self) -> None:
        await self._sight.undo(turn=True)

    async def go_ahead(self) -> None:
        await self.client.request("go_ahead")

    async def rules(self) -> None:
        await open_rulebook(self._screen, self.client, self.client.view["table"]["game"])

    async def review(self, *, from_start: bool = False) -> None:
        recording = await Recording.fetch(self.client, private=True)
        if self._renderer.view["table"]["status"] == "over":
            await self._screen.app.push_screen_wait(ReplayScreen(recording, self.client))
        else:
            await self._screen.app.push_screen_wait(
                ReplayScreen(recording, self.client, at_end=not from_start, live=self._live)
            )

    async def outcome(self) -> None:
        if self._renderer.view["table"]["status"] == "over":
            await Ending(self._screen, self.client, self.review, self.leave).show()

    async def leave(self) -> None:
        async def to_my_games() -> None:
            go_home(self._screen)

        entries: list[Entry[tasks.Task]] = [
            Entry("Quit", self._screen.app.action_quit, "q"),
            Entry("My games", to_my_games, "g"),
        ]
        if back := way_back(self.client):
            entries.insert(
                0, Entry(f"Back to {back.place}", partial(self.carry_out, f"/{back.command}"), "b")
            )
        unsent = " What is marked Sending has not been sent." if self._screen.story.unsent else ""
        await choose_and_do(self._screen, f"Leave? Your seats are kept.{unsent}", entries)
