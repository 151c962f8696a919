"""A renderer's handle on its table."""

import asyncio
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial

from textual.message import Message
from textual.widget import Widget

from quietus_client.failure import Failure
from quietus_client.saving import save_here
from quietus_client.sdk.client import Client, choice_from
from quietus_client.sdk.notices import Update
from quietus_client.table.seen import Seen, SeenTracker, prompt_id
from quietus_client.tui import tasks
from quietus_client.tui.preferences import Preferences
from quietus_client.tui.screens.checklist import pick_several
from quietus_core.game import Choice, Role, View
from quietus_protocol.errors import RequestError

_positions: ContextVar[tuple[Seen, Seen] | None] = ContextVar("positions", default=None)
"""What was shown when the running task was ordered, and when it began. Play may move on since."""


class Hurried(Message):
    """The player wants to see the present."""


@dataclass
class Typed(Message):
    line: str


@dataclass(frozen=True)
class Past:
    """A position at the table that the client follows."""

    client: Client
    seq: int


class TableApi:
    """Gives a renderer its player's choices, and sends commands. A replay has no `client`."""

    def __init__(self, widget: Widget, client: Client | None) -> None:
        self.client = client
        self.choices: dict[Role, list[Choice]] = {}
        """Those of each role held. They are the present ones while `ready`."""
        self.brief = False
        """Whether `choices` may lack what is dear to work out."""
        self.needed: Callable[[], list[Role]] = lambda: self.roles
        """The roles whose `choices` are asked for. Call `catch_up` when they change."""
        self.past: Past | None = None
        """The position shown, in a replay that has a server to ask."""
        self.sight = SeenTracker(client) if client else None
        self._widget = widget
        self._kept: dict[Role, tuple[str, list[Choice]]] = {}
        self._interlude = False
        self._moved = False
        self._fresh = asyncio.Event()
        self._one_at_a_time = asyncio.Lock()

    @property
    def roles(self) -> list[Role]:
        """Those that this player holds."""
        return self.client.roles if self.client else []

    @property
    def ready(self) -> bool:
        """Whether the present position is shown, with its choices."""
        return self._fresh.is_set()

    @property
    def answers(self) -> bool:
        """Whether there is a server to `ask`. The replay of a file has none."""
        return bool(self.client or self.past)

    @property
    def sound(self) -> bool:
        """Whether the player wants the bell."""
        return Preferences.load().bell

    def play(self, role: Role, choice: Choice) -> None:
        """Give the choice's command, after letting the player vary it if it can be."""
        self.order(lambda: self._vary_and_send(role, choice))

    def order(self, task: tasks.Task) -> None:
        """Run the task once earlier ones are done and the choices are those of the present."""
        if not (self.client and (sight := self.sight)):
            return
        ordered = sight.shown

        async def in_turn() -> None:
            async with self._one_at_a_time:
                if not self.ready:
                    self._widget.post_message(Hurried())
                if not self._interlude:
                    await self._fresh.wait()
                    _positions.set((ordered, sight.shown))
                    await task()

        if self.client.connected:
            tasks.run(self._widget, in_turn)
        else:
            tasks.complain(self._widget, "Not connected. Try again when the server is back.")

    async def send(self, role: Role, command: str) -> None:
        """From inside a task. It is refused if play has moved on since the task began."""
        assert self.sight
        ordered, began = _positions.get() or (self.sight.shown, self.sight.shown)
        await self.sight.act(
            role, command, began if began.asks_the_same(ordered, role) else ordered
        )

    async def ask(self, question: str) -> View:
        """The answer to one of the game's read-only questions."""
        answer: View = (await self._read("ask", question=question))["answer"]
        return answer

    async def choices_of(self, role: Role) -> list[Choice]:
        """In the position shown. In a replay, those of any role that is not private."""
        return [choice_from(data) for data in (await self._read("choices", role=role))["choices"]]

    async def instruct(self, role: Role, order: str) -> None:
        """Give the bot that plays the role a standing order."""
        if not self.client:
            raise RequestError("bad_request", "A replay takes no orders.")
        await self.client.request("instruct", role=role, order=order)

    async def intents(self) -> dict[Role, View]:
        """What each bot means to do next. Empty in a replay, and where bots take no orders."""
        if not self.client or self.client.view["table"]["status"] != "playing":
            return {}
        try:
            intents: dict[Role, View] = (await self.client.request("intents"))["intents"]
        except RequestError as refusal:
            if refusal.code != "bad_request":
                raise
            return {}
        return intents

    def save_text(self, name: str, text: str) -> None:
        """Write a new file in the working folder, and tell the player where, or why not."""
        try:
            tasks.tell(self._widget, f"Saved as {save_here(name, text.encode())}", seconds=10)
        except Failure as failure:
            tasks.complain(self._widget, str(failure))

    async def _read(self, kind: str, **fields: str) -> View:
        if self.past:
            return await self.past.client.request(kind, seq=self.past.seq, **fields)
        if not self.client:
            raise RequestError("bad_request", "A saved game answers no questions.")
        return await self.client.request(kind, **fields)

    def type_line(self, line: str) -> None:
        """Carry out a line as if it were typed, even one that leads to another table."""
        self._widget.post_message(Typed(line))

    def has_command(self, verb: str) -> bool:
        commands = (choice.command for choices in self.choices.values() for choice in choices)
        return any(command.partition(" ")[0] == verb for command in commands)

    def unsettle(self, update: Update | None = None, *, interlude: bool = False) -> None:
        """The screen calls this as soon as the choices may have changed."""
        self._widget.workers.cancel_group(self._widget, "choices")
        self._fresh.clear()
        self._moved = True
        if update and self.sight and update.view.get("game") != update.before.get("game"):
            # Keys may run ahead of a player's own moves, but not of anyone else's.
            theirs = not self.sight.commanding and not self._still_asked(update)
            self._interlude |= interlude or theirs

    def settle(self, consult: tasks.Task, redraw: Callable[[], None]) -> None:
        """The screen calls this when it shows the present."""

        async def refresh() -> None:
            if client := self.client:
                self.choices, self._moved = {}, False
                if client.view["table"]["status"] == "playing" and client.access:
                    await self._load_choices()
                    await consult()
            await self._finish(redraw)

        self._interlude = False
        if not self.ready:
            tasks.run(self._widget, refresh, replacing="choices")

    def is_current(self, choices: list[Choice]) -> bool:
        """Whether a list that was taken from `choices` is still of the present position."""
        return not self._moved and any(choices is each for each in self.choices.values())

    def catch_up(self, redraw: Callable[[], None]) -> None:
        if self.ready and self._lacking():
            self._fresh.clear()
            tasks.run(self._widget, partial(self._finish, redraw), replacing="choices")

    async def _finish(self, redraw: Callable[[], None]) -> None:
        await self._load_choices()
        self._fresh.set()
        redraw()

    def _lacking(self) -> list[Role]:
        client = self.client
        if not (client and client.view["table"]["status"] == "playing" and client.access):
            return []
        return [role for role in self.needed() if role not in self.choices]

    async def _load_choices(self) -> None:
        while self.client and (roles := self._lacking()):
            self.choices[roles[0]] = await self._read_choices(self.client, roles[0])

    async def _read_choices(self, client: Client, role: Role) -> list[Choice]:
        """The server is not asked if the game's `choice_keys` say what it would answer."""
        view, seq = client.view, client.seq
        key = None if view["table"]["paused"] else view["game"].get("choice_keys", {}).get(role)
        if key == "":
            return []
        if (kept := self._kept.get(role)) and kept[0] == key:
            return list(kept[1])
        reply = await client.request("choices", role=role, brief=self.brief or None)
        choices = [choice_from(data) for data in reply["choices"]]
        if key and reply["seq"] == seq:
            self._kept[role] = key, list(choices)
        return choices

    def _still_asked(self, update: Update) -> bool:
        ids = (
            (prompt_id(update.before, role), prompt_id(update.view, role)) for role in self.roles
        )
        return any(before is not None and before == after for before, after in ids)

    async def _vary_and_send(self, role: Role, choice: Choice) -> None:
        if not (vary := choice.vary):
            await self.send(role, choice.command)
            return
        words: list[str] | None = list(vary.chosen)
        bounds = (vary.least, vary.most)
        while True:
            words = await pick_several(self._widget, choice.label, vary.among, words or (), bounds)
            if words is None:
                return
            unchanged = sorted(words) == sorted(vary.chosen)
            try:
                await self.send(
                    role, choice.command if unchanged else " ".join([vary.stem, *words])
                )
                return
            except RequestError as refusal:
                if refusal.code != "illegal":
                    raise
                tasks.complain(self._widget, str(refusal))
