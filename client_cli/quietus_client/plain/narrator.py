"""Tells what happens at the table that a client follows, in order."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NoReturn

from quietus_client import wording
from quietus_client.drawing import draw_table
from quietus_client.naming import free_roles
from quietus_client.plain.console import Console
from quietus_client.sdk.client import Client
from quietus_client.sdk.notices import Connected, Notice, Signal, Snapshot, Update
from quietus_client.text import safe
from quietus_core.game import View
from quietus_protocol.courtesy import awaited, bots_may_move
from quietus_protocol.errors import RequestError

_UPDATES_RECALLED = 3


def tell_events(events: Iterable[dict[str, Any]]) -> str:
    """A line for each. Chat is marked and cannot be padded, so it never passes for an event."""
    return "\n".join(
        ("[chat] " if event["type"] == "chat" else "") + " ".join(safe(event["text"]).split())
        for event in events
        if event["text"]
    )


class Narrator:
    def __init__(self, client: Client, console: Console, rested: Callable[[], None]) -> None:
        """`rested` is called whenever all has been told."""
        self.notices: asyncio.Queue[Notice] = asyncio.Queue()
        self.draws_board = True
        self._client, self._console, self._rested = client, console, rested
        self._table, self._seq = "", 0
        self._drawn: tuple[object, object] = (None, None)
        self._status = ""
        self._advised: set[str] = set()

    async def run(self) -> NoReturn:
        while True:
            await self._tell(await self.notices.get())
            if self.notices.empty():
                self._rested()
            self.notices.task_done()

    def draw(self, view: View) -> None:
        self._drawn = _position(view), view["waiting"]
        self._console.say(draw_table(view))

    async def _tell(self, notice: Notice) -> None:
        say, client = self._console.say, self._client
        match notice:
            case Snapshot():
                await self._catch_up(notice)
                self._take_stock(notice.view)
            case Update():
                self._seq = notice.seq
                say(tell_events(notice.events))
                if any(event["type"] == "invited" for event in notice.events):
                    say("Type mission to go there.")
                if self._mine(notice.view) and not self._mine(notice.before):
                    self._console.ring()
                self._take_stock(notice.view)
            case Connected(up):
                say("The connection is back." if up else "The connection is lost. Trying again…")
            case Signal("ping", fields):
                name = client.view["table"]["players"].get(fields["player"], {}).get("name")
                place = (str(fields["data"].get(key, ""))[:20] for key in ("board", "square"))
                say(safe(f"[ping] {name or 'Someone'} points at {' '.join(place).strip()}."))

    async def _catch_up(self, snapshot: Snapshot) -> None:
        table, say = snapshot.view["table"], self._console.say
        if table["id"] != self._table:
            self._table, self._seq = table["id"], max(0, snapshot.seq - _UPDATES_RECALLED)
            self._drawn, self._status = (None, None), ""
            title = f" ({table['settings']['title']})" if table["settings"]["title"] else ""
            say(safe(f"You are at a table of {table['game']}{title}. Type help for the commands."))
        if self._seq < snapshot.seq and self._client.table == self._table:
            with suppress(RequestError):
                async for update in self._client.history(self._seq):
                    if update["seq"] <= snapshot.seq:
                        say(tell_events(update["events"]))
        self._seq = snapshot.seq

    def _take_stock(self, view: View) -> None:
        """The board is shown to someone who must decide, and to a spectator as the turn passes."""
        position, waiting = self._drawn
        passed = not self._client.roles and view["waiting"] != waiting
        due = position is None or self._mine(view) or passed or not view["waiting"]
        if self.draws_board and due and _position(view) != position:
            self.draw(view)
        if (status := wording.status(view)) != self._status and not _server_bots_move(view):
            self._status = status
            self._console.say(safe(status))
        if (advice := self._advice(view)) and advice not in self._advised:
            self._advised.add(advice)
            self._console.say(advice)

    def _advice(self, view: View) -> str:
        """What a newcomer would not guess. Each is said once."""
        client, table = self._client, view["table"]
        if client.access != "player" or table["paused"]:
            return ""
        if table["status"] == "lobby" and free_roles(view):
            return "Type claim ROLE to take a role, or bot to seat bots on all that are free."
        if table["status"] == "lobby" and table["host"] == client.player:
            return "Type start once every role is taken."
        if self._mine(view) and awaited(view, bots=True) and not bots_may_move(view):
            return "The bots let you go first, unless you type go ahead."
        return "Type choices to see what you can do." if self._mine(view) else ""

    def _mine(self, view: View) -> bool:
        return any(role in self._client.roles for role in view["waiting"])


def _server_bots_move(view: View) -> bool:
    """They are about to, so it is not worth saying that they are awaited."""
    seats = [view["table"]["seats"].get(role, "") for role in view["waiting"]]
    return bots_may_move(view) and all(seat.startswith("bot:") for seat in seats)


def _position(view: View) -> object:
    return view.get("game") or view.get("preview")
