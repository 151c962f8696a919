"""What the server says that a table waits for, and the ways on that it offers this person."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NoReturn

import msgspec
from msgspec import Struct

from quietus_client.sdk.client import Client
from quietus_client.sdk.notices import Connected, Notice, Signal, Snapshot, Update
from quietus_client.table import wording
from quietus_client.table.event_text import named
from quietus_core.game import Role, View
from quietus_protocol.errors import RequestError
from quietus_protocol.links import Link

_DEBOUNCE_SECONDS = 0.05
_LEAST_RECHECK_SECONDS = 0.5
_TIMED_RECHECK_SECONDS = 15
"""A monotonic clock may stand still while its machine sleeps."""


class Offer(Struct, frozen=True):
    kind: str
    label: str
    request: dict[str, Any]
    confirm: str = ""
    among: list[str] = []
    bots: list[str] = []


class Daily(Struct, frozen=True):
    day: str
    counts: bool
    why: str = ""
    entered: bool = False
    hints: bool = False
    share: str = ""


class Status(Struct, frozen=True):
    seq: int = 0
    text: str = ""
    mine: bool = False
    away: list[str] = []
    offers: list[Offer] = []
    seconds_left: float | None = None
    recheck: float | None = None
    reusable: bool = False
    seats: dict[Role, list[Offer]] = {}
    players: dict[str, list[Offer]] = {}
    table: list[Offer] = []
    may_fork: bool = False
    may_review: bool = False
    daily: Daily | None = None

    def offer(self, kind: str) -> Offer | None:
        return next((offer for offer in self.offers if offer.kind == kind), None)

    def every_offer(self) -> Iterator[Offer]:
        for offers in (self.offers, self.table, *self.seats.values(), *self.players.values()):
            yield from offers


async def read_status(client: Client, *, menus: bool = False) -> Status:
    try:
        reply = await client.request("status", menus=menus or None)
        return _with_names(msgspec.convert(reply, Status), client.view)
    except RequestError as refusal:
        if refusal.code != "bad_request" or not client.access:
            raise
    # The server is older than this request. Typed commands still do everything there.
    return Status(client.seq, wording.status(client.view), bool(client.awaited))


def _with_names(status: Status, view: View) -> Status:
    """At the end, the status begins with a sentence of the game's own."""
    reason = view.get("outcome", {}).get("reason")
    if not reason or not status.text.startswith(reason):
        return status
    text = named(reason, view) + status.text.removeprefix(reason)
    return msgspec.structs.replace(status, text=text)


async def accept(client: Client, offer: Offer, **picked: str) -> None:
    """Does what is offered, which may lead to another table."""
    fields = offer.request | picked
    await client.request(fields.pop("type"), **fields)
    if offer.kind == "rematch":
        await follow_rematch(client)


async def follow_rematch(client: Client) -> None:
    rematch = client.view["table"]["rematch"]
    if client.access == "player":
        await client.join(table=rematch["table"])
    else:
        await client.join(Link(client.link.base, rematch["watch"]))


def changes_status(notice: Notice) -> bool:
    match notice:
        case Update():
            # The side tables that the server opens for a role it runs do not show in the view.
            served = any(info.get("served") for info in notice.view["table"]["role_info"].values())
            # Nor does an entry on a ladder, which comes after the end.
            unseen = served or "outcome" in notice.view
            return unseen or _bearing(notice.before) != _bearing(notice.view)
        case Snapshot() | Connected(True) | Signal("presence"):
            return True
    return False


def _bearing(view: View) -> list[object]:
    return [view.get(key) for key in ("table", "waiting", "prompts", "personal", "deadline")]


def _spoils_reusable(notice: Notice) -> bool:
    if not isinstance(notice, Update):
        return changes_status(notice)
    return any(notice.before.get(key) != notice.view.get(key) for key in ("table", "deadline"))


def _situation(client: Client) -> str:
    """All in the view that a reusable answer depends on, but for `table`."""
    view = client.view
    asked = [view.get("prompts", {}).get(role, {}).get("text") for role in client.roles]
    return repr([view["waiting"], view.get("personal"), asked])


class StatusKeeper:
    """Keeps `latest` current while it runs, with the seats' menus as long as there is a lobby."""

    def __init__(self, client: Client, changed: Callable[[], object]) -> None:
        self.latest = Status()
        self._client, self._changed = client, changed
        self._table = client.table
        self._read_at = 0.0
        self._due = asyncio.Event()
        self._known: dict[str, Status] = {}
        """The answers that the server called `reusable`, by situation."""

    @property
    def seconds_left(self) -> float | None:
        if (left := self.latest.seconds_left) is None or self._client.view["table"]["paused"]:
            return left
        return max(left - (time.monotonic() - self._read_at), 0)

    def hear(self, notice: Notice) -> None:
        if _spoils_reusable(notice):
            self._known = {}
        if changes_status(notice):
            self._due.set()

    async def run(self) -> NoReturn:
        client = self._client
        while True:
            self._due.clear()
            with suppress(RequestError):
                status = self._known.get(_situation(client)) or await self._ask()
                if client.table == self._table:
                    self.latest, self._read_at = status, time.monotonic()
                    self._changed()
            try:
                async with asyncio.timeout(seconds_to_recheck(self.latest)):
                    await self._due.wait()
            except TimeoutError:
                self._known = {}
            if _situation(client) not in self._known:
                await asyncio.sleep(_DEBOUNCE_SECONDS)

    async def _ask(self) -> Status:
        client, known = self._client, self._known
        status = await read_status(client, menus=client.view["table"]["status"] == "lobby")
        if status.reusable and status.seq == client.seq:
            known[_situation(client)] = status
        return status


def seconds_to_recheck(status: Status) -> float | None:
    waits = [] if status.recheck is None else [max(status.recheck, _LEAST_RECHECK_SECONDS)]
    if status.seconds_left is not None:
        waits.append(_TIMED_RECHECK_SECONDS)
    return min(waits, default=None)
