"""A game's rules, section by section, with a search."""

import re
from typing import ClassVar

from rich.markdown import Markdown
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.dom import DOMNode
from textual.widgets import Input, OptionList, Static

from quietus_client.sdk.client import Client
from quietus_client.text import safe_lines
from quietus_client.tui.screens.dialogs import Dialog, Entries, Entry
from quietus_client.tui.widgets.panels import Key, KeyBar


class Rulebook(Dialog[None]):
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "section(-1)", priority=True),
        Binding("down", "section(1)", priority=True),
        Binding("pageup", "turn(-1)", priority=True),
        Binding("pagedown", "turn(1)", priority=True),
    ]

    def __init__(self, markdown: str) -> None:
        super().__init__()
        # Markdown would turn a numeric entity back into the control character that it names.
        text = safe_lines(markdown.replace("&#", "&amp;#"))
        self._sections = [part for part in re.split(r"(?m)^(?=#{1,3} )", text) if part.strip()]
        self._contents: Entries[str] = Entries()
        self._text = Static(markup=False)
        self._page = VerticalScroll(self._text)

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Input(placeholder="Type to search the rules", compact=True)
            yield Horizontal(self._contents, self._page)
            yield KeyBar()

    def legend(self) -> list[Key]:
        return [("down", "next section"), ("pagedown", "read on"), ("escape", "close")]

    def on_mount(self) -> None:
        self._search("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._search(event.value.strip().lower())

    def _search(self, words: str) -> None:
        found = [section for section in self._sections if words in section.lower()]
        entries = [Entry(section.splitlines()[0].lstrip("# "), section) for section in found]
        self._text.update("" if found else "The rules do not mention that.")
        self._contents.fill(entries)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if section := self._contents.value_at(event.option_index):
            self._text.update(Markdown(section, hyperlinks=False))
            self._page.scroll_home(animate=False)

    def action_section(self, by: int) -> None:
        (self._contents.action_cursor_down if by > 0 else self._contents.action_cursor_up)()

    def action_turn(self, by: int) -> None:
        self._page.scroll_relative(y=by * (self._page.size.height - 2), animate=False)


async def open_rulebook(node: DOMNode, client: Client, game: str) -> None:
    await node.app.push_screen_wait(Rulebook((await client.request("rules", game=game))["text"]))
