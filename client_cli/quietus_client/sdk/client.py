"""The SDK's client."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NoReturn, Self

import msgspec

from quietus_client.default_game import DEFAULT_GAME
from quietus_client.sdk.connection import Connection
from quietus_client.sdk.notices import Notice
from quietus_core.game import Choice, Move, Role, Vary, View
from quietus_protocol.errors import RequestError
from quietus_protocol.links import Link

_TABLELESS = frozenset(
    {"hello", "games", "rules", "tables", "record", "ladder", "create", "again", "join", "erase"}
)


@dataclass(frozen=True)
class Created:
    table: str
    invite: Link
    watch: Link


class Client:
    """A player or spectator on one server. Use it with `async with`.

    It keeps `view` current, reconnects with backoff, and repeats a request until it is answered,
    so a method either takes effect once or raises `RequestError`. Entering raises
    `ConnectionError` if no server answers; so does any later call once the server has been away
    for `patience` seconds, which by default is never. Views are never changed in place.

    `key` is the club's, for a server on which only members open tables; a link may carry it too.
    """

    def __init__(
        self,
        link: str | Link,
        name: str,
        *,
        token: str | None = None,
        bot: bool = False,
        patience: float | None = None,
        key: str | None = None,
    ) -> None:
        self.link = Link.parse(link) if isinstance(link, str) else link
        self._patience = patience
        self._listeners: list[Callable[[Notice], None]] = []
        hello = {"name": name, "bot": bot, "token": self.link.token or token or ""}
        if key := key or self.link.key:
            hello["key"] = key
        self._connection = Connection(self.link, hello, self._notify)
        self._follower = self._connection.follower

    async def __aenter__(self) -> Self:
        self._running = asyncio.create_task(self._connection.run(self._patience))
        try:
            await self._connection.until(lambda: self._connection.player)
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *exception: object) -> None:
        self._running.cancel()
        await asyncio.wait([self._running])

    @property
    def player(self) -> str:
        return self._connection.player

    @property
    def token(self) -> str:
        """Keep this to be the same player later."""
        return self._connection.token

    @property
    def key(self) -> str:
        return str(self._connection.hello.get("key", ""))

    @property
    def may_create(self) -> bool:
        """False if opening a table takes a key that this client lacks."""
        return bool(self._connection.welcome.get("may_create", True))

    @property
    def public_tables(self) -> bool:
        return bool(self._connection.welcome.get("public_tables", True))

    @property
    def warning(self) -> str:
        """What the server has to say against the token, if anything."""
        return str(self._connection.welcome.get("warning", ""))

    @property
    def connected(self) -> bool:
        return self._connection.up

    @property
    def table(self) -> str:
        return self._follower.table

    @property
    def access(self) -> str:
        """`player` or `spectator`, or empty when no table is followed."""
        return self._follower.access

    @property
    def view(self) -> View:
        return self._follower.view

    @property
    def seq(self) -> int:
        return self._follower.seq

    @property
    def invite(self) -> Link | None:
        return Link(self.link.base, self._follower.invite) if self._follower.invite else None

    @property
    def watch(self) -> Link:
        return Link(self.link.base, self._follower.watch)

    @property
    def online(self) -> frozenset[str]:
        return self._follower.online

    @property
    def spectators(self) -> int:
        return self._follower.spectators

    @property
    def roles(self) -> list[Role]:
        """The roles that this player holds, in table order."""
        if self.access != "player":
            return []
        table = self.view["table"]
        return [role for role in table["roles"] if table["seats"].get(role) == self.player]

    @property
    def awaited(self) -> list[Role]:
        """Those of this player's roles that the game waits for."""
        return [role for role in self.roles if role in self.view["waiting"]]

    @contextmanager
    def listening(self, listener: Callable[[Notice], None]) -> Iterator[None]:
        """Call `listener` with each notice during the block, as it happens. It must not block."""
        self._listeners.append(listener)
        try:
            yield
        finally:
            self._listeners.remove(listener)

    async def until(self, condition: Callable[[View], object]) -> View:
        """The view, once it meets the condition. Raises `RequestError` if we are sent away."""
        follower = self._follower
        await self._connection.until(lambda: condition(self.view) or follower.dismissal)
        if follower.dismissal and not condition(self.view):
            raise RequestError("forbidden", follower.dismissal)
        return self.view

    async def ended(self) -> NoReturn:
        """Waits until the client has stopped reconnecting, as after a ban, and raises why."""
        while True:
            await self._connection.until(lambda: False)

    async def use_key(self, key: str) -> bool:
        """Give the server this key from now on. Returns `may_create`."""
        hello = self._connection.hello | {"key": key}
        self._connection.welcome = await self.request("hello", token=self.token, **hello)
        self._connection.hello = hello
        return self.may_create

    async def request(self, kind: str, /, **fields: Any) -> dict[str, Any]:
        """Send any request of the protocol. When it returns, `view` shows its effect.

        Pass an `id` of your own to make it take effect once across your program's restarts.
        """
        follower = self._follower
        message = {"type": kind} | {
            key: value for key, value in fields.items() if value is not None
        }
        if kind not in _TABLELESS and self.table:
            message.setdefault("table", self.table)
        reply = await self._connection.request(message)
        if "seq" in reply:
            await self._connection.until(lambda: not follower.behind or self.seq >= reply["seq"])
        return reply

    async def create(
        self,
        game: str = DEFAULT_GAME,
        options: Mapping[str, Any] | None = None,
        *,
        settings: Mapping[str, Any] | None = None,
        seed: str | None = None,
    ) -> Created:
        """Open a table. This does not join it."""
        reply = await self.request(
            "create",
            game=game,
            options=dict(options or {}),
            settings=dict(settings or {}),
            seed=seed,
        )
        base = self.link.base
        return Created(reply["table"], Link(base, reply["invite"]), Link(base, reply["watch"]))

    async def join(self, link: str | Link | None = None, *, table: str | None = None) -> View:
        """Follow the table of a link (by default the client's own), or one that knows us."""
        link = Link.parse(link) if isinstance(link, str) else link or self.link
        if table or link.table:
            await self.request("join", table=table or link.table)
        elif link.code:
            await self.request("join", code=link.code)
        else:
            raise RequestError("bad_request", "The link names no table: it needs its #CODE.")
        return self.view

    async def claim(self, *roles: Role) -> None:
        await self.request("claim", roles=roles)

    async def release(self, *roles: Role) -> None:
        await self.request("release", roles=roles)

    async def seat_bot(self, *roles: Role, bot: str | None = None) -> None:
        await self.request("seat_bot", roles=roles, bot=bot)

    async def start(self) -> None:
        await self.request("start")

    async def act(self, role: Role, command: str, *, at: int | None = None) -> None:
        """With `at`, the command is refused as `stale` if play has moved on since that `seq`."""
        await self.request("act", role=role, command=command, at=at)

    async def undo(self, *, at: int | None = None, turn: bool = False) -> None:
        """With `turn`, all the commands that the role has given in a row."""
        await self.request("undo", at=at, turn=turn or None)

    async def chat(self, text: str) -> None:
        await self.request("chat", text=text)

    async def choices(self, role: Role) -> list[Choice]:
        offered = (await self.request("choices", role=role))["choices"]
        return [choice_from(data) for data in offered]

    async def ask(self, question: str) -> View:
        answer: View = (await self.request("ask", question=question))["answer"]
        return answer

    async def hint(self, role: Role | None = None) -> Move:
        reply = await self.request("hint", role=role)
        return Move(reply["role"], reply["command"], reply["reason"])

    async def history(
        self, after: int = 0, *, private: bool = False
    ) -> AsyncIterator[dict[str, Any]]:
        """Each past update from `after + 1` on. Once the game is over they carry their `draws`.

        With `private`, they carry the overlays that lead from the public view to this player's.
        """
        fields = {"limit": 500, "private": private or None}
        while updates := (page := await self.request("history", after=after, **fields))["updates"]:
            for update in updates:
                draws = page.get("draws", {}).get(str(update["seq"]))
                yield update | {"draws": draws} if draws else update
            after = updates[-1]["seq"]
            if after >= page["seq"]:
                return

    def _notify(self, notice: Notice) -> None:
        for listener in list(self._listeners):
            listener(notice)


def choice_from(data: dict[str, Any]) -> Choice:
    vary = msgspec.convert(data.pop("vary"), Vary) if "vary" in data else None
    return Choice(data.pop("command"), data.pop("label"), data, vary)
