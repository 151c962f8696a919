"""Turns keys and clicks on the assassins' board into commands."""

from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from quietus_client.games.assassins import bots, cards, forecast, tokens
from quietus_client.games.assassins.floorplan import BOARDS
from quietus_client.games.assassins.picture import LARGE, SMALL
from quietus_client.games.assassins.side_actions import SideActions
from quietus_client.sdk.client import Client
from quietus_client.tui import seating, tasks
from quietus_client.tui.screens.dialogs import Entry, Page, choose
from quietus_client.tui.styled_text import Part
from quietus_client.tui.widgets.canvas import Canvas
from quietus_client.tui.widgets.panels import Key
from quietus_core.game import Choice, View

_ARROWS = {"up": "n", "right": "e", "down": "s", "left": "w"}
_ATTACKS = ("shoot", "fight")
_TACTICS = ("primaris", "omegon")
_ORDERS = ("next", "auto")
_OVERTAKEN = "Play has moved on, so that key did nothing."


class AssassinsRenderer(SideActions):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(f"{key},shift+{key}", f"walk('{way}', 1)") for key, way in _ARROWS.items()),
        *(Binding(f"ctrl+{key}", f"walk('{way}', 5)") for key, way in _ARROWS.items()),
        *(Binding(str(n), f"select('{role}')") for n, role in enumerate(tokens.TEAM, 1)),
        Binding("tab", "cycle(1)"),
        Binding("shift+tab", "cycle(-1)"),
        Binding("escape", "cycle(0)"),
        Binding("enter", "commit"),
        Binding("t", "target"),
        Binding("n", "goal"),
        Binding("a", "actions"),
        Binding("f", "face"),
        Binding("x", "tactics"),
        Binding("s", "say('sprint')"),
        Binding("w", "say('heal')"),
        Binding("e", "say('end')"),
        Binding("p", "ping"),
        Binding("v", "overlay"),
        Binding("b", "board"),
        Binding("0", "zoom"),
        Binding("i", "cards"),
    ]
    KEY_HELP = (
        ("arrows", "move the cursor; with ctrl, five squares"),
        ("enter, click", "walk there, attack that renegade, or select that assassin"),
        ("1-4, tab", "select an assassin; esc brings the cursor back"),
        ("t", "point at the next renegade, targets first"),
        ("n", "point at a ping, or at the objective"),
        ("a", "all of the assassin's actions, with their odds"),
        ("f  s  w  x", "face, sprint, heal a wound, use a tactic"),
        ("e", "end the activation"),
        ("p", "ping the square; so does a right click"),
        ("v", "show or hide what the renegades see"),
        ("k  K", "the enemy's move: on the board; in words, with both decks"),
        ("enter, click", "with a bot selected: order it to that square, teammate or renegade"),
        ("H  Q  F", "with a bot selected: hold, quiet, free; esc gives no order"),
        ("$  S", "the score, item by item; save this position as a scenario"),
        ("b  0", "the other board; zoom"),
        ("i", "every figure's card"),
    )
    _menu_due = False
    """A menu waits for its forecasts, and an enter that is meant for it must move nobody."""

    def legend(self) -> list[Key]:
        if self.addressed:
            plain = [(order[0].upper(), order) for order in bots.PLAIN_ORDERS]
            return [("enter", "order"), *plain, ("escape", "cancel"), ("t", "target")]
        foreseeable = self.table.answers and self.game["phase"] in ("assassins", "chaos")
        kinds = {choice.data["kind"] for choice in self.offers()}
        here = self.offers_at(self.cursor)
        verb = here[0].data["kind"] if len(here) == 1 else "choose"
        player = bool(self.table.client and self.table.client.access == "player")
        keys = [
            ("enter", verb, here),
            ("a", "who acts next" if "next" in kinds else "actions", "next" in kinds),
            ("e", "end", "end" in kinds),
            ("t", "target", kinds.intersection(_ATTACKS)),
            ("x", "tactic", kinds.intersection(_TACTICS)),
            ("s", "sprint", "sprint" in kinds),
            ("f", "face", "face" in kinds),
            ("w", "heal", "heal" in kinds),
            (
                "K" if self.foreseeing else "k",
                "enemy's move" + " in words" * self.foreseeing,
                foreseeable,
            ),
            ("tab", "next", True),
            ("a", "actions", "end" in kinds),
            ("v", "sight", self.table.answers),
            ("b", BOARDS[self.plan.name == BOARDS[0]].title(), True),
            ("p", "ping", player),
            ("0", "zoom", True),
            ("i", "cards", True),
            ("S", "save", foreseeable),
        ]
        return [(key, does) for key, does, offered in keys if offered]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # In the lobby, tab leads back to the seats.
        return action != "cycle" or self.game["phase"] != "setup"

    def amend(self, options: View) -> View:
        return options | {"start": None} if "mission" in options else options

    def on_canvas_pointed(self, pointed: Canvas.Pointed) -> None:
        if (square := self.scale.square(self.plan, pointed.at)) and square != self.cursor:
            self.point(square, scroll=False)

    def on_canvas_picked(self, picked: Canvas.Picked) -> None:
        """Where a terminal does not report the mouse's moves, the first click only points."""
        if not (square := self.scale.square(self.plan, picked.at)):
            return
        foreseen = square == self.cursor
        self.point(square, scroll=False)
        if picked.secondary:
            self.action_ping()
        elif (
            foreseen
            or self.addressed
            or tokens.standing_on(self.game, self.plan.name, square) in tokens.TEAM
        ):
            self.action_commit()

    def action_walk(self, way: str, steps: int) -> None:
        self.point(self.plan.beside(self.cursor, way, steps))

    def action_select(self, role: str) -> None:
        """Only the player's own choice of a bot makes the next pick an order."""
        if role not in self.game["assassins"]:
            return
        if role in self.game["figures"] and self.intents.get(role, {}).get("may_instruct"):
            self.commander = self.commander if self.addressed else self.selected
            self.addressed = role
        self.select(role)

    def action_cycle(self, by: int) -> None:
        if self.addressed and not by:
            self.dismiss_bot()
            return
        team = [
            role for role in tokens.TEAM if role in self.game["figures"] or role == self.selected
        ]
        role = team[(team.index(self.selected) + by) % len(team)]
        (self.action_select if by else self.select)(role)

    def action_target(self) -> None:
        figures, aimed = (
            self.game["figures"],
            [each.data["target"] for each in self.offers(*_ATTACKS)],
        )
        x, y = self.plan.cells.get(figures.get(self.selected, {}).get("at", ""), (0, 0))

        def order(figure_id: str) -> tuple[bool, int]:
            far_x, far_y = self.plan.cells[figures[figure_id]["at"]]
            return figure_id not in aimed, abs(far_x - x) + abs(far_y - y)

        enemies = sorted(tokens.renegades(self.game, self.plan.name), key=order)
        self._point_at_next(
            [(self.plan.name, figures[each]["at"]) for each in enemies], "no renegade here"
        )

    def action_goal(self) -> None:
        self._point_at_next([*self.pointers.pings[::-1], *self.goals()], "nothing marked yet")

    def _point_at_next(self, places: list[tuple[str, str]], lack: str) -> None:
        if not places:
            tasks.tell(self, f"There is {lack}.")
            return
        places, here = list(dict.fromkeys(places)), (self.plan.name, self.cursor)
        board, square = places[(places.index(here) + 1) % len(places) if here in places else 0]
        self.point(square, board)

    def action_overlay(self) -> None:
        self.overlay = not self.overlay
        self.redraw()

    def action_board(self) -> None:
        board = BOARDS[self.plan.name == BOARDS[0]]
        there = [each["at"] for each in self.game["figures"].values() if each["board"] == board]
        self.point(min(there, default=""), board)

    def action_zoom(self) -> None:
        self.zoom = SMALL if self.scale is LARGE else LARGE
        self.point(self.cursor)

    def action_cards(self) -> None:
        self.app.push_screen(
            Page(
                "Cards",
                cards.dossier(self.view, self.game, self.selected, self.table.client, self.outlook),
            )
        )

    def action_ping(self) -> None:
        if client := self.table.client:
            tasks.run(self, partial(self._ping, client, self.plan.name, self.cursor))

    async def _ping(self, client: Client, board: str, square: str) -> None:
        await client.request("signal", kind="ping", data={"board": board, "square": square})
        self.mark(board, square)
        self.redraw()

    def action_commit(self) -> None:
        if self._menu_due:
            return
        there = tokens.standing_on(self.game, self.plan.name, self.cursor)
        if self.game["phase"] == "setup":
            self.table.order(partial(self._swap, there))
        elif self.addressed:
            order = bots.order_at(self.position, self.plan.name, self.cursor)
            if order != f"follow {self.addressed}":
                self.action_instruct(order)
        elif self.intents.get(there, {}).get("may_instruct"):
            self.action_select(there)
        elif there == self.selected:
            self.action_actions()
        elif there in tokens.TEAM:
            self.select(there)
        else:
            self.table.order(
                partial(self._commit, self.selected, self.cursor, there, self.foreseen)
            )

    async def _commit(self, role: str, square: str, there: str, foreseen: Choice | None) -> None:
        """The arguments are as they were when the key was pressed, perhaps during playback."""
        if role != self.selected or there != tokens.standing_on(self.game, self.plan.name, square):
            tasks.complain(self, _OVERTAKEN)
            return
        if not self._may_command():
            return
        choices = self.offers_at(square)
        if len(choices) == 1 and choices[0].data["kind"] not in _TACTICS:
            await self._give(role, choices[0], foreseen)
        elif choices:
            await self._pick(tokens.name(self.game, there), choices)
        elif self.game["figures"].get(role, {}).get("board", self.plan.name) != self.plan.name:
            tasks.complain(self, f"{tokens.name(self.game, role)} is not on this board.")
        elif not there or there == "familiar":
            await self._say_why(f"move {square}")
        else:
            await self._say_why(f"{'next' if 'chaos' in self.game else 'attack'} {there}")

    def action_say(self, command: str) -> None:
        async def say(role: str) -> None:
            if role != self.selected:
                tasks.complain(self, _OVERTAKEN)
            elif choices := self.offers(command):
                await self._give(role, choices[0], None)
            elif self._may_command():
                await self._say_why(command)

        self.table.order(partial(say, self.selected))

    def action_actions(self) -> None:
        self._offer((*_ORDERS, *_ATTACKS, *_TACTICS, "sprint", "heal", "face", "end"), "end")

    def action_tactics(self) -> None:
        self._offer(_TACTICS, *_TACTICS)

    def action_face(self) -> None:
        self._offer(("face",), "face")

    def _offer(self, kinds: tuple[str, ...], *lacking: str) -> None:
        """With no choice of these kinds, say why the `lacking` commands are refused."""

        async def offer(role: str) -> None:
            if role != self.selected:
                tasks.complain(self, _OVERTAKEN)
            elif choices := self.offers(*kinds):
                await self._pick(tokens.name(self.game, role), choices)
            elif self._may_command():
                await self._say_why(*lacking)

        self.table.order(partial(offer, self.selected))

    async def _pick(self, title: Part, choices: list[Choice]) -> None:
        role = self.selected
        if not (choices := await self._with_forecasts(role, choices)):
            return
        turning = all(choice.data["kind"] == "face" for choice in choices)
        entries = [
            Entry(forecast.in_short(choice), choice, choice.data["facing"] if turning else "")
            for choice in choices
        ]
        picked, foreseen = await self._choose_in_sight(title, entries)
        if picked:
            await self._give(role, picked, foreseen)

    async def _give(self, role: str, choice: Choice, foreseen: Choice | None) -> None:
        """A risk is run only once its forecast has been on the screen."""
        if not forecast.is_known(choice):
            if not (whole := await self._with_forecasts(role, [choice])):
                return
            choice = whole[0]
        if forecast.is_risky(choice) and choice != foreseen:
            entries = [Entry(choice.label, choice, "y")]
            if not (await self._choose_in_sight("Go ahead, with this risk?", entries))[0]:
                return
        await self.table.send(role, choice.command)

    async def _with_forecasts(self, role: str, choices: list[Choice]) -> list[Choice]:
        self._menu_due = True
        try:
            whole = await forecast.completed(self.table, role, choices)
        finally:
            self._menu_due = False
        if whole and role == self.selected:
            return whole
        tasks.complain(self, _OVERTAKEN)
        return []

    async def _choose_in_sight(
        self, title: Part, entries: list[Entry[Choice]]
    ) -> tuple[Choice | None, Choice | None]:
        """What was picked, and the choice whose forecast was shown at the time."""
        cursor = self.cursor
        picked = await choose(self, title, entries, self.preview)
        foreseen, self.previewed = self.previewed, None
        self.point(cursor)
        return picked, foreseen

    async def _say_why(self, *commands: str) -> None:
        assert self.table.client
        if self.view["table"]["paused"]:
            tasks.complain(self, "The game is paused.")
            return
        answers = [await self.table.client.ask(f"why {self.selected} {each}") for each in commands]
        tasks.complain(self, " ".join({each.get("why", _OVERTAKEN): 0 for each in answers}))

    def _may_command(self) -> bool:
        if not self.acting_role():
            whose = seating.holder(self.view, self.selected, self.table.client).plain
            tasks.tell(self, f"You do not play {tokens.name(self.game, self.selected)} ({whose}).")
        return bool(self.acting_role())

    async def _swap(self, role: str) -> None:
        if role not in tokens.TEAM:
            return
        assert self.table.client
        others = [Entry(tokens.name(self.game, each), each) for each in tokens.TEAM if each != role]
        if other := await choose(self, f"{tokens.name(self.game, role)} swaps places with", others):
            start = self.view["table"]["options"]["start"]
            swapped = start | {role: start[other], other: start[role]}
            await self.table.client.request("configure", options={"start": swapped})
