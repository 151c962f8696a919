"""The line on which commands and chat are typed. It covers the key legend while it is open."""

from dataclasses import dataclass
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.message import Message
from textual.widgets import Input

from quietus_client.table.seen import Seen, SeenTracker
from quietus_client.tui.styled_text import HEADING, styled
from quietus_client.tui.widgets.panels import Panel


class CommandLine(Horizontal):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close"), Binding("up", "recall")]

    @dataclass
    class Entered(Message):
        line: str
        chat: bool
        seen: Seen | None
        """What was on the screen when its first letter was typed."""

    class Closed(Message):
        pass

    def __init__(self, sight: SeenTracker) -> None:
        super().__init__()
        self._sight = sight
        self._seen: Seen | None = None
        self._prompt, self._input = Panel(), Input(compact=True, select_on_focus=False)
        self._chat = False
        self._last = {False: "", True: ""}
        self.display = False

    def compose(self) -> ComposeResult:
        yield self._prompt
        yield self._input

    def open(self, *, chat: bool) -> None:
        self._chat, self._seen = chat, None
        self._prompt.show(styled(("say: " if chat else "command: ", HEADING)))
        advice = "enter sends" if chat else "help lists them"
        self._input.placeholder = f"{advice}, ↑ brings back the last, esc closes"
        self._input.clear()
        self.display = True
        self.screen.set_focus(self._input)

    def action_recall(self) -> None:
        self._input.value = self._last[self._chat]
        self._input.action_end()

    def action_close(self) -> None:
        self.display = False
        self.post_message(self.Closed())

    def on_input_changed(self, event: Input.Changed) -> None:
        self._seen = (self._seen or self._sight.shown) if event.value else None

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if line := event.value.strip():
            self._last[self._chat] = line
            self.post_message(self.Entered(line, self._chat, self._seen))
        self.action_close()

    def on_input_blurred(self) -> None:
        if self.app.app_focus and not self._input.has_focus:
            self.action_close()
