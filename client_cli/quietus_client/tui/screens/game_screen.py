"""The frame that a live table and a replay share: top lines, a renderer, the log and keys."""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import ClassVar

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.screen import Screen

from quietus_client.sdk.client import Client
from quietus_client.sdk.notices import Update
from quietus_client.table.event_text import named
from quietus_client.table.transcript import Event, Transcript
from quietus_client.table.wording import game_title, ranking, result, score_items
from quietus_client.tui import seating, tasks
from quietus_client.tui.preferences import STRETCH, Preferences
from quietus_client.tui.renderers import renderer_for
from quietus_client.tui.screens.dialogs import Page
from quietus_client.tui.styled_text import GOLD, HEADING, Part, fitted, lines, styled
from quietus_client.tui.widgets.log import Log, read_log, worded
from quietus_client.tui.widgets.panels import Key, KeyBar, Panel
from quietus_core.game import View
from quietus_core.registry import game_names


class GameScreen(Screen[None]):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,f1", "help"),
        Binding("l", "log"),
        Binding("plus,equals_sign", "speed(1)"),
        Binding("minus", "speed(-1)"),
    ]
    KEY_HELP: ClassVar[tuple[Key, ...]] = ()

    def __init__(self, client: Client | None, view: View) -> None:
        super().__init__()
        renderer, self._broken = renderer_for(view["table"]["game"])
        self.renderer = renderer(client, view)
        self._game_title = game_title(view["table"]["game"])
        self.transcript = Transcript()
        self.story = Log(self._latest, id="log")
        self.preferences = Preferences.load()
        self.skipping = asyncio.Event()
        self._headline, self._turn = Panel(id="headline"), Panel(id="turn")
        self._aim, self._keys = Panel(id="aim"), KeyBar(id="keys")

    def compose(self) -> ComposeResult:
        with Horizontal(id="top"):
            yield self._headline
            yield self._turn
        yield self._aim
        with Horizontal(id="middle"):
            yield self.renderer
        with Horizontal(id="bottom"):
            yield self.story
        yield self._keys

    @on(events.Mount)
    def _report_broken_renderer(self) -> None:
        if self._broken:
            self.call_after_refresh(tasks.tell, self, self._broken, seconds=15)

    @on(events.Mount)
    def _ask_for_title(self) -> None:
        """Of a game that is not installed here, only the server knows the title."""
        client, name = self.renderer.table.client, self.renderer.view["table"]["game"]
        if not client or name in game_names():
            return

        async def ask() -> None:
            titles = {
                game["name"]: game["title"] for game in (await client.request("games"))["games"]
            }
            self._game_title = titles.get(name, self._game_title)
            self.redraw()

        tasks.run(self, ask, quietly=True)

    def legend(self) -> list[Key]:
        raise NotImplementedError

    def key_help(self) -> tuple[Key, ...]:
        return self.KEY_HELP

    def status(self) -> Text:
        return seating.turn(self.renderer.view)

    def notice(self) -> Text:
        """What must be read before the game's own advice, whose line it takes."""
        return styled()

    def focus_renderer(self) -> None:
        inside = (
            widget for widget in self.focus_chain if self.renderer in widget.ancestors_with_self
        )
        self.set_focus(next(inside, None))

    def redraw(self) -> None:
        table = self.renderer.view["table"]
        title = table["settings"]["title"] or self._game_title
        started = "game" in self.renderer.view
        self._headline.show((started and self.renderer.headline()) or styled((title, HEADING)))
        self._turn.show(self.status())
        self._aim.set_class(bool(notice := self.notice()), "notice")
        self._aim.show(notice or self.renderer.aim())
        self._keys.offer(self.legend())

    def record(self, seq: int, events: list[Event]) -> None:
        self.transcript.add(seq, events)
        self.story.refresh()

    def _latest(self, count: int) -> list[Text]:
        return [worded(line.event, self.renderer.view) for line in self.transcript.lines[-count:]]

    async def perform(self, update: Update, haste: float = 1) -> None:
        """Play an update out event by event, unless `skipping` is set."""
        for event in update.events:
            self.record(update.seq, [event])
            for seconds in self.renderer.animate_event(event) if self._watching() else ():
                self.redraw()
                with suppress(TimeoutError):
                    async with asyncio.timeout(seconds * STRETCH[self.preferences.speed] / haste):
                        await self.skipping.wait()
                if not self._watching():
                    break
        self.renderer.show(update.view)

    def _watching(self) -> bool:
        return self.preferences.speed != "instant" and not self.skipping.is_set()

    def ending(
        self, keys: list[Key], notes: Sequence[Part] = (), unlisted: Iterable[str] = ()
    ) -> Page:
        """`notes` stand under the reason. `unlisted` are the keys that they explain."""
        outcome = self.renderer.view["outcome"]
        said = result(self.renderer.view)
        # People's names keep their own case.
        said = said.upper() if said == outcome["result"] else said
        title = styled((f" {said} ", f"bold reverse {GOLD}"))
        ranked, told = ranking(self.renderer.view), self.renderer.story()
        if not told:
            ranked += [(words, points) for points, words in score_items(self.renderer.view)]
        width = max((len(score) for _, score in ranked), default=0)
        scores = [styled((f"{score:>{width}}  ", "bold"), who) for who, score in ranked]
        scores += [styled()] if scores else []
        reason = named(outcome["reason"], self.renderer.view)
        story = lines([reason, "", *notes, *[""] * bool(notes), *scores, told])
        story.rstrip()
        return Page(title, story, keys, unlisted=unlisted)

    def action_speed(self, by: int) -> None:
        self.preferences.change_speed(by)
        tasks.tell(self, f"Speed: {self.preferences.speed}.")

    def action_log(self, part: str = "") -> None:
        async def read() -> None:
            if client := self.renderer.table.client:
                if client.connected:
                    await self.transcript.complete(client)
                elif self.transcript.after:
                    tasks.tell(self, "The start of the log can be read once you are connected.")
            await read_log(self, self.transcript, self.renderer.view, part)

        tasks.run(self, read, replacing="log")

    def action_help(self) -> None:
        def listed(keys: tuple[Key, ...]) -> list[Text]:
            return [styled(fitted((key, HEADING), 14), does) for key, does in keys]

        page = lines([*listed(self.renderer.KEY_HELP), "", *listed(self.key_help())])
        if symbols := self.renderer.symbols():
            page = lines([symbols, "", page])
        self.app.push_screen(Page("Symbols and keys (↑ ↓ scroll)", page))
