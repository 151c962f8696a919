"""What a live table's keys and typed lines do. Each runs as an errand."""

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
from quietus_client.tui.screens.dialogs import Entry, Page, choose, choose_and_do
from quietus_client.tui.screens.game_screen import Theatre
from quietus_client.tui.screens.replay import ReviewScreen
from quietus_client.tui.screens.rulebook import open_rulebook
from quietus_client.tui.styled_text import ASH, ink, lines
from quietus_client.tui.update_queue import Feed
from quietus_client.typed import parse, run_line
from quietus_client.typed.navigation import is_at_a_battle


def go_home(theatre: Theatre) -> None:
    theatre.app.call_later(theatre.app.screen_stack[1].pop_until_active)


class TableActions:
    def __init__(
        self, theatre: Theatre, client: Client, feed: Feed, live: Callable[[], Text]
    ) -> None:
        """`live` is the status that a replay keeps in sight."""
        assert theatre.stage.sight
        self._theatre, self._stage, self._sight = theatre, theatre.stage, theatre.stage.sight
        self.client, self._feed, self._live = client, feed, live
        self._one_line_at_a_time = asyncio.Lock()

    async def carry_out(self, line: str, seen: Seen | None = None) -> None:
        client = self.client
        typed = parse(line, client.view["table"]["roles"], client.roles)
        the_games = not line.startswith("/") and self._stage.has_command(line.split()[0].casefold())
        verb = "" if the_games else typed.verb
        if line.lower() in ("quit", "exit"):
            self._theatre.app.exit()
        elif verb == "say":
            await self._say(typed.rest)
        elif verb == "log":
            self._theatre.action_log(typed.rest.casefold())
        elif verb == "erase myself":
            await personal.erase(self._theatre, client)
        else:
            if not client.connected:
                tasks.tell(self._theatre, "That line goes when the connection is back.")
            async with self._one_line_at_a_time:
                reply = await run_line(client, line, self._stage.acting_role(), self._sight, seen)
            if "\n" in reply:
                await self._theatre.app.push_screen_wait(Page(line, lines(reply.splitlines())))
            elif reply:
                tasks.tell(self._theatre, reply)

    async def _say(self, text: str) -> None:
        self._theatre.story.unsent.append(text)
        self._theatre.record(0, [])
        try:
            await self._feed.reached((await self.client.request("chat", text=text))["seq"])
        finally:
            self._theatre.story.unsent.remove(text)
            self._theatre.record(0, [])

    async def ways_on(self) -> None:
        status = await read_status(self.client)
        if entries := offers.entries(self._theatre, self.client, status.offers):
            await choose_and_do(self._theatre, status.text, entries)
        else:
            tasks.tell(self._theatre, status.text)

    async def hint(self) -> None:
        client, role = self.client, self._stage.acting_role()
        seen = Seen(client.seq, client.view)
        self._feed.skip()
        move = await client.hint(role if role in client.awaited else None)
        advice, reason = await event_text.hint(client, move)
        question = lines([ink(("Hint: ", ASH), (advice, "bold")), reason])
        entries = [Entry("Do it", True, "y"), Entry("Not now", False, "n")]
        wanted = await choose(self._theatre, question, entries, lambda _: self._stage.suggest(move))
        self._stage.suggest(None)
        if wanted:
            await self._sight.act(move.role, move.command, seen)

    async def undo(self) -> None:
        await self._sight.undo()

    async def go_ahead(self) -> None:
        await self.client.request("go_ahead")

    async def rules(self) -> None:
        await open_rulebook(self._theatre, self.client, self.client.view["table"]["game"])

    async def review(self) -> None:
        recording = await Recording.fetch(self.client)
        if self._stage.view["table"]["status"] == "over":
            await self._theatre.app.push_screen_wait(ReviewScreen(recording))
        else:
            await self._theatre.app.push_screen_wait(
                ReviewScreen(recording, at_end=True, live=self._live)
            )

    async def outcome(self) -> None:
        if self._stage.view["table"]["status"] != "over":
            return
        offered = (await read_status(self.client)).offers
        onward = "b" if is_at_a_battle(self.client) else "a"
        otherwise = "back to the campaign" if onward == "b" else "follow a rematch"
        keys = [
            (onward, offered[0].label if offered else otherwise),
            ("z", "replay"),
            ("q", "leave"),
        ]
        if key := await self._theatre.app.push_screen_wait(self._theatre.ending(keys)):
            await {onward: self._go_on, "z": self.review, "q": self.leave}[key]()

    async def _go_on(self) -> None:
        """The way on from an ending may have opened while it was on the screen."""
        if offered := (await read_status(self.client)).offers:
            await offers.take_up(self._theatre, self.client, offered[0])
        elif is_at_a_battle(self.client):
            await self.carry_out("/campaign")
        else:
            tasks.tell(self._theatre, "Nobody has called for a rematch yet.")

    async def leave(self) -> None:
        async def to_my_games() -> None:
            go_home(self._theatre)

        entries: list[Entry[tasks.Errand]] = [
            Entry("Quit", self._theatre.app.action_quit, "q"),
            Entry("My games", to_my_games, "g"),
        ]
        if is_at_a_battle(self.client):
            entries.insert(
                0, Entry("Back to the campaign", partial(self.carry_out, "/campaign"), "b")
            )
        unsent = " What is marked Sending has not been sent." if self._theatre.story.unsent else ""
        await choose_and_do(self._theatre, f"Leave? Your seats are kept.{unsent}", entries)
