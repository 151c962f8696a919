"""What teammates point at: their pings, and the routes that they are considering."""

import asyncio
from typing import NamedTuple

import msgspec

from quietus_client.games.assassins.floorplan import Floorplan
from quietus_client.tui.table_api import TableApi
from quietus_core.game import View

_SECONDS_BEFORE_SHARING = 0.12


class Ping(NamedTuple):
    board: str
    square: str


class _Pointer(msgspec.Struct):
    role: str
    board: str
    route: list[str]


class Pointers:
    """Signals come from other people's programs, so one that makes no sense is ignored."""

    def __init__(self) -> None:
        self.pings: list[Ping] = []
        self.wanted: View = {}
        """This player's own route, which the others are told once the cursor rests on it."""
        self._shared: View = {}
        self._in_time = True
        self._pointers: dict[str, tuple[_Pointer, View]] = {}

    def hear_pointer(self, player: str, data: object, game: View) -> None:
        self._pointers.pop(player, None)
        try:
            pointer = msgspec.convert(data, _Pointer)
        except msgspec.ValidationError:
            return
        if figure := game["figures"].get(pointer.role):
            self._pointers[player] = pointer, figure

    def follow(self, before: View, game: View) -> None:
        """Every screen drops a route whose walker has moved, so it needs no withdrawing."""
        role = self._shared.get("role")
        was, now = (each["figures"].get(role, {}).get("at") for each in (before, game))
        if self._in_time and was != now:
            self._shared = {}

    def routes(self, game: View, plan: Floorplan, online: frozenset[str]) -> list[list[str]]:
        """Those whose walkers have not moved since."""
        return [
            [figure["at"], *pointer.route]
            for player, (pointer, figure) in self._pointers.items()
            if player in online
            and game["figures"].get(pointer.role) == figure
            and pointer.board == figure["board"] == plan.name
            and plan.floor.issuperset(pointer.route)
        ]

    async def share(self, table: TableApi, pointer: View) -> None:
        """Cancel this when the cursor moves on, and only the route where it rests is sent."""
        await asyncio.sleep(_SECONDS_BEFORE_SHARING)
        if pointer != self._shared and table.client and table.sight:
            # One that follows a command may reach the others after its result.
            self._shared, self._in_time = pointer, table.ready and not table.sight.commanding
            await table.client.request("signal", kind="pointer", data=pointer)
