"""A live table: its lobby, its game and its ending."""

import asyncio
from collections import deque
from contextlib import ExitStack, suppress
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.containers import Vertical

from quietus_client.recording import Recording
from quietus_client.sdk.client import Client
from quietus_client.sdk.notices import Connected, Notice, Signal, Snapshot, Update
from quietus_client.tui import errands, seating
from quietus_client.tui.command_line import CommandLine
from quietus_client.tui.dialogs import Entry, Page, choose, choose_and_do
from quietus_client.tui.ink import ASH, RED, VIOLET, ink, lines
from quietus_client.tui.lobby import Lobby
from quietus_client.tui.log import Log, worded
from quietus_client.tui.panels import Key, Panel
from quietus_client.tui.review import ReviewScreen
from quietus_client.tui.rulebook import open_rulebook
from quietus_client.tui.stage import Event, Stage
from quietus_client.tui.table_menu import TableMenu
from quietus_client.tui.theatre import Theatre
from quietus_client.typed import run_line
from quietus_client.typed.travel import is_at_a_battle
from quietus_core.game import View
from quietus_protocol.errors import RequestError

_UPDATES_RECALLED = 300
_LONGEST_BACKLOG = 60


class TableScreen(Theatre):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "skip"),
        Binding("colon,slash", "type(False)"),
        Binding("c", "type(True)"),
        Binding("m", "errand('menu')"),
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
        ("c", "chat"),
        (":", "type a command; `help` lists them"),
        ("h", "a hint, with its reason"),
        ("u", "undo"),
        ("g", "let waiting bots go ahead"),
        ("space", "skip what is being played out"),
        ("+ -", "play it out faster or slower"),
        ("l", "the whole log"),
        ("z", "step through the game so far"),
        ("r", "the rules"),
        ("q", "leave; your seats are kept"),
    )

    def __init__(self, client: Client) -> None:
        super().__init__(client, client.view)
        self.client = client
        self._table = client.table
        self._controls = TableMenu(self.stage, client, self.preferences)
        self._lobby = Lobby(self._controls)
        self._line = CommandLine()
        self._people, self._chat = Panel(id="people"), Log(id="chat")
        self._backlog: deque[Snapshot | Update] = deque([Snapshot(client.seq, client.view)])
        self._arrived = asyncio.Event()
        self._recorded = 0
        self._listening = ExitStack()
        self._status = ""
        self._was_awaited = False

    async def on_mount(self) -> None:
        self._listening.enter_context(self.client.listening(self._hear))
        self._backlog[0] = Snapshot(self.client.seq, self.client.view)
        await self.query_one("#middle").mount(self._lobby)
        await self.query_one("#bottom").mount(Vertical(self._people, self._chat, id="company"))
        await self.mount(self._line)
        self.set_interval(1, self.redraw)
        errands.run(self, self._follow)

    def on_unmount(self) -> None:
        self._listening.close()

    def status(self) -> Text:
        if not self.client.connected:
            return ink((" CONNECTION LOST, RETRYING ", f"bold reverse {RED}"))
        if self._backlog and any(e["type"] in self.stage.INTERLUDES for e in self._on_stage()):
            return ink((" PLAYING OUT ", f"bold reverse {VIOLET}"), " space skips")
        watching = ink((" · watching", ASH)) if self.client.access == "spectator" else ink()
        return ink(super().status(), watching)

    def _on_stage(self) -> list[Event]:
        return self._backlog[0].events if isinstance(self._backlog[0], Update) else []

    def legend(self) -> list[Key]:
        view, player = self.stage.view, self.client.access == "player"
        playing = self._status == "playing"
        replayable = player and not is_at_a_battle(self.client)
        keys = [
            ("?", "help", True),
            ("m", "menu", True),
            ("tab", "seats/map", self._status == "lobby"),
            ("o", "outcome and rematch" if replayable else "outcome", self._status == "over"),
            ("g", "bots go", player and playing and seating.bots_are_waiting(view)),
            ("u", "undo", self.client.view.get("undo") in self.client.roles),
            ("h", "hint", playing and bool(self.client.awaited)),
            ("c", "chat", player or view["table"]["settings"]["spectator_chat"]),
            (":", "type", True),
            ("q", "leave", True),
            ("l", "log", True),
            ("r", "rules", True),
            ("z", "replay", self._status != "lobby"),
            ("+", "faster", playing),
            ("-", "slower", playing),
        ]
        return [(key, does) for key, does, offered in keys if offered]

    def redraw(self) -> None:
        super().redraw()
        self._people.show(seating.people(self.stage.view, self.client))

    def record(self, events: list[Event]) -> None:
        super().record(events)
        self._chat.add(event for event in events if event["type"] == "chat")

    def _hear(self, notice: Notice) -> None:
        if self.client.table != self._table:
            return
        match notice:
            case Update() | Snapshot():
                if isinstance(notice, Snapshot):
                    self.stage.unsettle()
                elif _bearing(notice.before) != _bearing(notice.view):
                    self.stage.unsettle(notice)
                self._backlog.append(notice)
                self._arrived.set()
            case Signal("dismissed"):
                self.call_later(self._sent_away, notice.fields["message"])
            case Signal("ping" | "pointer"):
                self.stage.call_later(self.stage.hear, notice)
            case Signal() | Connected():
                self.call_later(self._show_company)

    def _show_company(self) -> None:
        self.stage.redraw()
        self._lobby.redraw()
        self.redraw()

    async def _follow(self) -> None:
        while True:
            while self._backlog:
                if len(self._backlog) > _LONGEST_BACKLOG:
                    self.skipping.set()
                await self._take(self._backlog[0])
                self._backlog.popleft()
            self.skipping.clear()
            self._arrived.clear()
            self._catch_up()
            await self._arrived.wait()

    async def _take(self, notice: Snapshot | Update) -> None:
        if isinstance(notice, Update):
            self._announce_chat(notice)
            if "game" not in notice.before:
                self.stage.show(notice.view)
                self.record(notice.events)
            else:
                await self.perform(notice)
            self._was_awaited &= any(role in notice.view["waiting"] for role in self.client.roles)
            self._was_awaited &= all(e["type"] not in self.stage.INTERLUDES for e in notice.events)
        else:
            self.stage.show(notice.view)
            self._lay_out()
            with suppress(RequestError):
                async for update in self.client.history(
                    max(self._recorded, notice.seq - _UPDATES_RECALLED)
                ):
                    self.record(update["events"] if update["seq"] <= notice.seq else [])
        self._recorded = notice.seq
        self._lay_out()

    def _announce_chat(self, update: Update) -> None:
        """A small screen has no place for chat but the log, where moves soon bury it."""
        for event in update.events:
            theirs = event["type"] == "chat" and event["player"] != self.client.player
            if theirs and not self._chat.region:
                errands.tell(self, worded(event).plain)

    def _lay_out(self) -> None:
        status, before = self.stage.view["table"]["status"], self._status
        self._status = status
        if status != before:
            self.set_class(status == "lobby", "gathering")
            self._lobby.display = status == "lobby"
            self.call_after_refresh(self._refocus)
            if status == "over":
                self.action_errand("outcome")
        self._lobby.redraw()
        self.redraw()

    def _refocus(self) -> None:
        if self._line.display:
            return
        if self._status == "lobby":
            self._lobby.focus_list()
        else:
            self.focus_stage()

    def _catch_up(self) -> None:
        self.stage.settle()
        awaited = bool(self.client.awaited)
        if awaited and not self._was_awaited and self.preferences.bell:
            self.app.bell()
        self._was_awaited = awaited
        self.redraw()

    def _sent_away(self, why: str) -> None:
        errands.complain(self, why)
        self._go_home()

    def _go_home(self) -> None:
        self.app.call_later(self.app.screen_stack[1].pop_until_active)

    def on_stage_hurried(self) -> None:
        self.action_skip()

    def on_stage_typed(self, typed: Stage.Typed) -> None:
        errands.run(self, lambda: self._run(typed.line))

    def action_skip(self) -> None:
        if self._backlog:
            self.skipping.set()

    def action_type(self, chat: bool) -> None:
        self._line.open(chat=chat)

    def on_command_line_closed(self) -> None:
        self._refocus()

    def on_command_line_entered(self, entered: CommandLine.Entered) -> None:
        carry_out = self.client.chat if entered.chat else self._run
        errands.run(self, lambda: carry_out(entered.line))

    async def _run(self, line: str) -> None:
        if line.lower() in ("quit", "exit"):
            self.app.exit()
            return
        reply = await run_line(self.client, line, self.stage.acting_role())
        if self.client.table != self._table:
            self.app.switch_screen(TableScreen(self.client))
        if "\n" in reply:
            self.app.push_screen(Page(line, lines(reply.splitlines())))
        elif reply:
            errands.tell(self, reply)

    def action_errand(self, name: str) -> None:
        errands.run(self, getattr(self, f"_{name}"))

    async def _menu(self) -> None:
        await self._controls.open()

    async def _hint(self) -> None:
        role = self.stage.acting_role()
        seq = self.client.seq
        self.action_skip()
        move = await self.client.hint(role if role in self.client.awaited else None)
        title = ink(
            ("Hint: ", ASH),
            (f"{seating.label(self.client.view, move.role)}, {move.command}", "bold"),
        )
        entries = [Entry("Do it", True, "y"), Entry("Not now", False, "n")]
        question = lines([title, move.reason])
        wanted = await choose(self, question, entries, lambda _: self.stage.suggest(move))
        self.stage.suggest(None)
        if wanted:
            await self.client.act(move.role, move.command, at=seq)

    async def _undo(self) -> None:
        await self.client.undo(at=self.client.seq)

    async def _go_ahead(self) -> None:
        await self.client.request("go_ahead")

    async def _rules(self) -> None:
        await open_rulebook(self, self.client, self.client.view["table"]["game"])

    async def _review(self) -> None:
        recording = await Recording.fetch(self.client)
        await self.app.push_screen_wait(ReviewScreen(recording, at_end=self._status != "over"))

    async def _outcome(self) -> None:
        if self._status != "over":
            return
        player = self.client.access == "player"
        onward = ("a", "play again" if player else "follow the rematch")
        if is_at_a_battle(self.client):
            onward = ("b", "back to the campaign")
        keys = [onward, ("z", "replay"), ("q", "leave")]
        if key := await self.app.push_screen_wait(self.ending(keys)):
            ways = {"a": self._rematch, "b": self._campaign, "z": self._review, "q": self._leave}
            await ways[key]()

    async def _campaign(self) -> None:
        await self._run("/campaign")

    async def _rematch(self) -> None:
        if self.client.access != "player" and "rematch" not in self.client.view["table"]:
            raise RequestError("illegal", "The players have not called for a rematch yet.")
        await self._run("/rematch")

    async def _leave(self) -> None:
        async def go_home() -> None:
            self._go_home()

        entries: list[Entry[errands.Errand]] = [
            Entry("Quit", self.app.action_quit, "q"),
            Entry("My games", go_home, "g"),
        ]
        if is_at_a_battle(self.client):
            entries.insert(0, Entry("Back to the campaign", self._campaign, "b"))
        await choose_and_do(self, "Leave? Your seats are kept.", entries)


def _bearing(view: View) -> list[object]:
    """All that a player's choices depend on."""
    table = view["table"]
    return [view.get("game"), view["waiting"], table["seats"], table["status"], table["paused"]]
