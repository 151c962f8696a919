"""Shows the assassins' game, and follows the cursor. It gives no command."""

import asyncio
from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll

from quietus_client.games.assassins import (
    bots,
    cards,
    forecast,
    picture,
    tokens,
)
from quietus_client.games.assassins.explanations import explain
from quietus_client.games.assassins.floorplan import BOARDS, Floorplan
from quietus_client.games.assassins.forecast_panel import ForecastPanel
from quietus_client.games.assassins.picture import LARGE, SMALL, Marks, Picture, Scale
from quietus_client.games.assassins.playback import Playback, duration_of
from quietus_client.games.assassins.pointers import Ping, Pointers
from quietus_client.sdk.client import Client
from quietus_client.sdk.notices import Signal
from quietus_client.tui import seating, tasks
from quietus_client.tui.renderer import Event, Renderer
from quietus_client.tui.styled_text import AMBER, GREEN, RED, VIOLET, styled
from quietus_client.tui.widgets.canvas import Canvas
from quietus_client.tui.widgets.panels import Key, KeyBar, Panel
from quietus_core.game import Choice, Move, Role, View

_PING_SECONDS = 6
_GLANCE_SECONDS = 0.04
"""A cursor that passes over a square in less time asks for no forecast."""
_PACING = (("space", "skip"), ("+", "faster"), ("-", "slower"))


def _sight_key(game: View) -> object:
    """Positions that were stored with no key go by their figures."""
    return game.get("sight_key", [game["figures"], game["rooms"]])


