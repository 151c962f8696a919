"""Lines of text whose parts report the mouse, and ways to lay them out."""

from dataclasses import dataclass
from functools import lru_cache

from rich.console import Console
from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Offset
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from quietus_client.tui.styled_text import Part, fitted, styled

Block = list[Text]

_RIGHT_BUTTON = 3
_MEASURE = Console()


@lru_cache(maxsize=1024)
def _tag(spot: str) -> Style:
    return Style(meta={"spot": spot})


def tagged(spot: str, part: Part) -> Text:
    """Text that the mouse knows by this name."""
    text = styled(part)
    text.stylize(_tag(spot))
    return text


def wrapped(paragraphs: Block, width: int, most: int | None = None) -> Block:
    """With `most`, an ellipsis shows that lines were cut."""
    rows = [row for each in paragraphs for row in each.wrap(_MEASURE, max(width, 1))]
    if most is None or len(rows) <= most:
        return rows
    if most > 0:
        rows[most - 1].rstrip()
        rows[most - 1].truncate(width - 1)
        rows[most - 1].append("…")
    return rows[: max(most, 0)]


def padded(block: Block, width: int, height: int) -> Block:
    return [fitted(block[y] if y < len(block) else "", width) for y in range(height)]


def beside(blocks: list[Block]) -> Block:
    """Blocks of one height, side by side."""
    return [styled(*parts) for parts in zip(*blocks, strict=True)]


class Sheet(Widget):
    ALLOW_SELECT = False
    DEFAULT_CSS = "Sheet { width: 1fr; height: 100%; }"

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
        self._rows: Block = []
        self._mouse: Offset | None = None

    def draw(self, rows: Block) -> None:
        if rows != self._rows:
            self._rows = rows
            self.refresh()

    def render_line(self, y: int) -> Strip:
        row = self._rows[y] if y < len(self._rows) else Text()
        strip = Strip(row.render(self.app.console)).apply_style(self.rich_style)
        return strip.crop_extend(0, self.size.width, self.rich_style)

    def on_resize(self) -> None:
        self.post_message(self.Resized())

    def on_mouse_move(self, event: events.MouseMove) -> None:
        moved, self._mouse = event.offset != self._mouse, event.offset
        if moved and (spot := event.style.meta.get("spot")):
            self.post_message(self.Pointed(spot))

    def on_click(self, event: events.Click) -> None:
        if spot := event.style.meta.get("spot"):
            self.post_message(self.Clicked(spot, event.button == _RIGHT_BUTTON))
