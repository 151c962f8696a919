"""Small widgets that only show text."""

from collections.abc import Sequence

from rich.text import Text
from textual import events
from textual.widgets import Static

from quietus_client.tui.styled_text import button, lines, spaced

Key = tuple[str, str]
"""A key, and what it does."""


class Panel(Static):
    """Shows what `styled` made. A click on a part made by `pressing` presses its key."""

    ALLOW_SELECT = False

    def __init__(self, text: Text | None = None, *, id: str | None = None) -> None:
        super().__init__(text or "", id=id, markup=False)
        self.text = text or Text()
        self.auto_links = False

    def show(self, text: Text) -> None:
        if text != self.text:
            self.text = text
            self.update(text, layout=self.styles.is_auto_height or self.styles.is_auto_width)

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("press"):
            event.stop()
            self.app.simulate_key(key)


class KeyBar(Panel):
    """A legend of keys that can be clicked. Those that do not fit are left out, last first."""

    _keys: Sequence[Key] = ()

    def offer(self, keys: Sequence[Key]) -> None:
        self._keys = keys
        rows: list[list[Text]] = [[]]
        for entry in (button(*key) for key in keys):
            if spaced([*rows[-1], entry], "  ").cell_len > self.size.width:
                rows.append([])
            rows[-1].append(entry)
        self.show(lines(spaced(row, "  ") for row in rows))

    def on_resize(self) -> None:
        self.offer(self._keys)
