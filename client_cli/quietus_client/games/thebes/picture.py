"""Lines of text whose spots are lit, and report the mouse."""

from collections.abc import Collection
from dataclasses import dataclass

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.geometry import Offset, Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from quietus_client.games.thebes import shapes
from quietus_client.games.thebes.spots import Place, places

_RIGHT_BUTTON = 3


class Picture(Widget):
    ALLOW_SELECT = False
    DEFAULT_CSS = "Picture { width: 1fr; height: 100%; }"

    @dataclass
    class Pointed(Message):
        spot: str

    @dataclass
    class Clicked(Message):
        spot: str
        secondary: bool

    class Resized(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False
        self.places: list[Place] = []
        self._rows: list[Text] = []
        self._strips: dict[int, Strip] = {}
        self._mouse: Offset | None = None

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
        before, self._rows = self._rows, rows
        for y in range(max(len(before), len(rows))):
            if before[y : y + 1] != rows[y : y + 1]:
                self._strips.pop(y, None)
                self.refresh(Region(0, y, self.size.width, 1))

    def render_line(self, y: int) -> Strip:
        if y not in self._strips:
            row = self._rows[y] if y < len(self._rows) else Text()
            self._strips[y] = Strip(row.render(self.app.console)).apply_style(self.rich_style)
        return self._strips[y].crop_extend(0, self.size.width, self.rich_style)

    def spot_at(self, at: Offset) -> str:
        for place in self.places:
            if place.line == at.y:
                row = self._rows[at.y].plain
                if cell_len(row[: place.start]) <= at.x < cell_len(row[: place.end]):
                    return place.spot
        return ""

    def on_resize(self) -> None:
        self.post_message(self.Resized())

    def on_mouse_move(self, event: events.MouseMove) -> None:
        moved, self._mouse = event.offset != self._mouse, event.offset
        if moved and (name := self.spot_at(event.offset)):
            self.post_message(self.Pointed(name))

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Clicked(self.spot_at(event.offset), event.button == _RIGHT_BUTTON))
