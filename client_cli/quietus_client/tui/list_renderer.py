"""Plays any game from a list of its choices, beside its position as text."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import OptionList

from quietus_client.sdk.client import Client
from quietus_client.table.drawing import draw_game
from quietus_client.table.event_text import named, role_name
from quietus_client.table.outline import outline_rows
from quietus_client.tui.renderer import Renderer
from quietus_client.tui.screens.dialogs import Entries, Entry
from quietus_client.tui.styled_text import ASH, lines, styled
from quietus_client.tui.widgets.panels import Panel
from quietus_core.game import Choice, Move, Role, View

_SHOWN_ELSEWHERE = ("result", "reason", "scores")


class ListRenderer(Renderer, can_focus=False):
    """A subclass that defines `position` has a board of its own, and keeps the list."""

    KEY_HELP = (
        ("↑ ↓ enter", "pick one of your choices"),
        ("tab", "go between choices and position"),
    )

    def __init__(self, client: Client | None, view: View) -> None:
        super().__init__(client, view)
        self._position = Panel()
        self._list: Entries[tuple[Role, Choice]] = Entries(id="choices", steady=True)

    def compose(self) -> ComposeResult:
        if self.table.client:
            yield self._list
        with VerticalScroll(id="position"):
            yield self._position

    def position(self) -> Text:
        """`game` as text. It is not called while there is none, as in a lobby with no preview."""
        return lines(draw_game(self.view["table"]["game"], self.game).splitlines())

    def redraw(self) -> None:
        self._position.show(self.position() if self.game else styled())
        if self.table.client and self.table.ready:
            self._list.fill(self._offered() or [Entry(("Nothing for you to do now.", ASH))])

    def story(self) -> Text:
        rest = {k: v for k, v in self.view["outcome"].items() if k not in _SHOWN_ELSEWHERE}
        return lines(styled((key, ASH), " ", value) for key, value in outline_rows(rest))

    def acting_role(self) -> Role | None:
        picked = self._list.value_at(self._list.highlighted or 0)
        return picked[0] if picked and picked[0] in self.view["waiting"] else None

    def suggest(self, move: Move | None) -> None:
        for index, entry in enumerate(self._list.entries):
            if move and entry.value and (entry.value[0], entry.value[1].command) == move[:2]:
                self._list.highlighted = index

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if picked := self._list.value_at(event.option_index):
            self.table.play(*picked)

    def _offered(self) -> list[Entry[tuple[Role, Choice]]]:
        """Every choice of every role held, the awaited roles first."""
        view, choices = self.view, self.table.choices
        entries: list[Entry[tuple[Role, Choice]]] = []
        for role in sorted(choices, key=lambda role: role not in view["waiting"]):
            if choices[role] and len(choices) > 1:
                entries.append(Entry((role_name(view, role), f"bold {ASH}")))
            for choice in choices[role]:
                label = named(choice.label, view) + ("…" if choice.vary else "")
                entries.append(Entry(label, (role, choice), identity=f"{role} {choice.command}"))
        return entries