class Board(Renderer):
    INTERLUDES = frozenset({"chaos"})
    EVENT_STYLES: ClassVar[dict[str, str]] = {
        "chaos": VIOLET,
        "card": VIOLET,
        "alert": AMBER,
        "wound": RED,
        "death": f"bold {RED}",
        "reveal": GREEN,
    }

    def __init__(self, client: Client | None, view: View) -> None:
        super().__init__(client, view)
        self.selected = next(iter(tokens.TEAM))
        self.table.brief = True
        self.table.needed = lambda: [self.selected] if self.acting_role() else []
        self.plan = Floorplan(self.game, BOARDS[0])
        self.cursor = next(iter(self.plan.cells))
        self.previewed: Choice | None = None
        """The choice that a menu or a hint is showing, in place of the cursor's."""
        self.foreseen: Choice | None = None
        """The choice whose whole forecast is on the screen."""
        self.overlay = True
        self.foreseeing = False
        """Whether the enemy's move is on show. Only then is the server asked for it."""
        self.addressed = ""
        """The bot to which enter and a click give an order. They then move nobody."""
        self.commander = ""
        """Who was selected before a bot was addressed."""
        self.intents: dict[Role, View] = {}
        self.threats: View = {}
        self.zoom: Scale | None = None
        self.pointers = Pointers()
        self.canvas = Canvas()
        self.canvas.ruler_width = picture.RULER
        self.sight: View = {}
        self._lit: tuple[str, set[str]] = ("", set())
        self._playback: Playback | None = None
        self._recalled: list[str] = []
        self._sought: list[Choice] = []
        self._consulted: View | None = None
        self._followed: object = None
        self._intended: object = None
        self._forecast, self._actions = ForecastPanel(id="forecast"), KeyBar(id="actions")
        self._cards, self._strip = Panel(), Panel(id="strip")
        self._guides = Panel(id="guide"), Panel(id="side-guide")

    def compose(self) -> ComposeResult:
        with Vertical(id="main"):
            yield Horizontal(self._guides[0], self.canvas, self._strip)
            yield self._forecast
            yield self._actions
        yield VerticalScroll(self._guides[1], self._cards, id="side", can_focus=False)

    @property
    def position(self) -> View:
        """The game as it is drawn, which lags while events are played out."""
        return self._playback.game if self._playback else self.game

    @property
    def scale(self) -> Scale:
        room = self.canvas.size.with_height(self.canvas.size.height + self._forecast.borrowed)
        fits = room.region.contains_region(LARGE.whole(self.plan))
        return self.zoom or (LARGE if fits else SMALL)

    @property
    def outlook(self) -> cards.Outlook:
        """A replay has no intents, but it has the orders."""
        orders = self.view["table"].get("orders", {})
        stored = {role: {"order": order} for role, order in orders.items()}
        return cards.Outlook(stored | self.intents, {} if self._playback else self.threats)

    def offers(self, *kinds: str) -> list[Choice]:
        """The selected assassin's choices of these kinds, or of all."""
        offered = self.table.choices.get(self.selected, []) if self.table.ready else []
        return [choice for choice in offered if not kinds or choice.data["kind"] in kinds]

    def offers_at(self, square: str) -> list[Choice]:
        """The walk to a square, or what can be done to the figure on it, the best odds first."""
        there = tokens.standing_on(self.game, self.plan.name, square)
        if there:
            aimed = [choice for choice in self.offers() if choice.data.get("target") == there]
            return sorted(aimed, key=lambda each: -each.data.get("odds", {}).get("hit", 0))
        if self.game["figures"].get(self.selected, {}).get("board") != self.plan.name:
            return []
        return [choice for choice in self.offers("move") if choice.data["to"] == square]

    def legend(self) -> list[Key]:
        raise NotImplementedError

    def point(self, square: str, board: str = "", *, scroll: bool = True) -> None:
        self._turn_to(board or self.plan.name)
        self.cursor = square if square in self.plan.cells else self.cursor
        self.redraw()
        if scroll:
            self._keep_in_sight(self.cursor)

    def select(self, role: Role) -> None:
        self.selected, self.addressed = role, role if role == self.addressed else ""
        self.table.catch_up(self.redraw)
        figure = self.game["figures"].get(role, {})
        self.point(figure.get("at", ""), figure.get("board", ""))

    def preview(self, choice: Choice | None) -> None:
        self.previewed = choice
        data = choice.data if choice else {}
        target = self.game["figures"].get(data.get("target"), {})
        self.point(data.get("to") or target.get("at", ""), target.get("board", ""))

    def _turn_to(self, board: str) -> None:
        if not self.plan.shows(self.position, board):
            self.plan = Floorplan(self.position, board)
            if self.cursor not in self.plan.cells:
                self.cursor = min(self.plan.floor)

    def _keep_in_sight(self, square: str) -> None:
        self.canvas.keep_in_sight(self.scale.region(self.plan, square))

    def on_canvas_resized(self) -> None:
        self.point(self.cursor)

    def headline(self) -> Text:
        return cards.headline(self.position)

    def aim(self) -> Text:
        if self.game["phase"] == "setup":
            return styled((self.game["content"]["title"], "bold"))
        return cards.objective(self.game)

    def symbols(self) -> Text:
        return picture.symbols(self.game)

    def story(self) -> Text:
        return cards.story(self.game, self.view["outcome"])

    def acting_role(self) -> Role | None:
        return (
            self.selected
            if self.table.client and self.selected in self.table.client.roles
            else None
        )

    def show(self, view: View) -> None:
        before, self.view = self.game, view
        self._playback, self._recalled = None, []
        if self.game is not before:
            self.threats, self._lit, self.previewed = {}, ("", set()), None
            if _sight_key(self.game) != _sight_key(before):
                self.sight = {}
            self.pointers.follow(before, self.game)
            self._forecast.give_back()
        self._ask_intents()
        if self.addressed in self.game["figures"]:
            self.redraw()
        else:
            self.addressed = ""
            self._follow_play(new_round=self.game["round"] != before["round"])

    def _ask_intents(self) -> None:
        table, client = self.view["table"], self.table.client
        asked = [self.game, table.get("orders"), table["seats"], table["status"]]
        if not client or asked == self._intended or self.game is not client.view.get("game"):
            return
        self._intended = asked
        seated = any(table["players"][each].get("bot") for each in table["seats"].values())

        async def ask() -> None:
            self.intents = await self.table.intents() if seated else {}
            if self.addressed not in self.intents:
                self.addressed = ""
            self.redraw()

        if seated or self.intents:
            tasks.run(self, ask, replacing="intents", quietly=True)

    def _follow_play(self, *, new_round: bool) -> None:
        """When the turn passes, select whoever it passed to, but never take a player's own away."""
        game, waiting = self.game, self.view["waiting"]
        held = self.table.client.roles if self.table.client else []
        mine = [role for role in waiting if role in held]
        advised = [role for role in mine if role == self._advice.get("role")]
        due = advised or mine or [role for role in waiting if role == game.get("active")]
        if game.get("ending") == "drask":
            due = [
                role
                for role in tokens.TEAM
                if game["figures"].get(role, {}).get("board") == "temple"
            ]
        figure = game["figures"].get(self.selected, {})
        state = (due, game["round"], game["content"]["name"], figure.get("board"))
        if state == self._followed:
            self.redraw()
        else:
            living = [
                role for role in (*held, self.selected, *tokens.TEAM) if role in game["figures"]
            ]
            stays = self.selected in due and not new_round
            role = self.selected if stays else [*due, *living, self.selected][0]
            board = game["figures"].get(role, {}).get("board")
            self._followed = (*state[:-1], board)
            self.select(role)

    async def consult(self) -> None:
        game = self.game
        sight = self.sight or await self.table.ask("sight")
        if game is self.game:
            self.sight, self._consulted = sight, game
            await self.foresee()

    async def foresee(self) -> None:
        game = self.game
        if self.foreseeing and not self.threats and game["phase"] in ("assassins", "chaos"):
            threats = await self.table.ask("threats")
            self.threats = threats if self.foreseeing and game is self.game else {}

    def duration(self, event: Event) -> float:
        return duration_of(event)

    def animate_event(self, event: Event) -> Iterator[float]:
        playback = self._playback = self._playback or Playback(self.game)
        for seconds in playback.frames(event):
            # A teammate's move must not pull a player away from the one that they are planning.
            planning = self.acting_role() in self.view["waiting"] and not playback.in_chaos
            follows = not self.addressed and (not planning or event.get("id") == self.selected)
            if playback.board and follows:
                self._turn_to(playback.board)
                self.redraw()
                self._keep_in_sight(playback.square)
            else:
                self.redraw()
            yield seconds

    def recall(self, events: list[Event]) -> None:
        figures = self.game["figures"]
        if actor := next((each["id"] for each in events if each.get("id") in tokens.TEAM), ""):
            walks = [each for each in events if each["type"] == "move"]
            self._recalled = [square for walk in walks for square in walk["route"]]
            self.select(actor if actor in figures else self.selected)

    def suggest(self, move: Move | None) -> None:
        if move:
            self.select(move.role)
        known = filter(forecast.is_known, self.offers())
        offered = (each for each in known if move and each.command == move.command)
        self.preview(choice := next(offered, None))
        self.workers.cancel_group(self, "suggestion")
        if move and not choice and self.table.answers:
            tasks.run(self, partial(self._trace, move), replacing="suggestion")

    async def _trace(self, move: Move) -> None:
        """Preview a hint whose forecast is not at hand, such as a route that is spelled out."""
        if told := (await self.table.ask(f"why {move.role} {move.command}")).get("choice"):
            self.preview(Choice(told["command"], told["label"], told))

    def show_signal(self, signal: Signal) -> None:
        player, data = signal.fields["player"], signal.fields["data"]
        if signal.kind == "pointer":
            self.pointers.hear_pointer(player, data, self.game)
        elif ping := self.mark(data.get("board") or self.plan.name, data.get("square")):
            who = seating.name(self.view, player)
            tasks.tell(
                self, f"{who} points at {ping.square} in the {ping.board.title()} (n looks)."
            )
        self.redraw()

    def mark(self, board: object, square: object) -> Ping | None:
        """Show a ping for a few seconds, if there is such a square."""
        ping = Ping(str(board), str(square))
        if ping.board not in BOARDS or ping.square not in Floorplan(self.game, ping.board).cells:
            return None

        def fade() -> None:
            self.pointers.pings.remove(ping)
            self.redraw()

        self.pointers.pings.append(ping)
        self.set_timer(_PING_SECONDS, fade)
        return ping

    def goals(self) -> list[Ping]:
        """The squares that the lesson, or else the objective, points out."""
        goal = self.game.get("guide") or self.game["objective"]
        squares = [self._advice["to"]] if "to" in self._advice else goal["squares"]
        return [Ping(goal["board"], square) for square in squares]

    @property
    def _advice(self) -> View:
        advice: View = self.game.get("guide", {}).get("advice", {})
        return advice

    def redraw(self) -> None:
        self._turn_to(self.plan.name)
        game, playback = self.position, self._playback
        choices = [self.previewed] if self.previewed else self.offers_at(self.cursor)
        marks = self._marks_in_play(playback) if playback else self._marks(choices)
        self.canvas.draw(Picture(game, self.plan, marks, self.scale).strips())
        if playback and not self.addressed:
            self._forecast.show(playback.caption())
        else:
            self._forecast.show_whole(explain(self, choices))
        shown = choices and not playback and forecast.is_known(choices[0])
        self.foreseen = choices[0] if shown else None
        self._seek_forecasts([] if playback or self.addressed else choices)
        self._actions.offer(_PACING if playback and playback.in_chaos else self.legend())
        self._cards.show(
            cards.side(
                self.view, game, self.selected, self.plan.name, self.table.client, self.outlook
            )
        )
        self._strip.show(cards.strip(game, self.selected, self.outlook))
        guide = game.get("guide") if game["phase"] != "setup" else None
        self.set_class(bool(guide), "guided")
        for panel in self._guides:
            panel.show(cards.lesson(guide) if guide else styled())

    def _seek_forecasts(self, choices: list[Choice]) -> None:
        role, lacking = self.selected, [each for each in choices if not forecast.is_known(each)]

        async def seek() -> None:
            await asyncio.sleep(_GLANCE_SECONDS)
            try:
                found = await forecast.completed(self.table, role, lacking)
            finally:
                if self._sought is lacking:
                    self._sought = []
            if found:
                self.redraw()

        if lacking != self._sought:
            self._sought = lacking
            self.workers.cancel_group(self, "forecast")
            if lacking:
                tasks.run(self, seek, replacing="forecast", quietly=True)

    def _marks_in_play(self, playback: Playback) -> Marks:
        marks = Marks(self.cursor if self.addressed else "")
        if playback.board != self.plan.name:
            return marks
        marks.lit, marks.route, marks.flagged = {playback.square}, playback.route, {playback.struck}
        marks.flashes = playback.flashes
        marks.risk = "seen" if playback.in_chaos else "safe"
        return marks

    def _marks(self, choices: list[Choice]) -> Marks:
        game, plan, figures = self.game, self.plan, self.game["figures"]
        marks = Marks(self.cursor, self.sight.get(plan.name, {}) if self.overlay else {})
        marks.goals = {goal.square for goal in self.goals() if goal.board == plan.name}
        marks.pings = {ping.square for ping in self.pointers.pings if ping.board == plan.name}
        patrols = [each for each in self.threats.get("patrols", ()) if each["board"] == plan.name]
        marks.beats = {square for each in patrols for square in each["squares"]}
        for role, intent in self.outlook.intents.items():
            goal = bots.goal(intent.get("order", ""))
            if goal and goal[0] == plan.name and role in figures:
                marks.pennants[goal[1]] = role
        if self.table.answers:
            marks.lit = self._look()
        walker, pointer = figures.get(self.selected, {}), {}
        if walker.get("board") == plan.name:
            marks.reach = {move.data["to"]: move.data["risk"] for move in self.offers("move")}
            marks.route = self._recalled
        for choice in choices[:1]:
            marks.flagged = {
                figures[each]["at"] for each in choice.data.get("marks", ()) if each in figures
            }
            if route := choice.data.get("route"):
                marks.route, marks.risk = [walker["at"], *route], choice.data["risk"]
                pointer = {"role": self.selected, "board": plan.name, "route": route}
        if self.table.client:
            marks.considered = self.pointers.routes(game, plan, self.table.client.online)
            sharing = self.table.ready and self.table.client.access == "player"
            if sharing and pointer != self.pointers.wanted:
                self.pointers.wanted = pointer
                share = partial(self.pointers.share, self.table, pointer)
                tasks.run(self, share, replacing="pointer", quietly=True)
        return marks

    def _look(self) -> set[str]:
        """What the renegade pointed at sees, or what the assassin would see after turning."""
        there = tokens.standing_on(self.game, self.plan.name, self.cursor)
        question = ""
        if self.previewed and self.previewed.data["kind"] in ("face", "omegon"):
            question = f"sight {self.selected} {self.previewed.data.get('facing', '')}"
        elif self._consulted is self.game and there in tokens.renegades(self.game, self.plan.name):
            question = f"sight {there}"

        async def ask() -> None:
            squares = set((await self.table.ask(question))["squares"])
            if self._lit[0] == question:
                self._lit = question, squares
                self.redraw()

        if question != self._lit[0]:
            self._lit = question, set()
            if question:
                tasks.run(self, ask, replacing="look", quietly=True)
        return self._lit[1]
