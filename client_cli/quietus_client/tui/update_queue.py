"""Brings a table's updates to the screen in order, and keeps the timer from running meanwhile."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from quietus_client.sdk.client import Client
from quietus_client.sdk.notices import Snapshot, Update
from quietus_client.table.seen import Seen
from quietus_client.table.transcript import REVISED, Transcript
from quietus_client.tui import tasks
from quietus_client.tui.preferences import STRETCH
from quietus_client.tui.screens.game_screen import GameScreen
from quietus_core.game import View
from quietus_protocol.errors import RequestError

_UPDATES_RECALLED = 300
_LONGEST_BACKLOG = 60
_SPECTATORS_BACKLOG = 3
"""Play waits for no spectator, so with more updates waiting theirs go faster in proportion."""
_WORTH_EXTENDING_SECONDS = 0.5
_LEAST_RENEWAL_SECONDS = 2


class UpdateQueue:
    """`shown` is called after each update or snapshot, and `caught_up` after the last."""

    def __init__(
        self,
        screen: GameScreen,
        client: Client,
        shown: Callable[[Snapshot | Update], None],
        caught_up: Callable[[], None],
    ) -> None:
        self.backlog: deque[Snapshot | Update] = deque()
        self._screen, self._renderer, self._client = screen, screen.renderer, client
        self._shown, self._caught_up = shown, caught_up
        self._arrived = asyncio.Event()
        self._progress = asyncio.Condition()
        self._recorded = 0
        self._extended_until: float | None = None

    @property
    def in_interlude(self) -> bool:
        playing = self.backlog[0] if self.backlog else None
        events = playing.events if isinstance(playing, Update) else []
        return any(event["type"] in self._renderer.INTERLUDES for event in events)

    def add(self, notice: Snapshot | Update) -> None:
        self.backlog.append(notice)
        self._arrived.set()
        if isinstance(notice, Snapshot):
            self._renderer.table.unsettle()
        elif _bearing(notice.before) != _bearing(notice.view):
            interlude = any(event["type"] in self._renderer.INTERLUDES for event in notice.events)
            self._renderer.table.unsettle(notice, interlude=interlude)
            if (seconds := self._seconds_to_play()) >= _WORTH_EXTENDING_SECONDS:
                self._extend(seconds)

    def skip(self) -> None:
        if self.backlog:
            self._screen.skipping.set()

    def tick(self) -> None:
        """Playback can outlast its estimate, or be slowed down."""
        if self._extended_until is not None and time.monotonic() > self._extended_until:
            self._extend(max(self._seconds_to_play(), _LEAST_RENEWAL_SECONDS))

    async def reached(self, seq: int) -> None:
        async with self._progress:
            await self._progress.wait_for(lambda: self._recorded >= seq or not self.backlog)

    async def run(self) -> None:
        skipping = self._screen.skipping
        while True:
            while self.backlog:
                if len(self.backlog) > _LONGEST_BACKLOG:
                    skipping.set()
                await self._take(self.backlog[0])
                self._shown(self.backlog.popleft())
                async with self._progress:
                    self._progress.notify_all()
            skipping.clear()
            self._arrived.clear()
            if self._extended_until is not None:
                self._extend(0)
            self._renderer.table.settle(self._renderer.consult, self._renderer.redraw)
            self._caught_up()
            await self._arrived.wait()

    async def _take(self, notice: Snapshot | Update) -> None:
        renderer, screen, seen = self._renderer, self._screen, Seen(notice.seq, notice.view)
        assert renderer.table.sight
        if isinstance(notice, Snapshot):
            renderer.show(notice.view)
            renderer.table.sight.start_afresh(seen)
            self._shown(notice)
            await self._recall(notice)
        elif "game" in notice.before:
            behind = len(self.backlog) if self._client.access == "spectator" else 0
            await screen.perform(notice, max(1, behind / _SPECTATORS_BACKLOG))
        else:
            renderer.show(notice.view)
            screen.record(notice.seq, notice.events)
        renderer.table.sight.shown, self._recorded = seen, notice.seq

    async def _recall(self, snapshot: Snapshot) -> None:
        screen = self._screen
        if snapshot.revised:
            tasks.tell(screen, REVISED, seconds=15)
        start = max(snapshot.seq - _UPDATES_RECALLED, 0)
        if snapshot.revised or start > self._recorded:
            screen.transcript, self._recorded = Transcript(start), start
        with suppress(RequestError):
            async for update in self._client.history(self._recorded):
                if update["seq"] <= snapshot.seq:
                    screen.record(update["seq"], update["events"])
        if snapshot.revised:
            screen.record(snapshot.seq, [{"type": "table", "text": REVISED}])

    def _seconds_to_play(self) -> float:
        updates = (each for each in self.backlog if isinstance(each, Update))
        seconds = sum(self._renderer.duration(event) for each in updates for event in each.events)
        return seconds * STRETCH[self._screen.preferences.speed]

    def _extend(self, seconds: float) -> None:
        client, self._extended_until = self._client, None
        if "deadline" in client.view and client.awaited:
            self._extended_until = time.monotonic() + seconds if seconds else None
            request = partial(client.request, "extend", seconds=seconds, table=client.table)
            tasks.run(self._screen, request, quietly=True)


def _bearing(view: View) -> list[object]:
    """All that a player's choices depend on."""
    table = view["table"]
    position = [view.get(key) for key in ("game", "waiting", "prompts")]
    return [*position, table["seats"], table["status"], table["paused"]]
