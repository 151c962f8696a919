"""The keys that make no move: orders to bots, the enemy's move, the score, and saving."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from quietus_client.games.assassins import bots, reports, tokens
from quietus_client.games.assassins.board import Board
from quietus_client.tui import tasks
from quietus_client.tui.screens.dialogs import Page
from quietus_client.tui.styled_text import lines


class SideActions(Board):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("k", "foresee"),
        Binding("K", "threats"),
        Binding("dollar_sign", "score"),
        Binding("S", "scenario"),
        *(Binding(order[0].upper(), f"instruct('{order}')") for order in bots.PLAIN_ORDERS),
    ]

    def dismiss_bot(self) -> None:
        """The cursor goes back to the player's assassin, so a doubled enter moves nobody."""
        self.addressed = ""
        own = (role for role in (self.commander, *self.table.roles) if role in self.table.roles)
        held = [role for role in own if role in self.game["figures"]]
        due = [role for role in held if role in self.view["waiting"]]
        self.select([*due, *held, self.selected][0])

    def action_instruct(self, order: str) -> None:
        if not (role := self.addressed):
            tasks.tell(self, "Select a teammate that a bot plays, and then give the order.")
            return
        told = f"{tokens.name(self.game, role)} is told to {bots.in_words(self.position, order)}."

        async def instruct() -> None:
            await self.table.instruct(role, order)
            tasks.tell(self, told)
            if self.addressed == role:
                self.dismiss_bot()

        tasks.run(self, instruct)

    def action_foresee(self) -> None:
        async def show() -> None:
            await self.foresee()
            self.redraw()

        if self._can_ask():
            self.foreseeing, self.threats = not self.foreseeing, {}
            tasks.run(self, show, replacing="threats")

    def action_threats(self) -> None:
        async def show() -> None:
            threats = self.threats or await self.table.ask("threats")
            self.app.push_screen(Page("The enemy's move", lines(reports.enemy_move(threats))))

        if self._can_ask():
            tasks.run(self, show, replacing="threats")

    def action_score(self) -> None:
        if rows := reports.score(self.game):
            self.app.push_screen(Page("Score", lines(rows)))

    def action_scenario(self) -> None:
        async def save() -> None:
            saved = await self.table.ask("scenario")
            self.table.save_text(saved["name"], saved["text"])

        if self._can_ask():
            tasks.run(self, save)

    def _can_ask(self) -> bool:
        if not self.table.answers:
            tasks.tell(self, "That needs the game's server, and this replay is of a file.")
        elif self.game["phase"] in ("setup", "over"):
            tasks.tell(self, "That needs a game under way.")
        else:
            return True
        return False
