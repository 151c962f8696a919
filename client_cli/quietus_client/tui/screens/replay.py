"""Steps through a game, forwards and backwards. With its server, also reviews and forks it."""

import asyncio
from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from quietus_client.recording import Recording
from quietus_client.sdk.client import Client
from quietus_client.table import event_text, onward
from quietus_client.table.review import NO_TURNING_POINT, Review, follow_review
from quietus_client.table.status import Status, read_status
from quietus_client.table.timeline import Timeline, bots_move, round_of
from quietus_client.table.transcript import Transcript
from quietus_client.text import counted
from quietus_client.tui import tasks
from quietus_client.tui.preferences import STRETCH
from quietus_client.tui.screens.daily import wants_help
from quietus_client.tui.screens.dialogs import Entry, choose
from quietus_client.tui.screens.game_screen import GameScreen
from quietus_client.tui.styled_text import ASH, BLUE, HEADING, button, lines, spaced, styled
from quietus_client.tui.table_api import Past
from quietus_client.tui.widgets.graph import Graph, turn_mark
from quietus_client.tui.widgets.panels import Key

_SECONDS_BETWEEN_MOVES = 0.3
_KEYS = (
    ("← →", "one move back or on"),
    ("pgup pgdn", "ten moves back or on"),
    ("[ ]", "a round back or on"),
    ("home end", "the start, the end"),
    ("space", "play or stop"),
    ("+ -", "play faster or slower"),
    ("shift+arrows", "move the cursor"),
    ("l", "the whole log"),
    ("o", "the outcome, at the end"),
    ("q", "leave the replay"),
)
_SERVED_KEYS = (
    ("h", "what a bot would have done here"),
    ("F", "play from here at a new table, with new dice"),
    ("g", "once it is over: the turning points, and how chances are estimated"),
    ("n  N", "the next turning point, the one before"),
)


class ReplayScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", priority=True),
        Binding("right", "step(1)", priority=True),
        Binding("pageup", "step(-10)", priority=True),
        Binding("pagedown", "step(10)", priority=True),
        Binding("home", "step(-1000000)", priority=True),
        Binding("end", "step(1000000)", priority=True),
        Binding("left_square_bracket", "round(False)", priority=True),
        Binding("right_square_bracket", "round(True)", priority=True),
        Binding("space", "play"),
        Binding("h", "served('hint')", priority=True),
        Binding("F", "served('fork')", priority=True),
        Binding("g", "reviewed('list')", priority=True),
        Binding("n", "reviewed('next')", priority=True),
        Binding("N", "reviewed('previous')", priority=True),
        Binding("o", "outcome", priority=True),
        Binding("q,escape", "dismiss", priority=True),
    ]

    def __init__(
        self,
        recording: Recording,
        client: Client | None = None,
        *,
        at_end: bool = False,
        live: Callable[[], Text] = styled,
    ) -> None:
        """`client` follows the game's table. `live` tells of the game that goes on meanwhile."""
        self._recording, self._client, self._live = recording, client, live
        self._timeline = Timeline(recording)
        self._events = [update.events for update in recording]
        self.place = self._timeline.last if at_end else 0
        self._playing = False
        self._status = Status()
        self._review: Review | None = None
        super().__init__(None, self._timeline.view(self.place))
        self._graph = Graph(self._timeline)

    async def on_mount(self) -> None:
        await self.mount(self._graph, before="#bottom")
        self.focus_renderer()
        self.action_step(0)
        self.set_interval(0.5, self.redraw)
        if self._client:
            tasks.run(self, self._follow_review)

    def key_help(self) -> tuple[Key, ...]:
        return _KEYS + _SERVED_KEYS if self._client else _KEYS

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """A key that cannot work here is left to the board."""
        needs = {"served": self._client, "reviewed": self._review}
        return bool(needs.get(action, True))

    def status(self) -> Text:
        counter = f" REPLAY {self.place}/{self._timeline.last} "
        return styled(self._live() or super().status(), " ", (counter, f"bold reverse {BLUE}"))

    def notice(self) -> Text:
        if move := bots_move(self._recording, self._timeline.stops[self.place]):
            return styled(move)
        if not (review := self._review):
            return styled()
        seq = self._timeline.seq(self.place)
        turns = (t for t in review.turning_points if self._timeline.place_of(t.seq) == self.place)
        if turn := next(turns, None):
            return styled(turn_mark(turn), " ", event_text.named(turn.text, self.renderer.view))
        parts: list[str | Text] = []
        if point := review.point_at(seq):
            back = self.place - self._timeline.place_of(point.seq)
            since = f" at move {self.place - back}" if back else ""
            chance = (str(point), HEADING)
            parts.append(styled(f"Chance of winning for {review.side}{since}: ", chance))
        if not review.done:
            parts.append(styled((f"reviewing, {review.progress:.0%} done", ASH)))
        elif review.turning_points:
            parts.append(button("n", counted(len(review.turning_points), "turning point")))
        return spaced(parts)

    def legend(self) -> list[Key]:
        view, review = self.renderer.view, self._review
        over, now = "outcome" in view, round_of(view)
        keys = [
            ("?", "help", True),
            ("left", "back", True),
            ("right", "on", True),
            ("]", now[0] if now else "", now),
            ("q", "leave", True),
            ("o", "outcome", over),
            ("g", "review", review),
            ("F", "play from here", self._status.may_fork and not over),
            ("h", "hint", self._client and not over),
            ("space", "stop" if self._playing else "play", True),
            ("home", "start", True),
            ("end", "end", True),
            ("l", "log", True),
        ]
        return [(key, does) for key, does, offered in keys if offered]

    def redraw(self) -> None:
        self._graph.show(self._review, self.place)
        self.set_class(self._review is not None, "reviewed")
        super().redraw()

    def action_step(self, by: int) -> None:
        self.workers.cancel_group(self, "play")
        self.workers.cancel_group(self, "hint")
        self._playing = False
        self.place = self._timeline.within(self.place + by)
        index = self._timeline.stops[self.place]
        self.transcript = Transcript()
        for entry, events in zip(self._recording.entries[: index + 1], self._events, strict=False):
            self.record(entry.seq, events)
        if self._client and "game" in self._recording[index].view:
            self.renderer.table.past = Past(self._client, self._timeline.seq(self.place))
        self.renderer.show(self._recording[index].view)
        self.renderer.recall(self._events[index])
        if self.renderer.table.past:
            tasks.run(self, self._consult, replacing="consult", quietly=True)
        self.redraw()

    def action_round(self, onwards: bool) -> None:
        find = self._timeline.round_after if onwards else self._timeline.round_before
        self._go_to(find(self.place))

    def on_graph_picked(self, picked: Graph.Picked) -> None:
        self._go_to(picked.place)

    def action_play(self) -> None:
        if self._playing:
            self.action_step(0)
        else:
            # Nothing is asked about the positions that it passes.
            self._playing, self.renderer.table.past = True, None
            self.workers.cancel_group(self, "consult")
            tasks.run(self, self._play, replacing="play")

    def action_outcome(self) -> None:
        if "outcome" in self.renderer.view:
            self.app.push_screen(self.ending([]))

    def action_served(self, name: str) -> None:
        if self._playing:
            self.action_step(0)
        if "outcome" in self.renderer.view:
            tasks.tell(self, "The game is over here. Go back to an earlier move.")
        else:
            tasks.run(self, {"hint": self._hint, "fork": self._fork}[name], replacing=name)

    def action_reviewed(self, which: str) -> None:
        assert self._review
        places = [self._timeline.place_of(turn.seq) for turn in self._review.turning_points]
        if which == "list" or not places:
            tasks.run(self, self._list_turning_points, replacing="list")
        elif which == "next":
            self._go_to(next((place for place in places if place > self.place), places[0]))
        else:
            self._go_to(next((place for place in places[::-1] if place < self.place), places[-1]))

    def _go_to(self, place: int) -> None:
        self.action_step(place - self.place)

    async def _consult(self) -> None:
        await self.renderer.consult()
        self.renderer.redraw()
        self.redraw()

    async def _play(self) -> None:
        for index in range(self._timeline.stops[self.place] + 1, len(self._events)):
            await self.perform(self._recording[index])
            self.place = self._timeline.place_at(index)
            self.redraw()
            await asyncio.sleep(_SECONDS_BETWEEN_MOVES * STRETCH[self.preferences.speed])
        self.action_step(0)

    async def _follow_review(self) -> None:
        assert self._client
        self._status = await read_status(self._client)
        self.redraw()
        if self._status.may_review and "outcome" in self._recording[-1].view:
            async for review in follow_review(self._client):
                self._review = review
                self.redraw()

    async def _list_turning_points(self) -> None:
        review = self._review
        assert review
        entries = [
            Entry(
                styled(
                    turn_mark(turn),
                    (f" {turn.title}. ", "bold"),
                    event_text.named(turn.text, self.renderer.view),
                    (f" {turn.parts}", ASH),
                ),
                self._timeline.place_of(turn.seq),
            )
            for turn in review.turning_points
        ]
        none = (
            NO_TURNING_POINT if review.done else "The turning points come when the review is done."
        )
        title = lines([(f"Turning points for {review.side}", HEADING), (review.method, ASH)])
        if (place := await choose(self, title, entries or [Entry(none)])) is not None:
            self._go_to(place)

    async def _hint(self) -> None:
        client = self._client
        assert client
        if await wants_help(self, client, "Take the hint"):
            move, advice, reason = await event_text.past_hint(
                client, self._timeline.seq(self.place)
            )
            said = lines([styled(("Hint: ", ASH), (advice, "bold")), reason])
            await choose(self, said, [Entry("Go on", True)], lambda _: self.renderer.suggest(move))
            self.renderer.suggest(None)

    async def _fork(self) -> None:
        client = self._client
        assert client
        if await wants_help(self, client, "Play from here"):
            await onward.fork(client, self._timeline.seq(self.place))
