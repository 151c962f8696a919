"""A live table: its lobby, its game and its ending."""

from contextlib import ExitStack
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.containers import Vertical

from quietus_client.sdk.client import Client
from quietus_client.sdk.notices import Connected, Notice, Signal, Snapshot, Update
from quietus_client.table import wording
from quietus_client.table.standing import FORK, mark, standing
from quietus_client.table.status import StatusKeeper, read_status
from quietus_client.table.transcript import Event
from quietus_client.tui import seating, tasks
from quietus_client.tui.screens.game_screen import GameScreen
from quietus_client.tui.screens.table_actions import TableActions, go_home
from quietus_client.tui.screens.table_menu import TableMenu
from quietus_client.tui.styled_text import ASH, GOLD, RED, VIOLET, spaced, styled
from quietus_client.tui.table_api import Typed
from quietus_client.tui.typeahead import TypeAheadApp
from quietus_client.tui.update_queue import UpdateQueue
from quietus_client.tui.widgets import status_line
from quietus_client.tui.widgets.command_line import CommandLine
from quietus_client.tui.widgets.lobby import Lobby
from quietus_client.tui.widgets.log import Log, worded
from quietus_client.tui.widgets.panels import Key, Panel

_TICK_SECONDS = 0.5
_MARGINS = 3


class TableScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "skip"),
        Binding("colon,slash", "type(False)"),
        Binding("c", "type(True)"),
        Binding("m", "menu"),
        Binding(status_line.OFFERS_KEY, "task('ways_on')"),
        Binding("h", "task('hint')"),
        Binding("u", "task('undo')"),
        Binding("U", "task('undo_turn')"),
        Binding("g", "task('go_ahead')"),
        Binding("r", "task('rules')"),
        Binding("z", "task('review')"),
        Binding("o", "task('outcome')"),
        Binding("q", "task('leave')"),
    ]
    KEY_HELP = (
        ("m", "the table's menu: seats, bots, links, players, settings"),
        (status_line.OFFERS_KEY, "do something about what the table is waiting for"),
        ("c", "chat"),
        (":", "type a command; `help` lists them"),
        ("h", "a hint, with its reason"),
        ("u  U", "undo a command, or the whole turn"),
        ("g", "let waiting bots go ahead"),
        ("space", "skip what is being played out"),
        ("+ -", "play it out faster or slower"),
        ("l", "the whole log and chat"),
        ("z", "step through the game so far"),
        ("r", "the rules"),
        ("q", "leave; your seats are kept"),
    )

    def __init__(self, client: Client, *, replay: bool = False) -> None:
        """With `replay`, it opens on the replay."""
        super().__init__(client, client.view)
        self._replay = replay and "game" in client.view
        self.client = client
        self._table = client.table
        assert self.renderer.table.sight
        self._updates = UpdateQueue(self, client, self._shown, self._catch_up)
        self._keeper = StatusKeeper(client, self._show_people)
        self._actions = TableActions(self, client, self._updates, self._corner)
        self._controls = TableMenu(self, client)
        self._lobby = Lobby(self._controls)
        self._line = CommandLine(self.renderer.table.sight)
        self._people, self._chat = Panel(id="people"), Log(self._latest_chat, id="chat")
        self._chat.unsent = self.story.unsent
        self._listening = ExitStack()
        self._status = ""
        self._was_awaited = False
        self._moved_on = False

    async def on_mount(self) -> None:
        self._listening.enter_context(self.client.listening(self._hear))
        self._updates.add(Snapshot(self.client.seq, self.client.view))
        await self.query_one("#middle").mount(self._lobby)
        await self.query_one("#bottom").mount(Vertical(self._people, self._chat, id="company"))
        await self.mount(self._line)
        self.set_interval(_TICK_SECONDS, self._tick)
        tasks.run(self, self._updates.run)
        tasks.run(self, self._keeper.run, quietly=True)

    def on_unmount(self) -> None:
        self._listening.close()

    def status(self) -> Text:
        if self.client.connected and self._updates.in_interlude:
            return styled((" PLAYING OUT ", f"bold reverse {VIOLET}"), " space skips")
        return spaced([self._corner(), (self._remark(), ASH)])

    def _remark(self) -> str:
        if self.client.access == "spectator":
            return "watching"
        return mark(self.client.view, self._keeper.latest)

    def _corner(self) -> Text:
        if not self.client.connected:
            return styled((" CONNECTION LOST, RETRYING ", f"bold reverse {RED}"))
        keeper, width = self._keeper, self.app.size.width
        beside = len(" 10:00 left") * (keeper.seconds_left is not None)
        beside += len(f" · {remark}") if (remark := self._remark()) else 0
        room = min(width * 6 // 10, width - self._headline.text.cell_len) - beside - _MARGINS
        return status_line.corner(self.client, keeper.latest, keeper.seconds_left, room)

    def notice(self) -> Text:
        # The status is of the present, and would give away what is still being played out.
        if not self.client.connected or self._updates.in_interlude:
            return styled()
        asked = wording.prompts(self.renderer.view, self.client.roles)
        if asked and not self.client.view["table"]["paused"]:
            return spaced((each, f"bold {GOLD}") for each in asked)
        status = self._keeper.latest
        worth = standing(self.client.view, status) if self._status == "lobby" else ""
        return spaced([status_line.line(self.client, status), (worth, ASH)], " ")

    def legend(self) -> list[Key]:
        view, player = self.renderer.view, self.client.access == "player"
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
            self._people.show(seating.people(self.renderer.view, self.client))

    def record(self, seq: int, events: list[Event]) -> None:
        super().record(seq, events)
        self._chat.refresh()

    def _latest_chat(self, count: int) -> list[Text]:
        return [worded(line.event) for line in self.transcript.chat[-count:]]

    def _tick(self) -> None:
        self._updates.tick()
        self.redraw()

    def _hear(self, notice: Notice) -> None:
        if self.renderer.parent is None:
            # The screen is being taken apart, which its widgets learn before it does.
            return
        if self.client.table != self._table:
            if isinstance(notice, Snapshot) and not self._moved_on:
                self._moved_on = True
                self.app.run_worker(self._move_on())
            return
        self._keeper.hear(notice)
        match notice:
            case Update():
                self._announce_chat(notice)
                self._updates.add(notice)
            case Snapshot():
                self._updates.add(notice)
            case Signal("dismissed"):
                self.call_later(self._sent_away, notice.fields["message"])
            case Signal("ping" | "pointer"):
                self.renderer.call_later(self.renderer.show_signal, notice)
            case Signal() | Connected():
                self.call_later(self._show_people)

    async def _move_on(self) -> None:
        """An offer or a typed command has led the client to another table."""
        client, app = self.client, self.app
        # The snapshot comes just before the reply that says with what access.
        await read_status(client)
        while self in app.screen_stack:
            await app.pop_screen()
        await app.push_screen(TableScreen(client))

    def _show_people(self) -> None:
        if self.client.table == self._table:
            self._lobby.status = self._keeper.latest
            self.renderer.redraw()
            self._lobby.redraw()
            self._ring()
            self.redraw()

    def _announce_chat(self, update: Update) -> None:
        """A small screen has no place for chat but the log, where moves soon bury it."""
        for event in update.events:
            theirs = event["type"] == "chat" and event["player"] != self.client.player
            if theirs and not (self._chat.region and self.is_active):
                tasks.tell(self, worded(event).plain)
            elif event["type"] == "chat_deleted":
                self.app.clear_notifications()

    def _shown(self, notice: Snapshot | Update) -> None:
        if isinstance(notice, Update):
            moved = notice.view["waiting"] != notice.before["waiting"]
            self._was_awaited &= not moved or bool({*notice.view["waiting"]} & {*self.client.roles})
            self._was_awaited &= all(
                e["type"] not in self.renderer.INTERLUDES for e in notice.events
            )
        status, before = self.renderer.view["table"]["status"], self._status
        self._status = status
        if status != before:
            self.set_class(status == "lobby", "in-lobby")
            self._lobby.display = status == "lobby"
            self.call_after_refresh(self._refocus)
            if self._replay and not before:
                tasks.run(self, partial(self._actions.review, from_start=True))
            elif status == "over":
                self.action_task("outcome")
            elif "fork" in self.renderer.view["table"]:
                tasks.tell(self, FORK, seconds=8)
        self._show_people()

    def _refocus(self) -> None:
        if self._line.display:
            return
        if self._status == "lobby":
            self._lobby.focus_list()
        else:
            self.focus_renderer()

    def _catch_up(self) -> None:
        self._ring()
        self.redraw()

    def _ring(self) -> None:
        if not self._updates.backlog:
            status = self._keeper.latest
            awaited = bool(self.client.awaited or (status.mine and status.offer("visit")))
            if awaited and not self._was_awaited and self.preferences.bell:
                self.app.bell()
            self._was_awaited = awaited

    def _sent_away(self, why: str) -> None:
        tasks.complain(self, why)
        go_home(self)

    def on_hurried(self) -> None:
        self.action_skip()

    def on_typed(self, typed: Typed) -> None:
        tasks.run(self, partial(self._actions.carry_out, typed.line))

    def action_skip(self) -> None:
        self._updates.skip()

    def action_menu(self) -> None:
        if isinstance(self.app, TypeAheadApp):
            self.app.hold_keys()
        tasks.run(self, self._controls.open)

    def action_type(self, chat: bool) -> None:
        if not chat:
            self.action_skip()
        self._line.open(chat=chat)

    def on_command_line_closed(self) -> None:
        self._refocus()

    def on_command_line_entered(self, entered: CommandLine.Entered) -> None:
        line = f"/say {entered.line}" if entered.chat else entered.line
        tasks.run(self, partial(self._actions.carry_out, line, entered.seen))

    def action_task(self, name: str) -> None:
        tasks.run(self, getattr(self._actions, name))
