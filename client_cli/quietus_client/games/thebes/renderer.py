"""The Seven Gates' renderer: a cursor over the table, with which choices are picked and played."""

from collections.abc import Iterator
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from quietus_client.games.thebes import (
    captions,
    descriptions,
    layout,
    names,
    pages,
    playback,
    scores,
    shapes,
)
from quietus_client.games.thebes.city import Sketch
from quietus_client.games.thebes.picking import Picking
from quietus_client.games.thebes.picture import Picture
from quietus_client.games.thebes.previews import Previews
from quietus_client.games.thebes.selection import Selection
from quietus_client.games.thebes.spots import nearest
from quietus_client.sdk.client import Client
from quietus_client.tui.renderer import Event, Renderer
from quietus_client.tui.styled_text import AMBER, ASH, HEADING, lines, spaced, styled
from quietus_client.tui.table_api import Hurried
from quietus_core.game import Choice, Move, Role, View

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_CONTROLS = ("key:", "way:")
_NOT_THE_GAMES = ("chat", "chat_deleted", "table")
_SENTENCES_SHOWN = 3
_PAGE_WIDTH = 74
_INTRODUCTION = (
    "Rival houses spend ten rounds rebuilding Thebes, and the most victory points win.",
    "Seats that stay empty drop out, and a lone player faces Antigone.",
    "New to it? Turn on Guided game in the options, or press r for the rules.",
)


