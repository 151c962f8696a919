"""Tells what happens at the table that a client follows, in order."""

import asyncio
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NoReturn

from quietus_client.concurrency import first
from quietus_client.games.registry import hooks_of
from quietus_client.plain.console import Console
from quietus_client.plain.waiting import server_bots_move
from quietus_client.sdk.client import Client
from quietus_client.sdk.notices import Connected, Notice, Signal, Snapshot, Update
from quietus_client.table import event_text, wording
from quietus_client.table.drawing import draw_table
from quietus_client.table.seen import Seen, SeenTracker, prompt_id
from quietus_client.table.standing import standing
from quietus_client.table.status import Status, changes_status, read_status, seconds_to_recheck
from quietus_client.table.transcript import REVISED
from quietus_client.text import safe
from quietus_client.typed.choices import list_choices
from quietus_client.typed.offers import list_status
from quietus_core.game import Role, View
from quietus_protocol.errors import RequestError

_UPDATES_RECALLED = 3
_READING_SECONDS = 2


def tell_events(events: Iterable[dict[str, Any]], view: View) -> str:
    """A line for each. Chat is marked and cannot be padded, so it never passes for an event."""
    return "\n".join(
        ("[chat] " if event["type"] == "chat" else "")
        + " ".join(safe(event_text.told(event, view)).split())
        for event in events
        if event["text"]
    )


