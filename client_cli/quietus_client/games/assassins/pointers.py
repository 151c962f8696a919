"""What teammates point at: their pings, and the routes that they are considering."""

import asyncio
from typing import NamedTuple

import msgspec

from quietus_client.games.assassins.floorplan import Floorplan
from quietus_client.sdk.client import Client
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
        self.shared: View = {}
        self._pointers: dict[str, tuple[_Pointer, View]] = {}

    def hear_pointer(self, player: str, data: object, game: View) -> None:
        self._pointers.pop(player, None)
        try:
            pointer = msgspec.convert(data, _Pointer)
        except msgspec.ValidationError:
            return
        if figure := game["figures"].get(pointer.role):
            self._pointers[player] = pointer, figure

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

    async def share(self, client: Client, pointer: View) -> None:
        """Cancel this when the cursor moves on, and only the route where it rests is sent."""
        await asyncio.sleep(_SECONDS_BEFORE_SHARING)
        await client.request("signal", kind="pointer", data=pointer)
