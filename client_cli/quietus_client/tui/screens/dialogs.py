"""Menus, questions and pages that open over a screen. Their functions run inside tasks."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.dom import DOMNode
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from quietus_client.text import safe
from quietus_client.tui.styled_text import HEADING, Part, styled
from quietus_client.tui.tasks import Task
from quietus_client.tui.widgets.panels import Key, KeyBar, Panel

T = TypeVar("T")


@dataclass(frozen=True)
class Entry(Generic[T]):
    """A line of a list. One without a value is a heading.

    Its `identity`, or else its label, tells which line it is when the list is filled again.
    """

    label: Part
    value: T | None = None
    key: str = ""
    identity: str = ""


class Entries(OptionList, Generic[T]):
    """A list that keeps its place when its lines change.

    A `steady` one stays on the same line wherever that moves, and goes to its top if it is gone,
    so that enter never does what the person had not picked.
    """

    def __init__(self, *, id: str | None = None, steady: bool = False) -> None:
        super().__init__(id=id, markup=False, compact=True)
        self.entries: Sequence[Entry[T]] = ()
        self._steady = steady

    def fill(self, entries: Sequence[Entry[T]]) -> None:
        place = self.highlighted or 0
        if self._steady and self.entries:
            known = [_identity(entry) for entry in entries]
            picked = _identity(self.entries[place])
            place = known.index(picked) if picked in known else 0
        self.entries = entries
        keyed = any(entry.key for entry in entries)
        self.clear_options()
        for entry in entries:
            key = (f"{entry.key:2}", HEADING) if keyed and entry.value is not None else ""
            self.add_option(Option(styled(key, entry.label), disabled=entry.value is None))
        usable = [index for index, entry in enumerate(entries) if entry.value is not None]
        self.highlighted = min(usable, key=lambda index: abs(index - place), default=None)

    def value_at(self, index: int) -> T | None:
        return self.entries[index].value if index < len(self.entries) else None


def _identity(entry: Entry[T]) -> str:
    return entry.identity or styled(entry.label).plain


class Dialog(ModalScreen[T | None]):
    """Escape, or a click outside, closes it with no answer."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss"),
        Binding("ctrl+c", "app.quit"),
    ]

    def on_click(self, event: events.Click) -> None:
        if not self.query_one(".dialog").region.contains(*event.screen_offset):
            self.answer(None)

    def answer(self, value: T | None) -> None:
        if self.is_active:
            self.dismiss(value)

    def on_mount(self) -> None:
        self.query_one(KeyBar).offer(self.legend())

    def legend(self) -> list[Key]:
        return [("enter", "choose"), ("escape", "cancel")]


class Menu(Dialog[T]):
    def __init__(
        self, title: Part, entries: Sequence[Entry[T]], preview: Callable[[T], None] | None
    ) -> None:
        super().__init__(classes="aside" if preview else None)
        self._title, self._preview = title, preview
        self._list: Entries[T] = Entries()
        digits = iter("" if any(entry.key for entry in entries) else "123456789")
        self.entries = [
            entry if entry.value is None or entry.key else Entry(entry.label, entry.value, key)
            for entry in entries
            for key in ["" if entry.value is None else next(digits, "")]
        ]

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Panel(heading(self._title), id="title")
            yield self._list
            yield KeyBar()

    def on_mount(self) -> None:
        self._list.fill(self.entries)

    def on_key(self, event: events.Key) -> None:
        for entry in self.entries:
            if entry.key == event.key:
                event.stop()
                self.answer(entry.value)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if self._preview and (value := self._list.value_at(event.option_index)) is not None:
            self._preview(value)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.answer(self._list.value_at(event.option_index))


class Question(Dialog[str]):
    def __init__(self, title: Part, value: str) -> None:
        super().__init__()
        self._title, self._value = title, value

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Panel(heading(self._title), id="title")
            yield Input(safe(self._value), compact=True)
            yield KeyBar()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.answer(event.value.strip())


class Page(Dialog[str]):
    """Text that scrolls. It answers with the one of its `keys` that was pressed."""

    def __init__(
        self,
        title: Part,
        text: Text,
        keys: Sequence[Key] = (),
        *,
        at_end: bool = False,
        unlisted: Iterable[str] = (),
    ) -> None:
        """`unlisted` keys answer too. The text explains them."""
        super().__init__()
        self._answers = {*dict(keys), *unlisted}
        self._title, self._text, self._keys, self._at_end = title, text, keys, at_end

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog page"):
            yield Panel(heading(self._title), id="title")
            with VerticalScroll():
                yield Panel(self._text)
            yield KeyBar()

    def on_mount(self) -> None:
        if self._at_end:
            self.query_one(VerticalScroll).scroll_end(animate=False)

    def legend(self) -> list[Key]:
        return [*self._keys, ("escape", "close")]

    def on_key(self, event: events.Key) -> None:
        if event.key in self._answers:
            event.stop()
            self.answer(event.key)


def heading(title: Part) -> Text:
    return styled((title, HEADING) if isinstance(title, str) else title)


async def choose(
    node: DOMNode,
    title: Part,
    entries: Iterable[Entry[T]],
    preview: Callable[[T], None] | None = None,
) -> T | None:
    """With `preview`, the menu leaves the board in sight, and reports each line passed over."""
    return await node.app.push_screen_wait(Menu(title, list(entries), preview))


async def choose_and_do(node: DOMNode, title: Part, entries: Iterable[Entry[Task]]) -> None:
    if task := await choose(node, title, entries):
        await task()


async def confirm(node: DOMNode, question: Part, yes: str) -> bool:
    return bool(await choose(node, question, [Entry("No", False, "n"), Entry(yes, True, "y")]))


async def ask(node: DOMNode, question: Part, value: str = "") -> str | None:
    return await node.app.push_screen_wait(Question(question, value))
