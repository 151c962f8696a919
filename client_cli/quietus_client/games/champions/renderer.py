"""The Champions' renderer: a cursor over the cards, with which choices are picked and played."""

from collections.abc import Iterator
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from quietus_client.games.champions import (
    captions,
    cards,
    cursor,
    keys,
    layout,
    names,
    pages,
    playback,
    scenes,
)
from quietus_client.games.champions.decision import DONE, Decision
from quietus_client.games.champions.inquiries import Inquiries
from quietus_client.games.champions.lobby import Picker
from quietus_client.sdk.client import Client
from quietus_client.tui import tasks
from quietus_client.tui.renderer import Event, Renderer
from quietus_client.tui.screens.dialogs import Page
from quietus_client.tui.styled_text import AMBER, ASH, HEADING, RED, spaced, styled
from quietus_client.tui.table_api import Hurried
from quietus_client.tui.widgets.sheet import Sheet
from quietus_core.game import Move, Role, View

_PHASES = {"setup": "set-up", "player": "heroes' phase", "villain": "villain phase", "over": ""}
_USUAL_TARGETS = {"attack": "villain", "thwart": "main"}
_SHORTCUTS = {"f": "form", "w": "recover"}


class ChampionsRenderer(Renderer):
    BINDINGS: ClassVar[list[BindingType]] = keys.BINDINGS
    KEY_HELP = keys.HELP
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

    def suggest(self, move: Move | None) -> None:
        if move and self.offered and (spot := self.offered.spot_of(move.command)):
            self._point(spot)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.started or action in ("step", "enlarge")

    def _point(self, spot: str) -> None:
        self.cursor = spot
        if self.offered:
            self.offered.point(spot)
        self.redraw()

    def action_step(self, x: int, y: int) -> None:
        if not self.started:
            self._picker.step(x, y)
        elif self.offered and self.cursor in (listed := self.offered.defences()):
            self._point(cursor.stepped([listed], self.cursor, x + y, 0))
        else:
            self._point(cursor.stepped(self._rows(), self.cursor, x, y))

    def action_cycle(self, by: int) -> None:
        lit = self.offered.offers() if self.offered else None
        self._point(cursor.cycled(self._rows(), self.cursor, by, lit))

    def action_hand(self, place: int) -> None:
        if place < len(hand := self._rows()[2]):
            self.cursor = hand[place]
            self.action_pick()

    def action_pick(self) -> None:
        """A key that comes before its decision is on the screen only hurries the playback."""
        if decision := self.offered:
            before = decision.narrowed
            if command := decision.pick(self.cursor):
                self._send(decision.role, command)
            elif decision.narrowed is not before or decision.defences():
                self.cursor = decision.first_spot()
        elif self._playback:
            self.post_message(Hurried())
        self.redraw()

    def action_button(self, key: str) -> None:
        """Ending the turn or taking an attack is first shown, with what it would do."""
        if not (decision := self.offered):
            self.action_pick()
            return
        if decision.narrowed and not decision.varying:
            decision.back()
        if spot := next((each.spot for each in decision.buttons() if each.key == key), None):
            sure = key != "e" or spot in (self.cursor, DONE) or decision.kind == "window"
            self._point(spot)
            if sure:
                self.action_pick()
        elif key in _SHORTCUTS:
            self._explain(decision.role, _SHORTCUTS[key])

    def action_power(self, kind: str) -> None:
        if decision := self.offered:
            if decision.narrow(kind, decision.source or self.cursor):
                offers = decision.offers()
                self._point(self.cursor if self.cursor in offers else decision.first_spot())
            else:
                self._explain(decision.role, f"{kind} {_USUAL_TARGETS[kind]}")

    def _explain(self, role: Role, command: str) -> None:
        async def ask() -> None:
            verdict = await self.table.ask(f"why {role} {command}")
            tasks.complain(self, names.named(verdict["text"], self.view))

        tasks.run(self, ask, replacing="why")

    def action_payment(self) -> None:
        if (decision := self.offered) and decision.change_payment(self.cursor):
            self._point(next(iter(decision.ticked), DONE))

    def action_back(self) -> None:
        if decision := self.offered:
            source = decision.source
            decision.back()
            self._point(source if source and not decision.narrowed else decision.first_spot())

    def action_mute(self) -> None:
        card = (self.offered.source if self.offered else "") or self.cursor
        if self._is_own(card) and names.face(self.game, card).get("asks"):
            muted = scenes.is_muted(self.game, self._viewpoint(), card)
            command = f"{'unmute' if muted else 'mute'} {names.code(self.game, card)}"
            self._send(self._viewpoint(), command, captions.muting(self.game, card, muted=muted))
        else:
            tasks.complain(self, "Point at a card of yours that asks whether to react.")

    def action_enlarge(self) -> None:
        if not self.started:
            self._picker.enlarge()
            return
        source = self.offered.source if self.offered else ""
        card = self.cursor if self.cursor and ":" not in self.cursor else source or "villain"
        self.app.push_screen(Page(names.title(self.game, card), pages.card_page(self.game, card)))

    def action_discards(self) -> None:
        self.app.push_screen(Page("Discard piles, latest first", pages.discards(self.view)))

    def action_next_player(self) -> None:
        order = self.game["order"]
        self._looking_at = order[(order.index(self._viewpoint()) + 1) % len(order)]
        self.redraw()

    def _send(self, role: Role, command: str, done: str = "") -> None:
        async def send() -> None:
            if self.offered is not decision:
                return
            self._sending = True
            try:
                await self.table.send(role, command)
                if done:
                    tasks.tell(self, done)
            finally:
                self._sending = False
                self.redraw()

        decision = self.offered
        self.table.order(send)

    def on_sheet_resized(self) -> None:
        self.redraw()

    def on_sheet_pointed(self, pointed: Sheet.Pointed) -> None:
        spot = pointed.spot
        if self.started and spot != self.cursor and not spot.startswith(("key:", "to:")):
            self._point(spot)

    def on_sheet_clicked(self, clicked: Sheet.Clicked) -> None:
        kind, _, name = clicked.spot.partition(":")
        if not clicked.spot:
            return
        if not self.started:
            self._picker.click(clicked.spot)
        elif kind == "key":
            self.app.simulate_key(name)
        elif kind == "to":
            self._point(name)
        else:
            self._point(clicked.spot)
            (self.action_enlarge if clicked.secondary else self.action_pick)()
