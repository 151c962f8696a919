"""Lines of text whose named parts, or spots, report the mouse."""

from dataclasses import dataclass

from rich.text import Text
from textual import events
from textual.geometry import Offset, Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

_RIGHT_BUTTON = 3


class Sheet(Widget):
    """A spot is named by `spot` in the meta of its style, unless `spot_at` says otherwise."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Sheet { width: 1fr; height: 100%; }"

    @dataclass
    class Pointed(Message):
        spot: str

    @dataclass
    class Clicked(Message):
        spot: str
        """Empty for a click between the spots."""
        secondary: bool

    class Resized(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False
        self._rows: list[Text] = []
        self._strips: dict[int, Strip] = {}
        self._mouse: Offset | None = None

    def show(self, rows: list[Text]) -> None:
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

    def spot_at(self, event: events.MouseEvent) -> str:
        return str(event.style.meta.get("spot", ""))

    def on_resize(self) -> None:
        self.post_message(self.Resized())

    def on_mouse_move(self, event: events.MouseMove) -> None:
        moved, self._mouse = event.offset != self._mouse, event.offset
        if moved and (spot := self.spot_at(event)):
            self.post_message(self.Pointed(spot))

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Clicked(self.spot_at(event), event.button == _RIGHT_BUTTON))
