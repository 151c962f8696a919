"""Steps through a game, forwards and backwards."""

import asyncio
from bisect import bisect_left
from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from quietus_client.recording import Recording
from quietus_client.sdk.client import Client
from quietus_client.table.transcript import Transcript
from quietus_client.tui import tasks
from quietus_client.tui.preferences import STRETCH
from quietus_client.tui.screens.game_screen import GameScreen
from quietus_client.tui.styled_text import BLUE, styled
from quietus_client.tui.table_api import Past
from quietus_client.tui.widgets.panels import Key

_SECONDS_BETWEEN_MOVES = 0.3


class ReplayScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", priority=True),
        Binding("right", "step(1)", priority=True),
        Binding("pageup", "step(-10)", priority=True),
        Binding("pagedown", "step(10)", priority=True),
        Binding("home", "step(-1000000)", priority=True),
        Binding("end", "step(1000000)", priority=True),
        Binding("space", "play"),
        Binding("o", "outcome", priority=True),
        Binding("q,escape", "dismiss", priority=True),
    ]
    KEY_HELP = (
        ("← →", "one move back or on"),
        ("pgup pgdn", "ten moves back or on"),
        ("home end", "the start, the end"),
        ("space", "play or stop"),
        ("+ -", "play faster or slower"),
        ("shift+arrows", "move the cursor"),
        ("l", "the whole log"),
        ("o", "the outcome, at the end"),
        ("q", "leave the replay"),
    )

    def __init__(
        self,
        recording: Recording,
        client: Client | None = None,
        *,
        at_end: bool = False,
        live: Callable[[], Text] = styled,
    ) -> None:
        """`client` follows the game's table. `live` tells of the game that goes on meanwhile."""
        self._client = client
        self._recording, self._live = recording, live
        updates = [recording[index] for index in range(len(recording))]
        self._events = [update.events for update in updates]
        self._stops = [
            index
            for index, update in enumerate(updates)
            if any(update.view.get(key) != update.before.get(key) for key in ("game", "outcome"))
        ] or [len(updates) - 1]
        """The updates that changed the position. Chat and seat changes go by with them."""
        self._stops[-1] = len(updates) - 1
        self.place = len(self._stops) - 1 if at_end else 0
        self._playing = False
        super().__init__(None, updates[self._stops[self.place]].view)

    def on_mount(self) -> None:
        self.focus_renderer()
        self.action_step(0)
        self.set_interval(0.5, self.redraw)

    def status(self) -> Text:
        counter = f" REPLAY {self.place}/{len(self._stops) - 1} "
        return styled(self._live() or super().status(), " ", (counter, f"bold reverse {BLUE}"))

    def legend(self) -> list[Key]:
        outcome = [("o", "outcome")] if "outcome" in self.renderer.view else []
        play = ("space", "stop" if self._playing else "play")
        steps = [("left", "back"), ("right", "on"), play, ("home", "start"), ("end", "end")]
        return [("?", "help"), *steps, ("q", "leave"), *outcome, ("l", "log")]

    def action_step(self, by: int) -> None:
        self.workers.cancel_group(self, "play")
        self._playing = False
        self.place = min(max(self.place + by, 0), len(self._stops) - 1)
        index = self._stops[self.place]
        self.transcript = Transcript()
        for entry, events in zip(self._recording.entries[: index + 1], self._events, strict=False):
            self.record(entry.seq, events)
        self.renderer.show(self._recording[index].view)
        self.renderer.recall(self._events[index])
        self.redraw()
        if self._client and "game" in self.renderer.view:
            self.renderer.table.past = Past(self._client, self._recording.entries[index].seq)
            tasks.run(self, self._consult, replacing="consult", quietly=True)

    async def _consult(self) -> None:
        await self.renderer.consult()
        self.renderer.redraw()
        self.redraw()

    def action_play(self) -> None:
        if self._playing:
            self.action_step(0)
        else:
            self._playing = True
            self.workers.cancel_group(self, "consult")
            tasks.run(self, self._play, replacing="play")

    def action_outcome(self) -> None:
        if "outcome" in self.renderer.view:
            self.app.push_screen(self.ending([]))

    async def _play(self) -> None:
        for index in range(self._stops[self.place] + 1, len(self._events)):
            await self.perform(self._recording[index])
            self.place = bisect_left(self._stops, index)
            self.redraw()
            await asyncio.sleep(_SECONDS_BETWEEN_MOVES * STRETCH[self.preferences.speed])
        self.action_step(0)
