"""The lobby's dialogs: a long list with a search, and a deck's list."""

import unicodedata
from collections.abc import Awaitable, Callable
from typing import Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Input, OptionList, TextArea

from quietus_client.text import safe
from quietus_client.tui import tasks
from quietus_client.tui.screens.dialogs import Dialog, Entries, Entry, ask, heading
from quietus_client.tui.styled_text import AMBER, ASH, GREEN, RED, lines, spaced, styled
from quietus_client.tui.widgets.fields import read_typed_path
from quietus_client.tui.widgets.panels import Key, KeyBar, Panel
from quietus_core.game import Refused, View
from quietus_protocol.errors import RequestError

_MOST_BYTES = 250 * 1024


def understanding(about: View) -> Text:
    """How much of some cards the game reads. Our own cards say nothing."""
    read, every = about.get("understood", (0, 0))
    if read < every:
        return styled((f"{read} of {every} cards understood", AMBER))
    return styled(("all cards understood" * bool(every and about.get("own")), GREEN))


def sendable(name: str, text: str) -> str:
    """Raises `Refused` if one request could not hold the text."""
    if (size := len(text.encode(errors="replace"))) > _MOST_BYTES:
        sizes = f"{size // 1024} KB, and the most is {_MOST_BYTES // 1024} KB"
        raise Refused("bad_request", f"{name} is too large to send: {sizes}.")
    return text


def _folded(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", text.casefold())))


class Finder(Dialog[str]):
    """Answers with the code of one of the sets. Typing narrows the list."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(False)", priority=True),
        Binding("down", "move(True)", priority=True),
    ]

    def __init__(self, title: str, sets: View, picked: list[str]) -> None:
        super().__init__()
        self._title, self._sets, self._picked = title, sets, picked
        self._list: Entries[str] = Entries()

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Panel(heading(self._title), id="title")
            yield Input(placeholder="type to search", compact=True)
            yield self._list
            yield KeyBar()

    def on_mount(self) -> None:
        self._narrow("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._narrow(event.value)

    def _narrow(self, typed: str) -> None:
        found = [
            Entry(spaced([self._ticked(code), understanding(about)]), code)
            for code, about in self._sets.items()
            if all(_folded(word) in _folded(about["name"] + code) for word in typed.split())
        ]
        self._list.highlighted = None
        self._list.fill(found or [Entry(("No name fits.", ASH))])

    def _ticked(self, code: str) -> Text:
        return styled(("✓ " if code in self._picked else "  ", GREEN), self._sets[code]["name"])

    def action_move(self, down: bool) -> None:
        (self._list.action_cursor_down if down else self._list.action_cursor_up)()

    def on_input_submitted(self) -> None:
        self._list.action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.answer(self._list.value_at(event.option_index))


def _harmless(text: str) -> str:
    return "\n".join(map(safe, text.replace("\r\n", "\n").replace("\r", "\n").split("\n")))


class _List(TextArea):
    def edit(self, edit: Any) -> Any:
        """Pasted text may hold escape codes."""
        edit.text = _harmless(edit.text)
        return super().edit(edit)


class DeckEditor(Dialog[bool]):
    """Gives the text to `save`, and stays open with every reason if that is refused."""

    DEFAULT_CSS = """
    DeckEditor .dialog { height: 100%; }
    DeckEditor TextArea { height: 1fr; }
    DeckEditor .page #reasons { max-height: 35vh; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "save", priority=True),
        Binding("ctrl+o", "open", priority=True),
        Binding("ctrl+l", "clear", priority=True),
    ]

    def __init__(self, text: str, save: Callable[[str], Awaitable[object]]) -> None:
        super().__init__()
        self._list, self._save = _List(_harmless(text), compact=True), save
        self._reasons = Panel(styled(("Change the list, or paste one or MarvelCDB's JSON.", ASH)))

    @property
    def text(self) -> str:
        return self._list.text

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog page"):
            yield Panel(heading("Your deck"), id="title")
            yield self._list
            yield VerticalScroll(self._reasons, id="reasons")
            yield KeyBar()

    def legend(self) -> list[Key]:
        edits = [("ctrl+o", "open a file"), ("ctrl+l", "clear")]
        return [("ctrl+s", "save"), *edits, ("escape", "close")]

    def action_clear(self) -> None:
        self._list.clear()

    def action_save(self) -> None:
        self._attempt(self._submit)

    def action_open(self) -> None:
        async def read() -> None:
            if path := await ask(self, "The path of a deck's file"):
                self._list.replace(read_typed_path(path), (0, 0), self._list.document.end)
                await self._submit()

        self._attempt(read)

    async def _submit(self) -> None:
        if not self.text.strip():
            raise Refused("bad_request", "The list is empty.")
        await self._save(sendable("The list", self.text))
        self.answer(True)

    def _attempt(self, task: tasks.Task) -> None:
        async def attempt() -> None:
            try:
                await task()
            except (Refused, RequestError) as error:
                self._reasons.show(lines((line, RED) for line in str(error).splitlines()))

        tasks.run(self, attempt)
