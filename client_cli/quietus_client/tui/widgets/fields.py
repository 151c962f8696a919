"""The lines of a form: a label, and a control that suits the kind of option."""

import os
import secrets
from pathlib import Path
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Input

from quietus_client.assignments import read_user_file
from quietus_client.table.option_text import option_value
from quietus_client.table.wording import duration
from quietus_client.text import safe
from quietus_client.tui import tasks
from quietus_client.tui.screens.checklist import pick_several
from quietus_client.tui.screens.dialogs import Entry, choose
from quietus_client.tui.styled_text import ASH, pressing, styled
from quietus_client.tui.widgets.panels import Panel
from quietus_core.game import Refused, View

YES_OR_NO = [(False, "No"), (True, "Yes")]
TIMERS = [(0, "Off"), *((seconds, duration(seconds)) for seconds in (60, 120, 300, 86_400))]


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
        unlisted = duration(value) if field["choices"] is TIMERS else option_value(field, value)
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


class MultiPicker(Panel, can_focus=True):
    """Any of a few values: enter or a click lists them."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,space,right", "list")]

    def __init__(self, field: View, value: list[str]) -> None:
        super().__init__()
        self._field = field
        self._set(value)

    def _set(self, value: list[str]) -> None:
        self.value = value
        self.show(pressing("enter", option_value(self._field, value), (" ›", ASH)))

    def action_list(self) -> None:
        async def pick() -> None:
            label, among = self._field["label"], self._field["choices"]
            bounds = self._field.get("bounds") or (0, len(among))
            if (value := await pick_several(self, label, among, self.value, bounds)) is not None:
                self._set(value)

        tasks.run(self, pick)


class Field(Horizontal):
    def __init__(self, field: View, current: View) -> None:
        super().__init__()
        self.field = field
        default = field.get("default", "")
        self.initial = "" if field["kind"] == "file" else current.get(field["name"], default)
        self.control: Picker | MultiPicker | Input
        if field["kind"] == "choice":
            self.control = Picker(field, self.initial)
        elif field["kind"] == "flag":
            self.initial = bool(self.initial)
            self.control = Picker(field | {"choices": YES_OR_NO}, self.initial)
        elif field["kind"] == "several":
            self.initial = list(self.initial or ())
            self.control = MultiPicker(field, self.initial)
        else:
            advice = "path of a file (optional)" if field["kind"] == "file" else ""
            self.control = Input(safe(str(self.initial)), placeholder=advice, compact=True)

    def compose(self) -> ComposeResult:
        yield Panel(styled(self.field["label"]), id="label")
        yield self.control

    def change(self) -> View:
        """The field's name and new value, or nothing. Raises `Refused` if it makes no sense."""
        value: Any = self.control.value
        field = self.field
        if value == self.initial or value == safe(str(self.initial)):
            return {}
        if field["kind"] == "file":
            value = read_typed_path(value)
        elif field["kind"] == "number":
            if not value.strip().removeprefix("-").isdecimal() or len(value) > 12:
                raise Refused("bad_request", f"{field['label']} must be a whole number.")
            value = int(value)
        elif field["kind"] == "choice" and value == "generated":
            value = f"generated:{secrets.randbelow(1_000_000)}"
        return {field["name"]: value}


def typed_path(typed: str) -> Path:
    """A file that is dragged onto a terminal arrives in quotes."""
    return Path(typed.strip().strip("'\""))


def read_typed_path(typed: str) -> str:
    path = typed_path(typed)
    # Opening a pipe or a terminal would hold up the screen.
    if not os.path.isfile(os.path.expanduser(path)):  # noqa: PTH111, PTH113 (these never raise)
        raise Refused("bad_request", f"There is no file at {path}.")
    return read_user_file(path)
