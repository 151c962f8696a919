"""The part of the screen that a game draws, and what every game's has in common."""

import asyncio
from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual.message import Message
from textual.widget import Widget

from quietus_client.sdk.client import Client
from quietus_client.sdk.notices import Signal, Update
from quietus_client.table.event_text import named, role_name
from quietus_client.table.seen import Seen, SeenTracker
from quietus_client.table.transcript import Event as Event
from quietus_client.tui import tasks
from quietus_client.tui.screens.dialogs import Entry, choose
from quietus_client.tui.styled_text import ASH, Part, styled
from quietus_core.game import Choice, Move, Role, View

_ordered_on: ContextVar[Seen | None] = ContextVar("ordered_on", default=None)
"""The position in which the running task began. Its menus may stay open while play moves on."""


class Renderer(Widget, can_focus=True):
    """Draws a view, and turns keys and clicks into commands. In a replay it has no `client`.

    The screen calls `unsettle` when an update arrives, `animate_event` for each of its events, `show`
    with the view that they lead to, and `settle` when it has caught up.
    """

    KEY_HELP: ClassVar[tuple[tuple[str, str], ...]] = ()
    """The game's keys, for the help page."""
    INTERLUDES: ClassVar[frozenset[str]] = frozenset()
    """Events after which a key that was pressed early must not count as a command."""

    class Hurried(Message):
        """The player wants to see the present."""

    @dataclass
    class Typed(Message):
        """Carry out a line as if it were typed, even one that leads to another table."""

        line: str

    def __init__(self, client: Client | None, view: View) -> None:
        super().__init__()
        self.client = client
        self.view = view
        self.choices: dict[Role, list[Choice]] = {}
        self.sight = SeenTracker(client) if client else None
        self._interlude = False
        self._fresh = asyncio.Event()
        self._one_at_a_time = asyncio.Lock()

    @property
    def game(self) -> View:
        game: View = self.view.get("game") or self.view.get("preview", {})
        return game

    @property
    def ready(self) -> bool:
        """Whether the present position is shown, with its choices."""
        return self._fresh.is_set()

    def redraw(self) -> None:
        raise NotImplementedError

    def headline(self) -> Text:
        """The state of the game, for the top line."""
        return styled()

    def aim(self) -> Text:
        """What to do next, for the second line."""
        return styled()

    def symbols(self) -> Text:
        """What the shapes on the board mean."""
        return styled()

    def story(self) -> Text:
        """The finished game in numbers."""
        return styled()

    def animate_event(self, event: Event) -> Iterator[float]:
        """Draw the event frame by frame, yielding the seconds for which each is to be seen."""
        return iter(())

    def duration(self, event: Event) -> float:
        """About the seconds that `animate_event` yields in all, by which a player's timer is extended."""
        return 0

    def recall(self, events: list[Event]) -> None:
        """Point out where these events, which led to the view that is shown, took place."""

    def show_signal(self, signal: Signal) -> None:
        """Show a teammate's ping or pointer."""

    def suggest(self, move: Move | None) -> None:
        """Point out a hint, or stop doing so."""

    def acting_role(self) -> Role | None:
        """The role for which a typed command or a hint is meant."""
        return None

    def amend(self, options: View) -> View:
        """The host's change of options, with None for any others that it makes obsolete."""
        return options

    async def consult(self, client: Client) -> None:
        """Ask whatever else the board shows of a new position. `choices` are up to date."""

    def show(self, view: View) -> None:
        self.view = view
        self.redraw()

    def on_mount(self) -> None:
        self.show(self.view)

    def unsettle(self, update: Update | None = None) -> None:
        """Call this as soon as the choices may have changed."""
        self.workers.cancel_group(self, "consult")
        self._fresh.clear()
        if update and self.sight and update.view.get("game") != update.before.get("game"):
            interlude = any(event["type"] in self.INTERLUDES for event in update.events)
            # Keys may run ahead of a player's own moves, but not of anyone else's.
            self._interlude |= interlude or not self.sight.commanding

    def settle(self) -> None:
        self._interlude = False
        if not self.ready:
            tasks.run(self, self._refresh_choices, replacing="consult")

    async def _refresh_choices(self) -> None:
        if client := self.client:
            playing = client.view["table"]["status"] == "playing" and client.access
            roles = client.roles if playing else []
            self.choices = {}
            self.choices = {role: await client.choices(role) for role in roles}
            if playing:
                await self.consult(client)
        self._fresh.set()
        self.redraw()

    def order(self, task: tasks.Task) -> None:
        """Run the task once earlier ones are done and the choices are those of the present."""

        async def in_turn() -> None:
            async with self._one_at_a_time:
                if not self.ready:
                    self.post_message(self.Hurried())
                if not self._interlude:
                    await self._fresh.wait()
                    _ordered_on.set(self.sight.shown if self.sight else None)
                    await task()

        if self.client and not self.client.connected:
            tasks.complain(self, "Not connected. Try again when the server is back.")
        elif self.client:
            tasks.run(self, in_turn)

    async def send(self, role: Role, command: str) -> None:
        """The server refuses it if play has moved on since the task's choices were shown."""
        assert self.sight
        await self.sight.act(role, command, _ordered_on.get())

    def has_command(self, verb: str) -> bool:
        commands = (choice.command for choices in self.choices.values() for choice in choices)
        return any(command.partition(" ")[0] == verb for command in commands)

    def offered(self) -> list[Entry[tuple[Role, Choice]]]:
        """Every choice of every role held, the awaited roles first."""
        roles = [role for role in self.choices if self.choices[role]]
        entries: list[Entry[tuple[Role, Choice]]] = []
        for role in sorted(roles, key=lambda role: role not in self.view["waiting"]):
            if len(roles) > 1:
                entries.append(Entry((role_name(self.view, role), f"bold {ASH}")))
            entries += [
                Entry(named(each.label, self.view), (role, each)) for each in self.choices[role]
            ]
        return entries

    async def pick_and_send(self, title: Part, entries: list[Entry[tuple[Role, Choice]]]) -> None:
        if not entries:
            tasks.tell(self, "There is nothing for you to do now.")
        elif picked := await choose(self, title, entries):
            await self.send(picked[0], picked[1].command)
