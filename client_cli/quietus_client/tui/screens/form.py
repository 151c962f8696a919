"""The form that opens or changes a table, built from the game's options."""

import os
import secrets
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Button, Input

from quietus_client.assignments import read_user_file
from quietus_client.table.wording import duration, option_value
from quietus_client.text import safe
from quietus_client.tui import tasks
from quietus_client.tui.screens.dialogs import Dialog, Entry, choose, heading
from quietus_client.tui.styled_text import ASH, RED, pressing, styled
from quietus_client.tui.widgets.panels import Key, KeyBar, Panel
from quietus_core.game import Refused, View
from quietus_protocol.errors import RequestError

_YES_OR_NO = [(False, "No"), (True, "Yes")]
_TIMERS = [(0, "Off"), *((seconds, duration(seconds)) for seconds in (60, 120, 300, 86_400))]
_SETTINGS: list[View] = [
    {"name": name, "label": label, "help": advice, "default": default}
    | ({"kind": "choice", "choices": choices} if choices else {"kind": "text"})
    for name, label, default, choices, advice in [
        ("title", "Title", "", [], "Shown in lists of games."),
        ("public", "Public", False, _YES_OR_NO, "List the table, and let anyone watch."),
        ("spectator_chat", "Spectators chat", False, _YES_OR_NO, "Let spectators write too."),
        ("timer", "Turn timer", 0, _TIMERS, "After so long with no move, a bot steps in."),
        ("autostart", "Start when full", False, _YES_OR_NO, "Start once every seat is taken."),
        ("bots_wait", "Bots wait", True, _YES_OR_NO, "Bots let people go first."),
    ]
]


class Picker(Panel, can_focus=True):
    """One of a few values: the arrows go through them, and enter or a click lists them."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)"),
        Binding("right,space", "turn(1)"),
        Binding("enter", "list"),
    ]

    def __init__(self, field: View, value: Any) -> None:
        super().__init__()
        self._label, self._labels, self.value = field["label"], dict(field["choices"]), value
        unlisted = duration(value) if field["choices"] is _TIMERS else option_value(field, value)
        self._labels.setdefault(value, unlisted)
        self.action_turn(0)

    def action_turn(self, by: int) -> None:
        values = list(self._labels)
        self.value = values[(values.index(self.value) + by) % len(values)]
        self.show(pressing("enter", ("‹ ", ASH), self._labels[self.value], (" ›", ASH)))

    def action_list(self) -> None:
        async def pick() -> None:
            entries = [Entry(label, value) for value, label in self._labels.items()]
            if (value := await choose(self, self._label, entries)) is not None:
                self.value = value
                self.action_turn(0)

        tasks.run(self, pick)


class Field(Horizontal):
    def __init__(self, field: View, current: View) -> None:
        super().__init__()
        self.field = field
        default = field.get("default", "")
        self.initial = "" if field["kind"] == "file" else current.get(field["name"], default)
        self.control: Picker | Input
        if field["kind"] == "choice":
            self.control = Picker(field, self.initial)
        else:
            advice = "path of a file (optional)" if field["kind"] == "file" else ""
            self.control = Input(safe(str(self.initial)), placeholder=advice, compact=True)

    def compose(self) -> ComposeResult:
        yield Panel(styled(self.field["label"]), id="label")
        yield self.control

    def change(self) -> View:
        """The field's name and new value, or nothing. Raises `Refused` if it makes no sense."""
        value, field = self.control.value, self.field
        if value == self.initial or value == safe(str(self.initial)):
            return {}
        if field["kind"] == "file":
            value = _read(value)
        elif field["kind"] == "number":
            if not value.strip().removeprefix("-").isdecimal() or len(value) > 12:
                raise Refused("bad_request", f"{field['label']} must be a whole number.")
            value = int(value)
        elif field["kind"] == "choice" and value == "generated":
            value = f"generated:{secrets.randbelow(1_000_000)}"
        return {field["name"]: value}


class TableForm(Dialog[bool]):
    """Gives `apply` the options and settings that were changed, and stays open if it refuses."""

    AUTO_FOCUS = "Picker, Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "app.focus_previous", priority=True),
        Binding("down", "app.focus_next", priority=True),
        Binding("ctrl+s", "submit"),
    ]

    def __init__(
        self,
        game: View,
        apply: Callable[[View, View], Awaitable[None]],
        table: View | None = None,
        *,
        public: bool = True,
    ) -> None:
        """`public` is whether the server allows public tables."""
        super().__init__()
        self._title, self._apply = game["title"], apply
        self._verb = "Save" if table else "Open the table"
        self._options = [
            Field(field, table["options"] if table else {}) for field in game["options"]
        ]
        self._settings = [
            Field(field, table["settings"] if table else {})
            for field in _SETTINGS
            if public or field["name"] != "public"
        ]
        self._advice = Panel(id="advice")
        self._sending = False

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog page"):
            yield Panel(heading(self._title), id="title")
            yield VerticalScroll(*self._options, *self._settings, can_focus=False)
            yield Button(self._verb, variant="primary", compact=True)
            yield self._advice
            yield KeyBar()

    def legend(self) -> list[Key]:
        moving = [("down", "next field"), ("right", "change")]
        return [*moving, ("ctrl+s", self._verb.lower()), ("escape", "cancel")]

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if isinstance(field := event.widget.parent, Field):
            self._advice.show(styled((field.field["help"], ASH)))

    def on_button_pressed(self) -> None:
        self.action_submit()

    def on_input_submitted(self) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        if not self._sending:
            self._sending = True
            tasks.run(self, self._submit)

    async def _submit(self) -> None:
        try:
            await self._apply(_changes(self._options), _changes(self._settings))
        except (Refused, RequestError) as error:
            self._sending = False
            self._advice.show(styled((str(error), f"bold {RED}")))
        else:
            self.answer(True)


def _changes(fields: list[Field]) -> View:
    files_last = sorted(fields, key=lambda field: field.field["kind"] == "file")
    return {name: value for field in files_last for name, value in field.change().items()}


def _read(typed: str) -> str:
    # A file that is dragged onto a terminal arrives in quotes.
    path = Path(typed.strip().strip("'\""))
    # Opening a pipe or a terminal would hold up the screen.
    if not os.path.isfile(os.path.expanduser(path)):  # noqa: PTH111, PTH113 (these never raise)
        raise Refused("bad_request", f"There is no file at {path}.")
    return read_user_file(path)
