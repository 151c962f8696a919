"""Lines of text whose spots are lit, and report the mouse."""

from collections.abc import Collection

from rich.cells import cell_len
from rich.text import Text
from textual import events

from quietus_client.games.thebes import shapes
from quietus_client.games.thebes.spots import Place, places
from quietus_client.tui.widgets.sheet import Sheet


class Picture(Sheet):
    def __init__(self) -> None:
        super().__init__()
        self.places: list[Place] = []

    def draw(
        self, rows: list[Text], lit: Collection[str], touched: Collection[str], cursor: str
    ) -> None:
        """Underlining and reversing repeat what the colours say."""
        self.places = list(places(rows))
        for place in self.places:
            if place.spot == cursor:
                ground, mark = shapes.POINTED, "bold reverse not underline"
            elif place.spot in touched:
                ground, mark = shapes.TOUCHED, "bold italic"
            elif place.spot in lit:
                ground, mark = shapes.LIT, "underline"
            else:
                continue
            rows[place.line].stylize(ground, place.start, place.end)
            if place.face:
                mark += f" {shapes.CURSOR}" * (place.spot == cursor)
                rows[place.line].stylize(mark, place.start, place.end)
        self.show(rows)

    def spot_at(self, event: events.MouseEvent) -> str:
        at = event.offset
        for place in self.places:
            if place.line == at.y:
                row = self._rows[at.y].plain
                if cell_len(row[: place.start]) <= at.x < cell_len(row[: place.end]):
                    return place.spot
        return ""
