"""Plays any game from its choices, beside its view as an outline."""

from collections.abc import Iterator

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import OptionList

from quietus_client.sdk.client import Client
from quietus_client.tui.renderer import Renderer
from quietus_client.tui.screens.dialogs import Entries, Entry
from quietus_client.tui.styled_text import ASH, lines, styled
from quietus_client.tui.widgets.panels import Panel
from quietus_core.game import Choice, Move, Role, View


class GenericRenderer(Renderer, can_focus=False):
    KEY_HELP = (
        ("↑ ↓ enter", "pick one of your choices"),
        ("tab", "go between choices and position"),
    )

    def __init__(self, client: Client | None, view: View) -> None:
        super().__init__(client, view)
        self._position = Panel()
        self._list: Entries[tuple[Role, Choice]] = Entries(id="choices")

    def compose(self) -> ComposeResult:
        if self.client:
            yield self._list
        with VerticalScroll(id="position"):
            yield self._position

    def redraw(self) -> None:
        self._position.show(lines(outline(self.game)))
        if self.client and self.ready:
            self._list.fill(self.offered() or [Entry(("Nothing for you to do now.", ASH))])

    def story(self) -> Text:
        outcome = self.view["outcome"]
        return lines(outline({k: v for k, v in outcome.items() if k not in ("result", "reason")}))

    def suggest(self, move: Move | None) -> None:
        for index, entry in enumerate(self._list.entries):
            if move and entry.value and (entry.value[0], entry.value[1].command) == move[:2]:
                self._list.highlighted = index

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if picked := self._list.value_at(event.option_index):
            self.order(lambda: self.send(picked[0], picked[1].command))


def outline(data: View, depth: int = 0) -> Iterator[Text]:
    for key, value in data.items():
        title = (f"{'  ' * depth}{key.replace('_', ' ')}: ", ASH)
        if isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
            value = {str(number): item for number, item in enumerate(value, 1)}
        if isinstance(value, dict) and value:
            yield styled(title)
            yield from outline(value, depth + 1)
        else:
            yield styled(title, _worded(value))


def _worded(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | dict):
        return ", ".join(map(_worded, value)) or "none"
    return str(value)
