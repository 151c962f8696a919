"""Draws the card table: the position, the decision in the making, and events as they play out."""

from collections.abc import Iterator
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult

from quietus_client.games.champions import (
    captions,
    cards,
    layout,
    names,
    pages,
    playback,
    scenes,
)
from quietus_client.games.champions.decision import Decision
from quietus_client.games.champions.inquiries import Inquiries
from quietus_client.games.champions.lobby.picker import Picker
from quietus_client.sdk.client import Client
from quietus_client.tui.renderer import Event, Renderer
from quietus_client.tui.styled_text import AMBER, ASH, HEADING, RED, spaced, styled
from quietus_client.tui.widgets.sheet import Sheet
from quietus_core.game import Role, View

_PHASES = {"setup": "set-up", "player": "heroes' phase", "villain": "villain phase", "over": ""}


class Board(Renderer):
    INTERLUDES = frozenset({"phase", "reveal", "boost"})
    EVENT_STYLES: ClassVar[dict[str, str]] = {
        "phase": HEADING,
        "turn": "bold",
        "reveal": AMBER,
        "eliminated": RED,
    }

    def __init__(self, client: Client | None, view: View) -> None:
        super().__init__(client, view)
        self.cursor = ""
        self._decision: Decision | None = None
        self._sheet, self._picker = Sheet(), Picker(self)
        self._playback: playback.Playback | None = None
        self._recalled: dict[str, str] = {}
        self._inquiries = Inquiries(self)
        self._looking_at: Role | None = None
        self._sending = False

    def compose(self) -> ComposeResult:
        yield self._sheet

    @property
    def started(self) -> bool:
        return "cards" in self.game

    @property
    def offered(self) -> Decision | None:
        """The decision, while the screen shows it and it can be made."""
        return self._decision if self.table.ready and not self._sending else None

    def acting_role(self) -> Role | None:
        return self._viewpoint() if self.started and self._viewpoint() in self.table.roles else None

    def _viewpoint(self) -> Role:
        among = self.table.roles or self.game["order"]
        active = [*self.view["waiting"], self.game.get("turn", ""), *among]
        role: Role = self._looking_at or next(each for each in active if each in among)
        return role

    def _rows(self) -> list[list[str]]:
        return layout.rows(self.game, self._viewpoint(), self.offered, self._sheet.size)

    def show(self, view: View) -> None:
        if view.get("game") != self.view.get("game"):
            self._inquiries.forget()
            self._recalled = {}
        if view["waiting"] != self.view["waiting"]:
            self._looking_at = None
        self._playback = None
        super().show(view)

    def redraw(self) -> None:
        width, height = self._sheet.size
        if self.started:
            self._follow_decision()
        if width and height:
            self._sheet.show(
                layout.arrange(self._scene(), width, height)
                if self.started
                else self._picker.draw(width, height)
            )

    def _follow_decision(self) -> None:
        """Starts afresh when the choices have changed, and keeps the picks when they have not."""
        role, before = self._viewpoint(), self._decision
        if not self.table.ready:
            return
        if not (choices := self.table.choices.get(role)):
            self._decision = None
        elif before and (before.role, before.choices) == (role, choices):
            before.game = self.game
        else:
            self._decision = Decision(self.game, role, choices)
            self.cursor = self._decision.first_spot()

    def _scene(self) -> layout.Scene:
        role, decision = self._viewpoint(), self.offered
        if show := self._playback:
            caption = [styled(names.named(" ".join(show.account), self.view))]
            view = self.view | {"game": show.game}
            return layout.Scene(
                view, role, badges=show.badges, caption=caption, spotlight=show.spotlight
            )
        if (
            self.table.ready
            and not self._sending
            and not any(self.cursor in r for r in self._rows())
        ):
            self.cursor = decision.first_spot() if decision else ""
        scene = layout.Scene(self.view, role, self.cursor, decision, self._recalled)
        return scenes.captioned(
            scene,
            self._inquiries.answer,
            own=self._is_own(self.cursor),
            side=layout.has_side(*self._sheet.size),
        )

    def _is_own(self, card: str) -> bool:
        role = self._viewpoint()
        own = (role, *self.game["hands"].get(role, ()), *self.game["players"][role]["play"])
        return role in self.table.roles and card in own

    def headline(self) -> Text:
        game = self._playback.game if self._playback else self.game
        phase = (_PHASES[game["phase"]], RED if game["phase"] == "villain" else ASH)
        return spaced([(f"Round {game['round']}", HEADING), phase])

    def aim(self) -> Text:
        if decision := self.offered:
            return styled(captions.instruction(decision))
        if self._looking_at:
            whose = names.who(self.view, self._looking_at)
            return styled(f"Looking at {whose}. Press v for the next player.")
        return layout.piles(self.view, self._viewpoint()) if self.started else styled()

    def symbols(self) -> Text:
        return cards.key()

    def story(self) -> Text:
        return pages.story(self.view) if self.started else styled()

    def duration(self, event: Event) -> float:
        return playback.seconds(event, self.table.roles)

    def animate_event(self, event: Event) -> Iterator[float]:
        if self.started and event["type"] not in ("chat", "chat_deleted", "table"):
            self._playback = self._playback or playback.Playback(self.game)
            self._playback.advance(event)
            if seconds := self.duration(event):
                self.redraw()
                yield seconds

    def recall(self, events: list[Event]) -> None:
        self._recalled = {card: word for e in events for card, word in playback.badges(e).items()}
        self.redraw()

    def on_sheet_resized(self) -> None:
        self.redraw()
