"""The campaign's renderer: the map with a cursor, the standings beside it, and menus to decide."""

from collections.abc import Iterator
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll

from quietus_client.games.campaign import hexes, reports
from quietus_client.games.campaign.event_text import named
from quietus_client.games.campaign.prices import Prices
from quietus_client.games.campaign.staleness import stands
from quietus_client.games.campaign.topics import (
    ON_THE_MAP,
    Topic,
    actor_name,
    dispute_warning,
    of_kind,
    titled,
    topics,
)
from quietus_client.sdk.client import Client
from quietus_client.sdk.notices import Signal
from quietus_client.table.seen import Seen
from quietus_client.tui import tasks
from quietus_client.tui.renderer import Event, Renderer
from quietus_client.tui.screens.dialogs import Entry, Page, choose, confirm
from quietus_client.tui.styled_text import ASH, GOLD, HEADING, lines, spaced, styled
from quietus_client.tui.widgets.canvas import Canvas
from quietus_client.tui.widgets.panels import Key, KeyBar, Panel
from quietus_core.game import Choice, Move, Role, View

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_FOLLOWED = ("drop", "placed", "conquered", "repelled", "built", "neutralised")
_SECONDS_A_HEX = 0.5
_ROOMY = 110


class CampaignRenderer(Renderer):
    SCOPED_CSS = False
    DEFAULT_CSS = """
    CampaignRenderer #map { height: 1fr; }
    CampaignRenderer Canvas { width: 1fr; }
    CampaignRenderer #hex { height: 4; padding: 0 1; background: $surface; }
    CampaignRenderer #orders { padding: 0 1; }
    CampaignRenderer #war { width: 34; padding-left: 1; border-left: solid $panel; }
    .wide CampaignRenderer #war { width: 45; }
    .in-lobby CampaignRenderer #war, .in-lobby CampaignRenderer #orders { display: none; }
    .in-lobby CampaignRenderer #hex { height: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(f"{key},shift+{key}", f"step{way}") for key, way in _ARROWS.items()),
        Binding("n", "next_hex"),
        Binding("enter", "decide"),
        Binding("p", "only('pass')"),
        Binding("x", "only('excavate')"),
        Binding("e", "more"),
        Binding("s", "standings"),
        Binding("v", "mission"),
    ]
    KEY_HELP = (
        ("arrows, mouse", "point at a hex, to see its price or why it cannot be had"),
        ("enter", "make the decision that is due, or act on the hex, as a click does"),
        ("n", "the next hex on which you can act"),
        ("p", "pass"),
        ("x", "excavate the Archaeological Site"),
        ("e", "all else: change an army or a report, and the referee's corrections"),
        ("s", "the standings, every battle, and who is being waited for"),
        ("v", "play your battle's mission, or watch another's"),
    )

    def __init__(self, client: Client | None, view: View) -> None:
        super().__init__(client, view)
        self.styles.layout = "vertical"
        self.cursor = ""
        self._prices = Prices(self.table)
        self._pricing = False
        self._scale = hexes.SMALL
        self._canvas, self._orders = Canvas(), KeyBar(id="orders")
        self._hex, self._war = Panel(id="hex"), Panel()

    def compose(self) -> ComposeResult:
        with Horizontal(id="map"):
            yield self._canvas
            with VerticalScroll(id="war", can_focus=False):
                yield self._war
        yield self._hex
        yield self._orders

    def on_canvas_resized(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        game = self.game
        if self.cursor not in game["hexes"]:
            self.cursor = min(game["hexes"])
        self._scale = hexes.scale_for(game, self._canvas.size)
        self._canvas.draw(hexes.draw(game, self._scale, self.cursor, self._marks()))
        side = self._buyer()
        priced = self.table.ready or self.table.past
        offers = self._prices.of(game, side, self.cursor) if priced else None
        self._hex.show(reports.hex_report(game, self.cursor, side, offers or {}))
        if "teams" in game:
            self._war.show(reports.overview(self.view, roomy=self.size.width >= _ROOMY))
            self._orders.offer(self._keys())

    async def consult(self) -> None:
        while self._prices.of(self.game, side := self._buyer(), self.cursor) is None:
            await self._prices.fetch(self.game, side, self.cursor)

    def _price_cursor(self) -> None:
        async def ask() -> None:
            try:
                await self.consult()
            finally:
                self._pricing = False
            self.redraw()

        live = self.table.ready and self.view["table"]["status"] == "playing"
        lacking = self._prices.of(self.game, self._buyer(), self.cursor) is None
        if (live or self.table.past) and lacking and not self._pricing:
            self._pricing = True
            tasks.run(self, ask, quietly=True)

    def headline(self) -> Text:
        turn = (f"Turn {self.game['turn']}/{self.game['turns']}", HEADING)
        return spaced([turn, self.game["phase_label"]])

    def aim(self) -> Text:
        if any(map(self._is_ours, self._missions().values())):
            return styled(("Your mission is open: press v to play it.", f"bold {GOLD}"))
        if (role := self.acting_role()) and (task := self.game["awaited"].get(role)):
            return styled((f"{task[0].upper()}{task[1:]}.", f"bold {GOLD}"))
        return styled((named(self.game.get("status", ""), self.view), ASH))

    def symbols(self) -> Text:
        return reports.key(self.game)

    def story(self) -> Text:
        return lines([*reports.power_by_turn(self.game), "", *reports.players(self.view)])

    def acting_role(self) -> Role | None:
        held = self.table.client.roles if self.table.client and "game" in self.view else []
        return next((role for role in self.view["waiting"] if role in held), None)

    def animate_event(self, event: Event) -> Iterator[float]:
        if event["type"] in _FOLLOWED and event["hex"] != self.cursor:
            self._point(event["hex"])
            yield _SECONDS_A_HEX

    def recall(self, events: list[Event]) -> None:
        for event in events:
            if event["type"] in _FOLLOWED:
                self._point(event["hex"])

    def show_signal(self, signal: Signal) -> None:
        if signal.kind == "ping" and not self.acting_role():
            self._point(str(signal.fields["data"].get("square")))

    def suggest(self, move: Move | None) -> None:
        for word in move.command.split() if move else ():
            self._point(word)

    def _point(self, at: str | None) -> None:
        if at and at != self.cursor and at in self.game["hexes"]:
            self.cursor = at
            self.redraw()
            self._price_cursor()
            self._canvas.keep_in_sight(self._scale.body(self.game["hexes"][at]))

    def _buyer(self) -> str:
        """The side whose prices are shown: the one at work, or else the hex's likely attacker."""
        game = self.game
        if game.get("phase") == "conquest":
            held = self.table.client.roles if self.table.client else []
            ours = [side for side in game["queue"] if game["teams"][side]["commander"] in held]
            return str((ours or game["queue"])[0])
        return "imperium" if game["hexes"][self.cursor]["owner"] == "chaos" else "chaos"

    def _open(self, *kinds: str, **wanted: str) -> tuple[Role, list[Choice]]:
        """The first role that has such choices, and those choices."""
        for role, choices in self.table.choices.items() if self.table.ready else ():
            if found := of_kind(choices, *kinds, **wanted):
                return role, found
        return "", []

    def _marks(self) -> dict[str, str]:
        marks = {choice.data["hex"]: "+" for choice in self._open("place", "bombard")[1]}
        for choice in sorted(self._open("conquer")[1], key=lambda choice: -choice.data["price"]):
            marks[choice.data["hex"]] = str(choice.data["price"])
        return marks

    def _topics(self) -> list[Topic]:
        held = self.table.choices.items() if self.table.ready else ()
        return [topic for role, choices in held for topic in topics(self.view, role, choices)]

    def _missions(self) -> dict[str, View]:
        """The open missions, this player's own first."""
        battles = self.game.get("battles", {}) if self.table.client else {}
        found = [(key, battle) for key, battle in battles.items() if battle["status"] == "open"]
        return dict(sorted(found, key=lambda entry: (not self._is_ours(entry[1]), entry[0])))

    def _is_ours(self, battle: View) -> bool:
        return (
            self.table.client is not None
            and battle["players"]["imperium"] in self.table.client.roles
        )

    def _keys(self) -> list[Key]:
        here, found = self._open(*ON_THE_MAP, hex=self.cursor)[1], self._topics()
        missions = self._missions().values()
        keys = [
            ("enter", here[0].data["kind"] if here else "", here),
            ("enter", "decide", not here and any(topic.due for topic in found)),
            ("v", "play mission" if any(map(self._is_ours, missions)) else "watch", missions),
            ("x", "excavate", self._open("excavate")[1]),
            ("p", "pass", self._open("pass")[1]),
            ("n", "next", self._open(*ON_THE_MAP)[1]),
            ("s", "standings", True),
            ("e", "more", found),
        ]
        return [(key, does) for key, does, offered in keys if offered]

    def action_step(self, across: int, down: int) -> None:
        self._point(hexes.step(self.game, self.cursor, across, down))

    def action_next_hex(self) -> None:
        """Conquests come before the many hexes on which something could be built."""
        order = list(dict.fromkeys(choice.data["hex"] for choice in self._open(*ON_THE_MAP)[1]))
        if order:
            after = order.index(self.cursor) + 1 if self.cursor in order else 0
            self._point(order[after % len(order)])

    def on_canvas_pointed(self, event: Canvas.Pointed) -> None:
        self._point(self._scale.hex_at(self.game, event.at))

    def on_canvas_picked(self, event: Canvas.Picked) -> None:
        if at := self._scale.hex_at(self.game, event.at):
            self._point(at)
            if self._open(*ON_THE_MAP, hex=at)[1]:
                self.action_decide()

    def action_standings(self) -> None:
        if "game" in self.view:
            self.app.push_screen(Page("Standings (↑ ↓ scroll)", reports.standings(self.view)))

    def action_decide(self) -> None:
        async def decide() -> None:
            role, here = self._open(*ON_THE_MAP, hex=self.cursor)
            due = [topic for topic in self._topics() if topic.due]
            if here:
                here.sort(key=lambda choice: choice.data.get("price", 0))
                title = reports.hex_report(self.game, self.cursor, "", {})
                await self._descend(Topic(title, role, here), self.view)
            elif self._open(*ON_THE_MAP)[1] and not due:
                tasks.tell(self, f"You can do nothing on {self.cursor}. Press n for a hex.")
            else:
                await self._pick(due[:1] if self.game.get("phase") == "muster" else due)

        self.table.order(decide)

    def action_only(self, kind: str) -> None:
        async def offer() -> None:
            role, found = self._open(kind)
            await self._pick([Topic(titled(f"{kind.title()}?"), role, found)] if found else [])

        self.table.order(offer)

    def action_more(self) -> None:
        self.table.order(lambda: self._pick(self._topics()))

    def action_mission(self) -> None:
        async def go() -> None:
            entries = [
                Entry(
                    styled(
                        verb,
                        f" battle {battle['number']}: ",
                        reports.versus(self.view, battle["players"]),
                    ),
                    key,
                )
                for key, battle in self._missions().items()
                for verb in ["Play" if self._is_ours(battle) else "Watch"]
            ]
            title = lines([titled("Missions"), ("To come back, press q and then b.", ASH)])
            if not entries:
                tasks.tell(self, "No battle has an open mission.")
            elif key := await choose(self, title, entries):
                self.table.type_line(f"/mission {key}")

        self.table.order(go)

    async def _pick(self, found: list[Topic]) -> None:
        seen = self.view
        if not found:
            tasks.tell(self, "There is nothing of that kind for you to decide now.")
        elif len(found) == 1:
            await self._descend(found[0], seen)
        elif topic := await choose(self, "Decide", [Entry(self._line(t), t) for t in found]):
            await self._descend(topic, seen)

    def _line(self, topic: Topic) -> Text:
        several = sum(bool(choices) for choices in self.table.choices.values()) > 1
        return styled(topic.line(), (f" {actor_name(self.view, topic.role)}" * several, ASH))

    async def _descend(self, topic: Topic, seen: View) -> None:
        picked = await choose(self, topic.heading(seen), topic.entries(seen))
        if isinstance(picked, Topic):
            await self._descend(picked, seen)
        elif picked:
            disputing = picked.data["kind"] == "dispute"
            if disputing and not await confirm(self, dispute_warning(self.view), "Dispute it"):
                return
            self.table.order(lambda: self._give(topic.role, picked, seen))

    async def _give(self, role: Role, choice: Choice, seen: View) -> None:
        """Others play on while a menu is open, so a choice is sent only if it still stands."""
        if (
            self.table.client
            and self.table.sight
            and stands(seen, self.table.client.view, choice.command)
        ):
            await self.table.sight.act(
                role, choice.command, Seen(self.table.client.seq, self.table.client.view)
            )
        else:
            tasks.complain(self, "That changed while you were choosing. Look again.")
