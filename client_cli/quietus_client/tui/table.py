"""A live table: its lobby, its game and its ending."""

import asyncio
from contextlib import ExitStack
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.containers import Vertical

from quietus_client import retelling
from quietus_client.recording import Recording
from quietus_client.sdk.client import Client
from quietus_client.sdk.notices import Connected, Notice, Signal, Snapshot, Update
from quietus_client.sight import Seen
from quietus_client.status import StatusKeeper, read_status
from quietus_client.transcript import Event
from quietus_client.tui import errands, offers, personal, seating, status_line
from quietus_client.tui.command_line import CommandLine
from quietus_client.tui.dialogs import Entry, Page, choose, choose_and_do
from quietus_client.tui.feed import Feed
from quietus_client.tui.ink import ASH, RED, VIOLET, ink, lines, spaced
from quietus_client.tui.lobby import Lobby
from quietus_client.tui.log import Log, worded
from quietus_client.tui.panels import Key, Panel
from quietus_client.tui.review import ReviewScreen
from quietus_client.tui.rulebook import open_rulebook
from quietus_client.tui.stage import Stage
from quietus_client.tui.table_menu import TableMenu
from quietus_client.tui.theatre import Theatre
from quietus_client.typed import parse, run_line
from quietus_client.typed.travel import is_at_a_battle

_TICK_SECONDS = 0.5


