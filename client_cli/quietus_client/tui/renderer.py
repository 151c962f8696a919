"""The part of the screen that a game draws, and what every game's has in common."""

from collections.abc import Iterator
from typing import ClassVar

from rich.text import Text
from textual.widget import Widget

from quietus_client.sdk.client import Client
from quietus_client.sdk.notices import Signal
from quietus_client.table.transcript import Event as Event
from quietus_client.tui.styled_text import styled
from quietus_client.tui.table_api import TableApi
from quietus_core.game import Move, Role, View


class Renderer(Widget, can_focus=True):
    """Draws a `view`, and turns keys and clicks into commands for its `table`.

    Only `redraw` must be defined. For each update, the screen calls `animate_event` with every
    event, and then `show` with the view that they lead to.
    """

    KEY_HELP: ClassVar[tuple[tuple[str, str], ...]] = ()
    """The game's keys, for the help page."""
    INTERLUDES: ClassVar[frozenset[str]] = frozenset()
    """Events after which a key that was pressed early must not count as a command."""

    EVENT_STYLES: ClassVar[dict[str, str]] = {}
    """The Rich style in which the log shows each type of event."""

    def __init__(self, client: Client | None, view: View) -> None:
        super().__init__()
        self.view = view
        self.table = TableApi(self, client)

    @property
    def game(self) -> View:
        game: View = self.view.get("game") or self.view.get("preview", {})
        return game

    def redraw(self) -> None:
        raise NotImplementedError

    def headline(self) -> Text:
        """The state of the game, for the top line."""
        return styled()

    def aim(self) -> Text:
        """What to do next, for the second line."""
        return styled()

    def symbols(self) -> Text:
        """What the shapes on the board mean."""
        return styled()

    def story(self) -> Text:
        """The finished game in numbers."""
        return styled()

    def animate_event(self, event: Event) -> Iterator[float]:
        """Draw the event frame by frame, yielding the seconds for which each is to be seen."""
        return iter(())

    def duration(self, event: Event) -> float:
        """About the seconds that `animate_event` yields, by which a player's timer is extended."""
        return 0

    def recall(self, events: list[Event]) -> None:
        """Point out where these events, which led to the view that is shown, took place."""

    def show_signal(self, signal: Signal) -> None:
        """Show a teammate's ping or pointer."""

    def suggest(self, move: Move | None) -> None:
        """Point out a hint, or stop doing so."""

    def acting_role(self) -> Role | None:
        """The role for which a typed command or a hint is meant."""
        return None

    def amend(self, options: View) -> View:
        """The host's change of options, with None for any others that it makes obsolete."""
        return options

    async def consult(self) -> None:
        """Ask whatever else the board shows of a new position, with `table.ask`."""

    def show(self, view: View) -> None:
        self.view = view
        self.redraw()

    def on_mount(self) -> None:
        self.show(self.view)
