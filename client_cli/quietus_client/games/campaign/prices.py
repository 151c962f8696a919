"""Asks for the prices that are on show, and keeps them until they may have changed."""

from quietus_client.tui.table_api import TableApi
from quietus_core.game import View


class Prices:
    def __init__(self, table: TableApi) -> None:
        self._table = table
        self._basis: list[object] = []
        self._known: dict[tuple[str, str], View] = {}

    def of(self, game: View, side: str, at: str) -> View | None:
        """What the side would pay on the hex, if the server has said."""
        return self._known.get((side, at)) if _basis(game) == self._basis else None

    async def fetch(self, game: View, side: str, at: str) -> None:
        """A cursor that rests needs one hex. Once it moves, it gets the whole map."""
        if (basis := _basis(game)) != self._basis:
            self._basis, self._known = basis, {}
        known = self._known
        if (side, at) not in known:
            answer = await self._table.ask("prices" if known else f"prices {side} {at}")
            for buyer, hexes in answer["prices"].items():
                known |= {(buyer, each): offers for each, offers in hexes.items()}


def _basis(game: View) -> list[object]:
    spending = game.get("phase") == "conquest" and game["queue"]
    return [*map(game.get, ("turn", "phase", "hexes", "teams")), spending]
