"""The dialog in which several things are picked from a list."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.dom import DOMNode
from textual.widgets import OptionList

from quietus_client.table.option_text import how_many
from quietus_client.tui.screens.dialogs import Dialog, Entries, Entry, heading
from quietus_client.tui.styled_text import AMBER, ASH, GREEN, lines, styled
from quietus_client.tui.widgets.panels import Key, KeyBar, Panel


class Checklist(Dialog[list[str]]):
    """Its marks are characters, since Textual's `SelectionList` tells a tick by colour alone."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "tick"),
        Binding("enter", "submit", priority=True),
    ]

    def __init__(
        self,
        title: str,
        among: Sequence[tuple[str, str]],
        chosen: Iterable[str],
        bounds: tuple[int, int],
    ) -> None:
        super().__init__()
        self._title, self._among, self._bounds = title, among, bounds
        self._list: Entries[int] = Entries()
        self._heading = Panel(id="title")
        self._ticked: set[int] = set()
        # A word may be listed twice, as with two copies of a card.
        left = Counter(chosen)
        for index, (word, _) in enumerate(among):
            if left[word]:
                left[word] -= 1
                self._ticked.add(index)

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield self._heading
            yield self._list
            yield KeyBar()

    def legend(self) -> list[Key]:
        return [("space", "tick"), ("enter", "done"), ("escape", "cancel")]

    def on_mount(self) -> None:
        self._redraw()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_tick()

    def action_tick(self) -> None:
        if (index := self._list.highlighted) is not None:
            self._ticked ^= {index}
            self._redraw()

    def action_submit(self) -> None:
        if self._in_bounds():
            self.answer([self._among[index][0] for index in sorted(self._ticked)])

    def _in_bounds(self) -> bool:
        return self._bounds[0] <= len(self._ticked) <= self._bounds[1]

    def _redraw(self) -> None:
        count = f"Pick {how_many(*self._bounds)}. You have {len(self._ticked)}."
        style = ASH if self._in_bounds() else f"bold {AMBER}"
        self._heading.show(lines([heading(self._title), (count, style)]))
        self._list.fill(
            [
                Entry(styled(("[x] ", GREEN) if index in self._ticked else "[ ] ", label), index)
                for index, (_, label) in enumerate(self._among)
            ]
        )


async def pick_several(
    node: DOMNode,
    title: str,
    among: Sequence[tuple[str, str]],
    chosen: Iterable[str],
    bounds: tuple[int, int],
) -> list[str] | None:
    """The words picked from `among`, which pairs each with its label; or None if cancelled."""
    return await node.app.push_screen_wait(Checklist(title, among, chosen, bounds))