class ThebesRenderer(Renderer):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"step({x}, {y}, False)") for key, (x, y) in _ARROWS.items()),
        *(Binding(f"shift+{key}", f"step({x}, {y}, True)") for key, (x, y) in _ARROWS.items()),
        *(Binding(str(n), f"page('{name}')") for n, name in enumerate(pages.PAGES, 1)),
        Binding("tab,n", "cycle(1)"),
        Binding("shift+tab", "cycle(-1)"),
        Binding("enter", "pick"),
        Binding("escape,backspace", "back"),
        Binding("t", "turn"),
        Binding("e", "pass"),
        Binding("i", "lesson"),
        Binding("pagedown", "leaf(1)"),
        Binding("pageup", "leaf(-1)"),
    ]
    KEY_HELP = (
        ("arrows, tab", "go between the lit places, to see what each would do"),
        ("shift+arrows", "point at anything, as the mouse does, to read about it"),
        ("enter, click", "choose what is pointed at"),
        ("esc", "take back a pick that has not been played"),
        ("t, right click", "turn the tile, or take another path"),
        ("e", "point at End your turn, Stay or Skip"),
        ("1 to 7", "the city, houses, contracts, altars, council and heroes, fate, score"),
        ("pgdn pgup", "the rest of a long page"),
        ("i", "read a guided game's lesson again"),
    )
    INTERLUDES = frozenset({"card", "attack", "prosperity"})
    EVENT_STYLES: ClassVar[dict[str, str]] = {
        "round": HEADING,
        "turn": "bold",
        "attack": AMBER,
        "prosperity": AMBER,
    }

    def __init__(self, client: Client | None, view: View) -> None:
        super().__init__(client, view)
        self.table.brief = True
        self.table.needed = lambda: [r for r in self.table.roles if r in self.view["waiting"]]
        self.selection = Selection()
        self._previews = Previews(self)
        self._picture = Picture()
        self._sending = False
        self._staged: View | None = None
        self._touched: set[str] = set()
        self._account: list[str] = []

    def compose(self) -> ComposeResult:
        yield self._picture

    @property
    def offered(self) -> Picking | None:
        """The decision, while the screen shows it and it can be made."""
        return self.selection.picking if self.table.ready and not self._sending else None

    @property
    def shown_choice(self) -> Choice | None:
        """What enter would play."""
        return self.selection.choice if self.offered else None

    def acting_role(self) -> Role | None:
        role = self.game.get("step", {}).get("role")
        return role if role in self.table.roles else None

    def _viewpoint(self) -> Role:
        players = [role for role in self.game["order"] if "estate" in self.game["houses"][role]]
        own = [role for role in players if role in (self.table.roles or self.game["hands"])]
        deciding = self.game.get("step", {}).get("role")
        role: Role = deciding if deciding in (own or players) else (own or players)[0]
        return role

    def _guide(self) -> View:
        guide: View = self.game.get("guide", {}).get(self.acting_role(), {})
        return guide

    def show(self, view: View) -> None:
        self._staged = None
        super().show(view)

    def redraw(self) -> None:
        width, height = self._picture.size
        if "city" not in self.game:
            welcome = [styled(("The Seven Gates", HEADING)), *map(styled, _INTRODUCTION)]
            self._picture.draw(layout.prose(welcome, width), (), (), "")
            return
        self._follow_decision()
        if not (width and height):
            return
        view = self.view | {"game": self._staged} if self._staged else self.view
        picking = self.offered
        targets = list(picking.targets) if picking else []
        choice = self.shown_choice and self._previews.of(self.shown_choice)
        scene = layout.Scene(
            view=view,
            role=self._viewpoint(),
            page=self.selection.page,
            scrolled=self.selection.scrolled,
            sketch=picking.sketch(self.selection.cursor, choice) if picking else Sketch(),
            cursor="" if self.selection.reading else self.selection.cursor,
            targets=targets,
            button=lambda target: captions.button(view, picking, target) if picking else styled(),
            instruction=captions.instruction(picking) if picking else "",
            caption=self._caption(view, choice),
            keys=self._keys(),
        )
        touched = {picking.spot_of(pick) for pick in picking.made} if picking else self._touched
        self._picture.draw(
            layout.arrange(scene, width, height), targets, touched, self.selection.cursor
        )

    def _follow_decision(self) -> None:
        """Starts afresh when the position has changed, and keeps the picks made when it has not."""
        role, picking = self.acting_role(), self.selection.picking
        choices = self.table.choices.get(role or "")
        withdrawn = self.table.ready and not choices
        if picking and (picking.game != self.game or picking.role != role or withdrawn):
            self.selection.clear()
        if role and choices and self.table.ready and not self.selection.picking:
            self.selection.begin(self.game, role, choices, self._guide())
            self._previews = Previews(self)
            self._account, self._touched = [], set()

    def _caption(self, view: View, choice: Choice | None) -> list[Text]:
        picking = self.offered
        if picking and self.selection.reading:
            return captions.lesson(view, self._guide())
        if picking and choice:
            advice = self._guide().get("advice", {})
            reason = advice["text"] if advice.get("command") == choice.command else ""
            return captions.forecast(view, picking, self.selection.cursor, choice, reason)
        if picking and self.selection.cursor in picking.targets:
            return captions.outlook(view, picking, self.selection.cursor, self._previews.of)
        if self._staged or not self.selection.cursor or self._sending:
            return [styled(" ".join(self._account))]
        about = descriptions.describe(view, self._viewpoint(), self.selection.cursor)
        if not picking:
            return [styled(about)]
        why = descriptions.why_not(
            view, picking.role, self.selection.cursor, begun=bool(picking.made)
        )
        return [spaced([(why, AMBER), about], " ")]

    def _keys(self) -> list[tuple[str, str]]:
        if not (picking := self.offered):
            return []
        keys = [
            ("enter", "play" if self.shown_choice else "choose"),
            ("tab", "next"),
            ("escape", "back" * bool(picking.made)),
            ("t", captions.other_way(picking.ways(self.selection.cursor))),
            ("right", "point"),
            ("i", "lesson" * bool(self._guide())),
        ]
        return [(key, does) for key, does in keys if does]

    def headline(self) -> Text:
        game = self._staged or self.game
        fate = game["fate"][str(game["round"])]
        ends = game["legend"]["prosperity"].get(fate.get("tile"), {}).get("title", "conflict")
        after = (f"then {ends}" * ("step" in game), AMBER if fate["kind"] == "conflict" else ASH)
        return spaced([(f"Round {game['round']}/{game['rounds']}", HEADING), after])

    def aim(self) -> Text:
        if (step := (self._staged or self.game).get("step")) is None:
            return styled()
        if not step:
            return styled(("Fate strikes.", AMBER))
        who = names.who(self.view, step["role"])
        if "heading" not in step:
            return styled(f"{who}'s turn.")
        return styled((f"{who}: {step['heading']}. {step['text'].replace('your', 'the')}", ASH))

    def symbols(self) -> Text:
        return shapes.key()

    def story(self) -> Text:
        return lines([*scores.by_source(self.view, _PAGE_WIDTH), "", *scores.by_round(self.view)])

    def duration(self, event: Event) -> float:
        return playback.seconds(event, self.table.roles)

    def animate_event(self, event: Event) -> Iterator[float]:
        if "city" not in self.game or event["type"] in _NOT_THE_GAMES:
            return
        self._staged = self._staged or playback.staged(self.game)
        self._note(event)
        seconds = self.duration(event) / max(len(event.get("path", ())) - 1, 1)
        for _ in playback.frames(self._staged, event):
            if seconds:
                self.redraw()
                yield seconds

    def _note(self, event: Event) -> None:
        if event["type"] in playback.OPENINGS:
            self._account, self._touched = [], set()
        self._account.append(names.named(event["text"], self.view))
        del self._account[1:-_SENTENCES_SHOWN]
        self._touched |= playback.touched(event)

    def recall(self, events: list[Event]) -> None:
        self._account, self._touched = [], set()
        for event in events:
            if event["type"] not in _NOT_THE_GAMES:
                self._note(event)
        self.redraw()

    def suggest(self, move: Move | None) -> None:
        if move and self.offered:
            self.selection.advise(move.command)
            self.redraw()

    def action_step(self, x: int, y: int, anywhere: bool) -> None:
        selection, picking = self.selection, None if anywhere else self.offered
        if not selection.put_lesson_away():
            faces = [p for p in self._picture.places if p.face and not p.spot.startswith(_CONTROLS)]
            origin = next((place for place in faces if place.spot == selection.cursor), None)
            among = [place for place in faces if not picking or place.spot in picking.targets]
            if found := nearest(origin, (x, y), among) if origin else next(iter(among), None):
                selection.point(found.spot)
            elif picking:
                selection.cycle(x + y)
        self.redraw()

    def action_cycle(self, by: int) -> None:
        if not self.selection.put_lesson_away():
            self.selection.cycle(by)
        self.redraw()

    def action_pass(self) -> None:
        self.selection.point_at_pass()
        self.redraw()

    def action_turn(self) -> None:
        self.selection.way += 1
        self.redraw()

    def action_page(self, name: str) -> None:
        self.selection.open(name)
        self.redraw()

    def action_leaf(self, by: int) -> None:
        self.selection.scrolled += by
        self.redraw()

    def action_lesson(self) -> None:
        self.selection.reading = bool(self.offered and self._guide() and not self.selection.reading)
        self.redraw()

    def action_back(self) -> None:
        if not self.selection.put_lesson_away():
            self.selection.back()
        self.redraw()

    def action_pick(self) -> None:
        """A key that comes before its decision is on the screen only hurries the playback."""
        if not (picking := self.offered):
            if self._staged:
                self.post_message(Hurried())
        elif choice := self.shown_choice:
            self._play(picking.role, choice)
        elif not self.selection.put_lesson_away():
            self.selection.pick()
        self.redraw()

    def _play(self, role: Role, choice: Choice) -> None:
        async def send() -> None:
            if self.offered is not picking:
                return
            self._sending = True
            try:
                await self.table.send(role, choice.command)
            finally:
                self._sending = False
                self.redraw()

        picking = self.offered
        self.table.order(send)

    def on_sheet_resized(self) -> None:
        self.redraw()

    def on_sheet_pointed(self, pointed: Picture.Pointed) -> None:
        if pointed.spot.startswith(_CONTROLS) or self.selection.reading:
            return
        self.selection.under_mouse = pointed.spot
        if pointed.spot != self.selection.cursor:
            self.selection.point(pointed.spot)
            self.redraw()

    def on_sheet_clicked(self, clicked: Picture.Clicked) -> None:
        """A click plays only what the mouse was already showing."""
        kind, _, name = clicked.spot.partition(":")
        if kind == "key":
            self.app.simulate_key(name)
        elif clicked.secondary:
            self.action_turn()
        elif self.selection.put_lesson_away() or not kind:
            pass
        elif kind == "way":
            self.selection.way = int(name)
        elif clicked.spot == self.selection.cursor == self.selection.under_mouse:
            self.action_pick()
        else:
            self.selection.under_mouse = clicked.spot
            self.selection.point(clicked.spot)
        self.redraw()