class TableScreen(Theatre):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "skip"),
        Binding("colon,slash", "type(False)"),
        Binding("c", "type(True)"),
        Binding("m", "errand('menu')"),
        Binding(status_line.OFFERS_KEY, "errand('offers')"),
        Binding("h", "errand('hint')"),
        Binding("u", "errand('undo')"),
        Binding("g", "errand('go_ahead')"),
        Binding("r", "errand('rules')"),
        Binding("z", "errand('review')"),
        Binding("o", "errand('outcome')"),
        Binding("q", "errand('leave')"),
    ]
    MANUAL = (
        ("m", "the table's menu: seats, bots, links, players, settings"),
        (status_line.OFFERS_KEY, "do something about what the table is waiting for"),
        ("c", "chat"),
        (":", "type a command; `help` lists them"),
        ("h", "a hint, with its reason"),
        ("u", "undo"),
        ("g", "let waiting bots go ahead"),
        ("space", "skip what is being played out"),
        ("+ -", "play it out faster or slower"),
        ("l", "the whole log and chat"),
        ("z", "step through the game so far"),
        ("r", "the rules"),
        ("q", "leave; your seats are kept"),
    )

    def __init__(self, client: Client) -> None:
        super().__init__(client, client.view)
        self.client = client
        self._table = client.table
        assert self.stage.sight
        self._sight = self.stage.sight
        self._feed = Feed(self, client, self._shown, self._catch_up)
        self._keeper = StatusKeeper(client, self._show_company)
        self._controls = TableMenu(self, client)
        self._lobby = Lobby(self._controls)
        self._line = CommandLine(self._sight)
        self._people, self._chat = Panel(id="people"), Log(self._latest_chat, id="chat")
        self._chat.unsent = self.story.unsent
        self._listening = ExitStack()
        self._one_line_at_a_time = asyncio.Lock()
        self._status = ""
        self._was_awaited = False
        self._moved_on = False

    async def on_mount(self) -> None:
        self._listening.enter_context(self.client.listening(self._hear))
        self._feed.add(Snapshot(self.client.seq, self.client.view))
        await self.query_one("#middle").mount(self._lobby)
        await self.query_one("#bottom").mount(Vertical(self._people, self._chat, id="company"))
        await self.mount(self._line)
        self.set_interval(_TICK_SECONDS, self._tick)
        errands.run(self, self._feed.run)
        errands.run(self, self._keeper.run, quietly=True)

    def on_unmount(self) -> None:
        self._listening.close()

    def status(self) -> Text:
        if self.client.connected and self._feed.in_interlude:
            return ink((" PLAYING OUT ", f"bold reverse {VIOLET}"), " space skips")
        return spaced([self._corner(), ("watching" * (self.client.access == "spectator"), ASH)])

    def _corner(self) -> Text:
        if not self.client.connected:
            return ink((" CONNECTION LOST, RETRYING ", f"bold reverse {RED}"))
        keeper, room = self._keeper, self.app.size.width * 6 // 10 - len(" 10:00 left")
        return status_line.corner(self.client, keeper.latest, keeper.seconds_left, room)

    def notice(self) -> Text:
        # The status is of the present, and would give away what is still being played out.
        if not self.client.connected or self._feed.in_interlude:
            return ink()
        return status_line.line(self.client, self._keeper.latest)

    def legend(self) -> list[Key]:
        view, player = self.stage.view, self.client.access == "player"
        playing, status = self._status == "playing", self._keeper.latest
        keys = [
            ("?", "help", True),
            ("m", "menu", True),
            ("tab", "seats/map", self._status == "lobby"),
            ("o", "outcome", self._status == "over"),
            ("g", "bots go", status.offer("go_ahead")),
            ("u", "undo", self.client.view.get("undo") in self.client.roles),
            ("h", "hint", playing and bool(self.client.awaited)),
            ("c", "chat", player or view["table"]["settings"]["spectator_chat"]),
            (":", "type", True),
            ("q", "leave", True),
            ("l", "log", True),
            ("r", "rules", True),
            ("z", "replay", self._status != "lobby"),
            (status_line.OFFERS_KEY, "ways on", status_line.offers_key(status)),
            ("+", "faster", playing),
            ("-", "slower", playing),
        ]
        return [(key, does) for key, does, offered in keys if offered]

    def redraw(self) -> None:
        if self.client.table == self._table:
            super().redraw()
            self._people.show(seating.people(self.stage.view, self.client))

    def record(self, seq: int, events: list[Event]) -> None:
        super().record(seq, events)
        self._chat.refresh()

    def _latest_chat(self, count: int) -> list[Text]:
        return [worded(line.event) for line in self.transcript.chat[-count:]]

    def _tick(self) -> None:
        self._feed.tick()
        self.redraw()

    def _hear(self, notice: Notice) -> None:
        if self.client.table != self._table:
            if isinstance(notice, Snapshot) and not self._moved_on:
                self._moved_on = True
                self.app.run_worker(self._move_on())
            return
        self._keeper.hear(notice)
        match notice:
            case Update():
                self._announce_chat(notice)
                self._feed.add(notice)
            case Snapshot():
                self._feed.add(notice)
            case Signal("dismissed"):
                self.call_later(self._sent_away, notice.fields["message"])
            case Signal("ping" | "pointer"):
                self.stage.call_later(self.stage.hear, notice)
            case Signal() | Connected():
                self.call_later(self._show_company)

    async def _move_on(self) -> None:
        """An offer or a typed command has led the client to another table."""
        client, app = self.client, self.app
        # The snapshot comes just before the reply that says with what access.
        await read_status(client)
        while self in app.screen_stack:
            await app.pop_screen()
        await app.push_screen(TableScreen(client))

    def _show_company(self) -> None:
        if self.client.table == self._table:
            self._lobby.status = self._keeper.latest
            self.stage.redraw()
            self._lobby.redraw()
            self._ring()
            self.redraw()

    def _announce_chat(self, update: Update) -> None:
        """A small screen has no place for chat but the log, where moves soon bury it."""
        for event in update.events:
            theirs = event["type"] == "chat" and event["player"] != self.client.player
            if theirs and not (self._chat.region and self.is_active):
                errands.tell(self, worded(event).plain)
            elif event["type"] == "chat_deleted":
                self.app.clear_notifications()

    def _shown(self, notice: Snapshot | Update) -> None:
        if isinstance(notice, Update):
            moved = notice.view["waiting"] != notice.before["waiting"]
            self._was_awaited &= not moved or bool({*notice.view["waiting"]} & {*self.client.roles})
            self._was_awaited &= all(e["type"] not in self.stage.INTERLUDES for e in notice.events)
        status, before = self.stage.view["table"]["status"], self._status
        self._status = status
        if status != before:
            self.set_class(status == "lobby", "gathering")
            self._lobby.display = status == "lobby"
            self.call_after_refresh(self._refocus)
            if status == "over":
                self.action_errand("outcome")
        self._show_company()

    def _refocus(self) -> None:
        if self._line.display:
            return
        if self._status == "lobby":
            self._lobby.focus_list()
        else:
            self.focus_stage()

    def _catch_up(self) -> None:
        self._ring()
        self.redraw()

    def _ring(self) -> None:
        if not self._feed.backlog:
            status = self._keeper.latest
            awaited = bool(self.client.awaited or (status.mine and status.offer("visit")))
            if awaited and not self._was_awaited and self.preferences.bell:
                self.app.bell()
            self._was_awaited = awaited

    def _sent_away(self, why: str) -> None:
        errands.complain(self, why)
        self._go_home()

    def _go_home(self) -> None:
        self.app.call_later(self.app.screen_stack[1].pop_until_active)

    def on_stage_hurried(self) -> None:
        self.action_skip()

    def on_stage_typed(self, typed: Stage.Typed) -> None:
        errands.run(self, partial(self._run, typed.line))

    def action_skip(self) -> None:
        if self._feed.backlog:
            self.skipping.set()

    def action_type(self, chat: bool) -> None:
        if not chat:
            self.action_skip()
        self._line.open(chat=chat)

    def on_command_line_closed(self) -> None:
        self._refocus()

    def on_command_line_entered(self, entered: CommandLine.Entered) -> None:
        line = f"/say {entered.line}" if entered.chat else entered.line
        errands.run(self, partial(self._run, line, entered.seen))

    async def _run(self, line: str, seen: Seen | None = None) -> None:
        client = self.client
        typed = parse(line, client.view["table"]["roles"], client.roles)
        the_games = not line.startswith("/") and self.stage.has_command(line.split()[0].casefold())
        verb = "" if the_games else typed.verb
        if line.lower() in ("quit", "exit"):
            self.app.exit()
        elif verb == "say":
            await self._say(typed.rest)
        elif verb == "log":
            self.action_log(typed.rest.casefold())
        elif verb == "erase myself":
            await personal.erase(self, client)
        else:
            if not client.connected:
                errands.tell(self, "That line goes when the connection is back.")
            async with self._one_line_at_a_time:
                reply = await run_line(client, line, self.stage.acting_role(), self._sight, seen)
            if "\n" in reply:
                await self.app.push_screen_wait(Page(line, lines(reply.splitlines())))
            elif reply:
                errands.tell(self, reply)

    async def _say(self, text: str) -> None:
        self.story.unsent.append(text)
        self.record(0, [])
        try:
            await self._feed.reached((await self.client.request("chat", text=text))["seq"])
        finally:
            self.story.unsent.remove(text)
            self.record(0, [])

    def action_errand(self, name: str) -> None:
        errands.run(self, getattr(self, f"_{name}"))

    async def _menu(self) -> None:
        await self._controls.open()

    async def _offers(self) -> None:
        status = await read_status(self.client)
        if entries := offers.entries(self, self.client, status.offers):
            await choose_and_do(self, status.text, entries)
        else:
            errands.tell(self, status.text)

    async def _hint(self) -> None:
        client, role = self.client, self.stage.acting_role()
        seen = Seen(client.seq, client.view)
        self.action_skip()
        move = await client.hint(role if role in client.awaited else None)
        advice, reason = await retelling.hint(client, move)
        question = lines([ink(("Hint: ", ASH), (advice, "bold")), reason])
        entries = [Entry("Do it", True, "y"), Entry("Not now", False, "n")]
        wanted = await choose(self, question, entries, lambda _: self.stage.suggest(move))
        self.stage.suggest(None)
        if wanted:
            await self._sight.act(move.role, move.command, seen)

    async def _undo(self) -> None:
        await self._sight.undo()

    async def _go_ahead(self) -> None:
        await self.client.request("go_ahead")

    async def _rules(self) -> None:
        await open_rulebook(self, self.client, self.client.view["table"]["game"])

    async def _review(self) -> None:
        recording = await Recording.fetch(self.client)
        if self._status == "over":
            await self.app.push_screen_wait(ReviewScreen(recording))
        else:
            await self.app.push_screen_wait(ReviewScreen(recording, at_end=True, live=self._corner))

    async def _outcome(self) -> None:
        if self._status != "over":
            return
        offered = (await read_status(self.client)).offers
        onward = "b" if is_at_a_battle(self.client) else "a"
        otherwise = "back to the campaign" if onward == "b" else "follow a rematch"
        keys = [
            (onward, offered[0].label if offered else otherwise),
            ("z", "replay"),
            ("q", "leave"),
        ]
        if key := await self.app.push_screen_wait(self.ending(keys)):
            await {onward: self._go_on, "z": self._review, "q": self._leave}[key]()

    async def _go_on(self) -> None:
        """The way on from an ending may have opened while it was on the screen."""
        if offered := (await read_status(self.client)).offers:
            await offers.take_up(self, self.client, offered[0])
        elif is_at_a_battle(self.client):
            await self._run("/campaign")
        else:
            errands.tell(self, "Nobody has called for a rematch yet.")

    async def _leave(self) -> None:
        async def go_home() -> None:
            self._go_home()

        entries: list[Entry[errands.Errand]] = [
            Entry("Quit", self.app.action_quit, "q"),
            Entry("My games", go_home, "g"),
        ]
        if is_at_a_battle(self.client):
            entries.insert(0, Entry("Back to the campaign", partial(self._run, "/campaign"), "b"))
        unsent = " What is marked Sending has not been sent." if self.story.unsent else ""
        await choose_and_do(self, f"Leave? Your seats are kept.{unsent}", entries)
