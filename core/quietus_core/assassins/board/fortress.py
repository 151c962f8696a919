"""A mission compiled for play. All games with equal content share one `Fortress`."""

from collections import deque
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import msgspec
from msgspec import Struct

from quietus_core.assassins.board import schema
from quietus_core.assassins.board.cards import Card, Tactic
from quietus_core.assassins.board.notation import Cell, Pose
from quietus_core.assassins.board.parsing import PAD, STARS, Board, parse_board, parse_layout
from quietus_core.assassins.board.space import Space, mask_of
from quietus_core.assassins.content import defaults
from quietus_core.assassins.rules.abilities import ABILITIES, Traits, traits_of
from quietus_core.assassins.rules.effects import Effect, effects_of
from quietus_core.files import Mistakes, quoted
from quietus_core.game import View

BARE_FLOOR = 0
"""Stands for a card's number at a site that was revealed with no card left."""

DEVICES = {schema.CONTROL_BANK: "control", schema.TELEPORTARIUM: "teleporter"}

LAST_MARKED_ENTRY = 4
"""The Temple's later entry points borrow the patrol arrow on their square."""


class Kind(Struct, frozen=True):
    """`like` is the shipped kind to take it for, and `effects` are all those of its mission."""

    name: str
    profile: schema.Profile
    traits: Traits
    like: str
    effects: Mapping[str, Effect]


class Spot(NamedTuple):
    at: int
    facing: int


class Site(Struct, frozen=True):
    """`squares` are in the reading order of the card placed there."""

    squares: tuple[int, ...]
    mask: int
    facing: int
    numeral: int


class Fortress:
    """Everything about a game that never changes, with squares as the numbers of `space`."""

    def __init__(self, mission: schema.Mission) -> None:
        self.cards = defaults.event_cards() | mission.cards
        self.tactics = defaults.tactics() | mission.tactics
        self.sources: dict[str, Card | Tactic] = {**self.cards, **self.tactics}
        self.effects = effects_of(self.sources)
        self.ritual_end = mission.ritual_end
        if mistakes := list(_unknown_names(mission, self)):
            raise Mistakes(mistakes)
        sanctum, temple = parse_board(mission.sanctum), parse_board(mission.temple)
        self.mission, self.sanctum, self.temple = mission, sanctum, temple
        self.plain: View = schema.plain_of(mission)
        self.space = space = Space(sanctum, temple)
        self.kinds = {
            name: Kind(
                name, profile, traits_of(profile.abilities), profile.like or name, self.effects
            )
            for name, profile in mission.figures.items()
        }
        self.arrows = {
            space.square(board.name, cell): ways
            for board in (sanctum, temple)
            for cell, ways in board.arrows.items()
            if board.is_floor(cell)
        }
        self.entries = {board.name: self._entries(board) for board in (sanctum, temple)}
        self.infiltration = tuple(self._spot(sanctum, pose) for pose in sanctum.infiltration)
        self.sites = tuple(
            Site(squares, mask_of(squares), site.facing, site.numeral)
            for site in sanctum.sites
            for squares in [self._squares(sanctum, site.cells)]
        )
        self.arrivals = self._squares(temple, temple.arrivals)
        self.track = self._squares(temple, temple.track)[: self.ritual_end]
        self.drask = self._spot(temple, temple.drask) if temple.drask else None
        self.layouts = {room.number: parse_layout(room) for room in mission.rooms}
        self._star_kinds = {room.number: room.stars for room in mission.rooms}
        self.room_names = {
            room.number: room.name or f"Room {room.number}" for room in mission.rooms
        }
        self.full_deck = {card: count for card, count in sorted(mission.events.items()) if count}
        self.token = object()
        """Stands for it in the key of a cache, which must not keep it alive."""
        self.shown: dict[Any, Any] = {}
        """Whatever else depends on the content alone, kept by those who build it."""

    def stars(self, site: int, card: int) -> list[Spot]:
        place = self.sites[site]
        return [
            Spot(square, (STARS.index(mark) + place.facing) % 4)
            for square, mark in zip(place.squares, self.layouts[card], strict=True)
            if mark in STARS
        ]

    def star_kinds(self, card: int) -> list[str]:
        """Who stands on each of a room card's stars."""
        stars = sum(mark in STARS for mark in self.layouts[card])
        return [*self._star_kinds[card], *["autogun"] * stars][:stars]

    def pad(self, site: int, card: int) -> list[int]:
        marked = zip(self.sites[site].squares, self.layouts[card], strict=True)
        return [square for square, mark in marked if mark == PAD]

    def room_view(self, site: int, card: int) -> View:
        if (view := self.shown.get((site, card))) is None:
            view = {"card": card, "name": self.room_names[card]} if card else {"name": "Bare floor"}
            if card in DEVICES:
                view["device"] = DEVICES[card]
                view["pad"] = [self.space.names[square] for square in self.pad(site, card)]
            self.shown[site, card] = view
        return view

    def _squares(self, board: Board, cells: tuple[Cell, ...]) -> tuple[int, ...]:
        return tuple(self.space.square(board.name, cell) for cell in cells)

    def _spot(self, board: Board, pose: Pose) -> Spot:
        return Spot(self.space.square(board.name, pose[0]), pose[1])

    def _entries(self, board: Board) -> tuple[Spot, ...]:
        spots = []
        for number, (cell, facing) in enumerate(board.entries, 1):
            arrow = board.arrows.get(cell, ())
            borrows = board.name == "temple" and number > LAST_MARKED_ENTRY and len(arrow) == 1
            spots.append(self._spot(board, (cell, arrow[0] if borrows else facing)))
        return tuple(spots)


_in_use: WeakValueDictionary[bytes, Fortress] = WeakValueDictionary()
_recent: deque[Fortress] = deque(maxlen=16)


def fortress_of(mission: schema.Mission | Mapping[str, Any]) -> Fortress:
    """The compiled form of a mission or of its plain data, or `Mistakes`."""
    plain = schema.plain_of(mission) if isinstance(mission, schema.Mission) else mission
    key = msgspec.msgpack.encode(plain, order="sorted")
    if (fortress := _in_use.get(key)) is None:
        fortress = _in_use[key] = Fortress(msgspec.msgpack.decode(key, type=schema.Mission))
        _recent.append(fortress)
    return fortress


def _unknown_names(mission: schema.Mission, fortress: Fortress) -> Iterator[str]:
    named: list[tuple[str, str, Mapping[str, object]]] = [
        ("events", card, fortress.cards) for card in mission.events
    ]
    for kind, profile in mission.figures.items():
        named += [(f"figures.{kind}.abilities", name, ABILITIES) for name in profile.abilities]
        for slot, tactic in (("primaris", profile.primaris), ("omegon", profile.omegon)):
            if tactic:
                named.append((f"figures.{kind}.{slot}", tactic, fortress.tactics))
    for key, name, known in named:
        if name not in known:
            yield f"{key}: {quoted(name)} is unknown. Choose from: {', '.join(known)}."
