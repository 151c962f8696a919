"""The Champions' renderer: a cursor over the cards, with which choices are picked and played."""

from typing import ClassVar

from textual.binding import BindingType

from quietus_client.games.champions import (
    by_hand,
    captions,
    cursor,
    keys,
    names,
    pages,
    scenes,
)
from quietus_client.games.champions.board import Board
from quietus_client.games.champions.decision import DONE
from quietus_client.tui import tasks
from quietus_client.tui.screens.dialogs import Page
from quietus_client.tui.table_api import Hurried
from quietus_client.tui.widgets.sheet import Sheet
from quietus_core.game import Move, Role

_USUAL_TARGETS = {"attack": "villain", "thwart": "main"}
_SHORTCUTS = {"f": "form", "w": "recover"}


class ChampionsRenderer(Board):
    BINDINGS: ClassVar[list[BindingType]] = keys.BINDINGS
    KEY_HELP = keys.HELP

    def suggest(self, move: Move | None) -> None:
        if move and self.offered and (spot := self.offered.propose(move.command)):
            self._point(spot)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.started or action in ("step", "enlarge", "pick")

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
        if not self.started:
            self._picker.open()
        elif self.offered and self.offered.by_hand and not self.cursor.startswith("do:"):
            self.action_by_hand(True)
        elif decision := self.offered:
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
            sure |= decision.by_hand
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

    def action_by_hand(self, on_card: bool) -> None:
        async def work() -> None:
            if command := await by_hand.command(self, role, card):
                await self.table.send(role, command)

        role, card = self._viewpoint(), self.cursor * (on_card and ":" not in self.cursor)
        self.table.order(work)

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
