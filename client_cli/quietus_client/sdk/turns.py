"""Builds the `Turn` that a bot is shown from what its client knows."""

import asyncio
from collections.abc import Coroutine, Iterable
from random import Random
from typing import Any, TypeVar

from quietus_client.sdk.client import Client
from quietus_client.sdk.notices import Notice, Snapshot, Update
from quietus_core.game import Choice, Prompt, Role, Turn, View
from quietus_core.registry import find_game, game_names
from quietus_protocol.errors import RequestError

T = TypeVar("T")

_UPDATES_RECALLED = 200
_TABLES_OWN = ("table", "chat", "chat_deleted")


class Turns:
    """It must `hear` the client's notices. A turn's functions are for a thread beside the loop."""

    def __init__(self, client: Client, random: Random) -> None:
        self.prepared = False
        self._client, self._random = client, random
        self._loop = asyncio.get_running_loop()
        self._events: dict[int, list[View]] = {}
        self._since = 0
        self._options: View | None = None
        """The game's, if the server gives states to look ahead with."""

    def hear(self, notice: Notice) -> None:
        if isinstance(notice, Update):
            self._events[notice.seq] = notice.events
        elif isinstance(notice, Snapshot):
            self.prepared, self._since = False, min(self._since, notice.seq)
            self._events.clear()

    async def prepare(self) -> None:
        """Fetches what updates do not bring: at first, and after each snapshot."""
        client, self.prepared = self._client, True
        async for update in client.history(max(self._since, client.seq - _UPDATES_RECALLED)):
            self._events[update["seq"]] = update["events"]
        self._options = await self._options_to_imagine_with()

    def forget_up_to(self, seq: int) -> None:
        self._since = seq
        self._events = {later: events for later, events in self._events.items() if later > seq}

    def now(self, roles: Iterable[Role]) -> Turn:
        client, held = self._client, tuple(self._client.roles)
        heard = (self._events[seq] for seq in sorted(self._events) if seq <= client.seq)
        return Turn(
            view=client.view["game"],
            roles=tuple(roles),
            held=held,
            choices=self._choices,
            random=self._random,
            events=[each for events in heard for each in events if each["type"] not in _TABLES_OWN],
            prompts={
                role: Prompt(prompt["id"], prompt["text"], prompt.get("default", ""))
                for role, prompt in client.view.get("prompts", {}).items()
                if role in held
            },
            imagine=None if self._options is None else self._imagine,
            orders={
                role: order
                for role, order in client.view["table"].get("orders", {}).items()
                if role in held
            },
        )

    async def _options_to_imagine_with(self) -> View | None:
        name = self._client.view["table"]["game"]
        if name not in game_names() or not (info := find_game(name).info).redeal:
            return None
        try:
            reply = await self._client.request("imagine", options=True)
        except RequestError:
            return None
        options: View = reply["options"]
        return options if reply["version"] <= info.version else None

    def _choices(self, role: Role) -> list[Choice]:
        return self._from_the_thread(self._client.choices(role))

    def _imagine(self) -> Any:
        reply = self._from_the_thread(self._client.request("imagine"))
        game = find_game(self._client.view["table"]["game"])
        return game.load(self._options or {}, reply["state"], reply["version"])

    def _from_the_thread(self, request: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(request, self._loop).result()
