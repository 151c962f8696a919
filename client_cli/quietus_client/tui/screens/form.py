"""The form that opens or changes a table, built from the game's options."""

from collections.abc import Awaitable, Callable
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Button

from quietus_client.tui import tasks
from quietus_client.tui.screens.dialogs import Dialog, heading
from quietus_client.tui.styled_text import ASH, RED, lines, styled
from quietus_client.tui.widgets.fields import TIMERS, YES_OR_NO, Field
from quietus_client.tui.widgets.panels import Key, KeyBar, Panel
from quietus_core.game import Refused, View
from quietus_protocol.errors import RequestError

_SETTINGS: list[View] = [
    {"name": name, "label": label, "help": advice, "default": default}
    | ({"kind": "choice", "choices": choices} if choices else {"kind": "text"})
    for name, label, default, choices, advice in [
        ("title", "Title", "", [], "Shown in lists of games."),
        ("public", "Public", False, YES_OR_NO, "List the table, and let anyone watch."),
        ("spectator_chat", "Spectators chat", False, YES_OR_NO, "Let spectators write too."),
        ("timer", "Turn timer", 0, TIMERS, "After so long with no move, a bot steps in."),
        ("autostart", "Start when full", False, YES_OR_NO, "Start once every seat is taken."),
        ("bots_wait", "Bots wait", True, YES_OR_NO, "Bots let people go first."),
    ]
]


class TableForm(Dialog[bool]):
    """Gives `apply` the options and settings that were changed, and stays open if it refuses."""

    AUTO_FOCUS = "Picker, MultiPicker, Input"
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
        settings: bool = True,
    ) -> None:
        """`public` is whether the server allows public tables. A role's form has no `settings`."""
        super().__init__()
        self._title, self._apply = game["title"], apply
        self._verb = "Save" if table else "Open the table"
        self._options = [
            Field(field, table["options"] if table else {}) for field in game["options"]
        ]
        self._settings = [
            Field(field, table["settings"] if table else {})
            for field in _SETTINGS
            if settings and (public or field["name"] != "public")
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
            self._advice.show(lines((each, f"bold {RED}") for each in str(error).splitlines()))
        else:
            self.answer(True)


def _changes(fields: list[Field]) -> View:
    files_last = sorted(fields, key=lambda field: field.field["kind"] == "file")
    return {name: value for field in files_last for name, value in field.change().items()}
