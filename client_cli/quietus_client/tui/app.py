"""The two applications: playing on a server, and stepping through a recording."""

import os
from collections.abc import Sequence
from multiprocessing import resource_tracker
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.filter import LineFilter, NoColor
from textual.theme import Theme
from textual.worker import WorkerFailed

from quietus_client.recording import Recording
from quietus_client.sdk.client import Client
from quietus_client.tui import styled_text
from quietus_client.tui.driver import forgiving
from quietus_client.tui.screens.dialogs import Page
from quietus_client.tui.screens.home import HomeScreen
from quietus_client.tui.screens.replay import ReplayScreen
from quietus_client.tui.screens.table import TableScreen
from quietus_client.tui.styled_text import lines
from quietus_client.tui.typeahead import TypeAheadApp
from quietus_protocol.errors import RequestError

_THEME = Theme(
    name="quietus",
    primary=styled_text.GOLD,
    secondary=styled_text.BLUE,
    accent=styled_text.GOLD,
    warning=styled_text.AMBER,
    error=styled_text.RED,
    success=styled_text.GREEN,
    foreground=styled_text.PAPER,
    background=styled_text.NIGHT,
    surface=styled_text.SLATE,
    panel=styled_text.STONE,
    variables={"rule": styled_text.STONE},
)


class Terminal(TypeAheadApp):
    TITLE = "Quietus"
    CSS_PATH = "styles.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (120, "wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "low"), (34, "tall")]  # noqa: RUF012
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit")]

    def __init__(self) -> None:
        super().__init__()
        self.driver_class = forgiving(self.driver_class)
        self.register_theme(_THEME)
        self.theme = _THEME.name

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Textual's own answer to NO_COLOR is shades of grey, which are still colour codes.
        return [NoColor()] if self.no_color else super().get_line_filters()


class PlayApp(Terminal):
    def __init__(
        self,
        client: Client,
        game: str | None = None,
        notes: Sequence[str] = (),
        *,
        replay: bool = False,
    ) -> None:
        super().__init__()
        self._replay = replay
        self._client, self._game, self._notes = client, game, notes
        self.failure: Exception | None = None
        """Why the server will have no more of this client."""
        if os.name == "posix":
            # An embedded server's bots need this process, which cannot be started once Textual has
            # replaced standard error with a stream that has no descriptor.
            resource_tracker.ensure_running()

    async def on_mount(self) -> None:
        home = HomeScreen(self._client, self._game)
        home.passed_over = bool(self._client.access)
        await self.push_screen(home)
        if home.passed_over:
            await self.push_screen(TableScreen(self._client, replay=self._replay))
            home.passed_over = False
        if self._notes:
            await self.push_screen(
                Page("Before you play", lines(self._notes), [("enter", "go on")])
            )
        self.run_worker(self._end_with_the_client())

    async def _end_with_the_client(self) -> None:
        try:
            await self._client.ended()
        except (RequestError, ConnectionError) as error:
            self.failure = error
            self.exit()


class ReplayApp(Terminal):
    def __init__(self, recording: Recording) -> None:
        super().__init__()
        self._recording = recording
        self.damage: BaseException | None = None

    def _handle_exception(self, error: Exception) -> None:
        """A file can hold any view at all, and only drawing it shows whether it makes sense."""
        self.damage = self.damage or (error.error if isinstance(error, WorkerFailed) else error)
        self.exit(return_code=1)

    async def on_mount(self) -> None:
        await self.push_screen(ReplayScreen(self._recording), lambda _: self.exit())
