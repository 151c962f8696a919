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
from quietus_client.games.thebes.picking import Picking, picks_of
from quietus_client.games.thebes.picture import Picture
from quietus_client.games.thebes.spots import nearest
from quietus_client.sdk.client import Client
from quietus_client.tui.renderer import Event, Renderer
from quietus_client.tui.styled_text import AMBER, ASH, HEADING, lines, spaced, styled
from quietus_client.tui.table_api import Hurried
from quietus_core.game import Choice, Move, Role, View

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_CONTROLS = ("key:", "way:")
_TURN_STEPS = ("place", "archon", "end")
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
        self.cursor, self.page = "", pages.FIRST
        self.picking: Picking | None = None
        self._picture = Picture()
        self._way = self._scrolled = 0
        self._advice = self._under_mouse = ""
        self._reading = self._sending = False
        self._staged: View | None = None
        self._touched: set[str] = set()
        self._account: list[str] = []

    def compose(self) -> ComposeResult:
        yield self._picture

    @property
    def offered(self) -> Picking | None:
        """The decision, while the screen shows it and it can be made."""
        return self.picking if self.table.ready and not self._sending else None

    @property
    def shown_choice(self) -> Choice | None:
        """What enter would play."""
        ways = self.offered.ways(self.cursor) if self.offered else []
        return ways[self._way % len(ways)] if ways and not self._reading else None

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
        scene = layout.Scene(
            view=view,
            role=self._viewpoint(),
            page=self.page,
            scrolled=self._scrolled,
            sketch=picking.sketch(self.cursor, self.shown_choice) if picking else Sketch(),
            cursor=self.cursor,
            targets=targets,
            button=lambda target: captions.button(view, picking, target) if picking else styled(),
            instruction=captions.instruction(picking) if picking else "",
            caption=self._caption(view),
            keys=self._keys(),
        )
        touched = {picking.spot_of(pick) for pick in picking.made} if picking else self._touched
        self._picture.draw(layout.arrange(scene, width, height), targets, touched, self.cursor)

    def _follow_decision(self) -> None:
        """Starts afresh when the position has changed, and keeps the picks made when it has not."""
        role = self.acting_role()
        if self.picking and (self.picking.game != self.game or self.picking.role != role):
            self.picking, self.cursor, self._reading = None, "", False
        if not self.table.ready:
            return
        if not (role and (choices := self.table.choices.get(role))):
            self.picking = None
        elif not self.picking:
            guide = self._guide()
            self._advice = guide["advice"]["command"] if guide else ""
            self._reading, self._account, self._touched = bool(guide), [], set()
            self._offer(Picking(self.game, role, choices))
            if guide:
                self.page = pages.SHOWING.get(guide["look"], self.page)

    def _offer(self, picking: Picking, cursor: str = "") -> None:
        self.picking, self._under_mouse = picking, ""
        step, targets = self.game["step"]["kind"], picking.targets
        main = (spot for spot, led in targets.items() if led[0].data["kind"] not in _aside(step))
        cursor = cursor or picking.towards(self._advice) or next(main, next(iter(targets)))
        in_hand = step in (*_TURN_STEPS, "bargain", "discard")
        kind = "" if in_hand else cursor.partition(":")[0]
        self.page, self._scrolled = pages.SHOWING.get(kind, pages.FIRST), 0
        self._point(cursor)

    def _point(self, spot: str) -> None:
        self.cursor, self._way = spot, 0
        if self.picking:
            commands = [choice.command for choice in self.picking.ways(spot)]
            advised = self._advice in commands
            self._way = commands.index(self._advice) if advised else self.picking.best_way(spot)

    def _caption(self, view: View) -> list[Text]:
        picking = self.offered
        if picking and self._reading:
            return captions.lesson(view, self._guide())
        if picking and (choice := self.shown_choice):
            advice = self._guide().get("advice", {})
            reason = advice["text"] if advice.get("command") == choice.command else ""
            return captions.forecast(view, picking, self.cursor, choice, reason)
        if picking and self.cursor in picking.targets:
            return captions.outlook(view, picking, self.cursor)
        if self._staged or not self.cursor or self._sending:
            return [styled(" ".join(self._account))]
        about = descriptions.describe(view, self._viewpoint(), self.cursor)
        if not picking:
            return [styled(about)]
        why = descriptions.why_not(view, picking.role, self.cursor, begun=bool(picking.made))
        return [spaced([(why, AMBER), about], " ")]

    def _keys(self) -> list[tuple[str, str]]:
        if not (picking := self.offered):
            return []
        keys = [
            ("enter", "play" if self.shown_choice else "choose"),
            ("tab", "next"),
            ("escape", "back" * bool(picking.made)),
            ("t", captions.other_way(picking.ways(self.cursor))),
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
        if self._staged or not (step := self.game.get("step")):
            return styled()
        who = names.who(self.view, step["role"])
        return styled((f"{who}: {step['heading']}. {step['text'].replace('your', 'the')}", ASH))

    def symbols(self) -> Text:
        return shapes.key()

    def story(self) -> Text:
        return lines([*scores.by_source(self.view, _PAGE_WIDTH), "", *scores.by_round(self.view)])

    def duration(self, event: Event) -> float:
        return playback.seconds(event, self.table.roles)

    def animate_event(self, event: Event) -> Iterator[float]:
        if "city" not in self.game or event["type"] in ("chat", "chat_deleted", "table"):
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
        self._touched = {spot for event in events for spot in playback.touched(event)}
        self.redraw()

    def suggest(self, move: Move | None) -> None:
        if not (move and (picking := self.offered)):
            return
        self._advice, self._reading = move.command, False
        picking = Picking(picking.game, picking.role, picking.choices)
        while (spot := picking.towards(move.command)) and not picking.ways(spot):
            picking = picking.after(spot)
        self._offer(picking)
        self.redraw()

    def _put_lesson_away(self) -> bool:
        reading, self._reading = self._reading, False
        if reading and self.picking:
            self._offer(self.picking)
            self.redraw()
        return reading

    def action_step(self, x: int, y: int, anywhere: bool) -> None:
        if self._put_lesson_away():
            return
        faces = [p for p in self._picture.places if p.face and not p.spot.startswith(_CONTROLS)]
        origin = next((place for place in faces if place.spot == self.cursor), None)
        if (picking := self.offered) and not anywhere:
            lit = [place for place in faces if place.spot in picking.targets]
            if not (found := origin and nearest(origin, (x, y), lit)):
                self.action_cycle(x + y)
                return
        elif not (found := nearest(origin, (x, y), faces) if origin else next(iter(faces), None)):
            return
        self._point(found.spot)
        self.redraw()

    def action_cycle(self, by: int) -> None:
        if not self._put_lesson_away() and (picking := self.offered):
            targets = list(picking.targets)
            at = targets.index(self.cursor) + by if self.cursor in targets else 0
            self._scrolled = 0
            self._point(targets[at % len(targets)])
            self.redraw()

    def action_pass(self) -> None:
        if picking := self.offered:
            passing = (c for c in picking.choices if c.command in ("end", "stay", "skip"))
            if choice := next(passing, None):
                self._reading = False
                self._offer(Picking(self.game, picking.role, picking.choices), picks_of(choice)[0])
                self.redraw()

    def action_turn(self) -> None:
        self._way += 1
        self.redraw()

    def action_page(self, name: str) -> None:
        self.page, self._scrolled = name, 0
        self.redraw()

    def action_leaf(self, by: int) -> None:
        self._scrolled += by
        self.redraw()

    def action_lesson(self) -> None:
        self._reading = bool(self.offered and self._guide()) and not self._reading
        self.redraw()

    def action_back(self) -> None:
        if not self._put_lesson_away() and (picking := self.offered) and picking.made:
            self._offer(picking.before(), picking.spot_of(picking.made[-1]))
            self.redraw()

    def action_pick(self) -> None:
        """A key that comes before its decision is on the screen only hurries the playback."""
        if not (picking := self.offered):
            if not self._sending:
                self.post_message(Hurried())
        elif self._put_lesson_away():
            pass
        elif choice := self.shown_choice:
            self._play(picking.role, choice)
        elif self.cursor in picking.targets:
            self._offer(picking.after(self.cursor))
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

    def on_picture_resized(self) -> None:
        self.redraw()

    def on_picture_pointed(self, pointed: Picture.Pointed) -> None:
        if pointed.spot.startswith(_CONTROLS) or self._reading:
            return
        self._under_mouse = pointed.spot
        if pointed.spot != self.cursor:
            self._point(pointed.spot)
            self.redraw()

    def on_picture_clicked(self, clicked: Picture.Clicked) -> None:
        """A click plays only what the mouse was already showing."""
        kind, _, name = clicked.spot.partition(":")
        if kind == "key":
            self.app.simulate_key(name)
        elif clicked.secondary:
            self.action_turn()
        elif self._put_lesson_away() or not kind:
            pass
        elif kind == "way":
            self._way = int(name)
        elif clicked.spot == self.cursor == self._under_mouse:
            self.action_pick()
        else:
            self._under_mouse = clicked.spot
            self._point(clicked.spot)
        self.redraw()


def _aside(step: str) -> tuple[str, ...]:
    """The kinds of choice on which the cursor starts only if there are no others."""
    if step == "end":
        return ("end",)
    return ("skip", "stay", "helper", "fulfil") if step in _TURN_STEPS else ("skip",)