class Narrator:
    def __init__(self, client: Client, console: Console, rested: Callable[[], None]) -> None:
        """`rested` is called whenever all has been told."""
        self.notices: asyncio.Queue[Notice] = asyncio.Queue()
        self.draws_board = True
        self.carrying_out = False
        """Whether what is told now follows from a line that the person typed."""
        self._client, self._console, self._rested = client, console, rested
        self._table, self._seq = "", 0
        self._drawn: tuple[object, object] = (None, None)
        self.sight = SeenTracker(client)
        self._status, self._said = Status(), list[str]()
        self._status_due = False
        self._advised: set[str] = set()
        self._asked: dict[Role, str] = {}
        """The id of the prompt that each role was last read."""
        self._overtaken: tuple[float, Seen] | None = None
        """When a prompt that had not been answered here closed, and the position that held it."""

    async def run(self) -> NoReturn:
        while True:
            try:
                async with asyncio.timeout(seconds_to_recheck(self._status)):
                    notice = await self.notices.get()
            except TimeoutError:
                await self._recheck()
                continue
            self._status_due |= changes_status(notice)
            await self._tell(notice)
            await self._rest()
            self.notices.task_done()

    def seen_when_typed(self) -> Seen:
        """A line that comes just after a prompt has closed was meant for that prompt."""
        overtaken, self._overtaken = self._overtaken, None
        if overtaken and time.monotonic() - overtaken[0] < _READING_SECONDS:
            return overtaken[1]
        return self.sight.shown

    def draw(self, view: View, *, secrets: bool = False) -> None:
        self._drawn = _position(view), view["waiting"]
        self._console.say(draw_table(view, secrets=secrets))

    async def _tell(self, notice: Notice) -> None:
        say, client = self._console.say, self._client
        match notice:
            case Snapshot():
                await self._catch_up(notice)
                self._take_stock(notice.view)
            case Update():
                self._seq = notice.seq
                say(tell_events(notice.events, notice.view))
                self._note_closed_prompts(notice)
                self.sight.shown = Seen(notice.seq, notice.view)
                if advice := set(map(hooks_of(notice.view).advice, notice.events)) - {""}:
                    say(" ".join(sorted(advice)))
                elif any(event_text.is_secret(event, notice.view) for event in notice.events):
                    self._advise("To read what is left out, type log secrets.")
                if self._mine(notice.view) and not self._mine(notice.before):
                    self._console.ring()
                self._take_stock(notice.view)
            case Connected(up):
                say("The connection is back." if up else "The connection is lost. Trying again…")
            case Signal("ping", fields):
                name = client.view["table"]["players"].get(fields["player"], {}).get("name")
                place = (str(fields["data"].get(key, ""))[:20] for key in ("board", "square"))
                say(safe(f"[ping] {name or 'Someone'} points at {' '.join(place).strip()}."))

    def _note_closed_prompts(self, update: Update) -> None:
        for role, asked in list(self._asked.items()):
            if prompt_id(update.view, role) != asked:
                del self._asked[role]
                if not self.carrying_out:
                    self._overtaken = time.monotonic(), self.sight.shown
                    self._console.say(safe(f"The question to {role} has closed."))

    async def _read_prompts(self) -> None:
        """Each new one with its answers, even if it is worded as the last was."""
        client = self._client
        for role in client.awaited if client.connected and client.access else ():
            view = client.view
            if (asked := prompt_id(view, role)) is None or asked == self._asked.get(role):
                continue
            with suppress(RequestError):
                offered = await first(client.choices(role), self._disconnection())
                if offered is None or client.seq > self._seq:
                    return
                self._asked[role] = asked
                answers = list_choices(view["table"]["game"], offered, in_full=False)
                answers = [event_text.named(answer, view) for answer in answers]
                self._console.say("\n".join(map(safe, [*wording.prompts(view, [role]), *answers])))

    async def _catch_up(self, snapshot: Snapshot) -> None:
        table, say = snapshot.view["table"], self._console.say
        if table["id"] != self._table:
            self._table, self._seq = table["id"], max(0, snapshot.seq - _UPDATES_RECALLED)
            self._drawn, self._said = (None, None), []
            self._advised.discard(safe(standing(snapshot.view, self._status)))
            title = f" ({table['settings']['title']})" if table["settings"]["title"] else ""
            say(safe(f"You are at a table of {table['game']}{title}. Type help for the commands."))
        elif snapshot.revised:
            self._seq, self._drawn = max(0, snapshot.seq - _UPDATES_RECALLED), (None, None)
            say(f"{REVISED} It ends with:")
        if self._seq < snapshot.seq and self._client.table == self._table:
            with suppress(RequestError):
                async for update in self._client.history(self._seq):
                    if update["seq"] <= snapshot.seq:
                        say(tell_events(update["events"], snapshot.view))
        self._seq, self._asked, self._overtaken = snapshot.seq, {}, None
        self.sight.start_afresh(Seen(snapshot.seq, snapshot.view))

    def _take_stock(self, view: View) -> None:
        """The board is shown to someone who must decide, and to a spectator as the turn passes."""
        position, waiting = self._drawn
        passed = not self._client.roles and view["waiting"] != waiting
        due = position is None or self._mine(view) or passed or view["table"]["status"] != "playing"
        if self.draws_board and due and _position(view) != position:
            self.draw(view)

    async def _rest(self) -> None:
        """Once the story has reached the present, says what the table waits for."""
        if self.notices.empty() and self._status_due and (status := await self._ask()):
            self._say_status(status)
        if self.notices.empty():
            await self._read_prompts()
        if self.notices.empty():
            self._rested()

    async def _recheck(self) -> None:
        """A sentence that counts down is not read out again until an offer opens."""
        offered = [offer.label for offer in self._status.offers]
        if (status := await self._ask()) and [each.label for each in status.offers] != offered:
            self._say_status(status)
            self._rested()

    async def _ask(self) -> Status | None:
        """None, and still due, if the answer would come late or be of another position."""
        client, self._status_due = self._client, True
        if not (client.access and client.connected) or server_bots_move(client):
            return None
        with suppress(RequestError):
            status = await first(read_status(client), self._disconnection())
            if status and status.seq <= self._seq and client.table == self._table:
                self._status, self._status_due = status, False
                return status
        return None

    async def _disconnection(self) -> None:
        await self._client.until(lambda _: not self._client.connected)

    def _say_status(self, status: Status) -> None:
        client = self._client
        if (lines := list_status(client, status, timer=False)) != self._said:
            self._said = lines
            self._console.say("\n".join(map(safe, list_status(client, status))))
            if "outcome" not in client.view:
                self._advise(safe(standing(client.view, status)))
            asked = wording.prompts(client.view, client.awaited)
            if client.awaited and not asked and not client.view["table"]["paused"]:
                self._advise("Type choices to see what you can do.")

    def _advise(self, advice: str) -> None:
        """What a newcomer would not guess is said once."""
        if advice not in self._advised:
            self._advised.add(advice)
            self._console.say(advice)

    def _mine(self, view: View) -> bool:
        return any(role in self._client.roles for role in view["waiting"])


def _position(view: View) -> object:
    return view.get("game") or view.get("preview")
