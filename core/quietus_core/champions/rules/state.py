"""A game's content, which never changes, and its position, which is all plain data.

A card's id is its code, a dot and the number of the copy. The villain is `villain`, the main
scheme `main`, and an identity its player's role, whichever face is up.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import msgspec
from msgspec import Struct

from quietus_core.champions.cards.blanks import blanked, blanks_cards
from quietus_core.champions.cards.face import FACEDOWN, Face
from quietus_core.game import Role, View

Frame: TypeAlias = dict[str, Any]
"""A procedure under way: `do` names it, `at` its next step, and `n` tells it from all others."""

ROLES = ("p1", "p2", "p3", "p4")
ENCOUNTER = "encounter"
"""Owns the encounter cards and their piles, as a role owns a player's."""

PLAYER_ZONES = ("hand", "deck", "discard", "facedown", "aside")


class Piece(Struct, omit_defaults=True):
    """A card in play. `player` controls it or is engaged with it, and `on` is its host.

    `kinds` says how many of its `counters` are of each named kind.
    """

    face: str
    since: int
    player: str = ""
    on: str = ""
    damage: int = 0
    threat: int = 0
    counters: int = 0
    kinds: dict[str, int] = {}
    status: list[str] = []
    exhausted: bool = False
    engaged: int = 0
    under: list[str] = []
    marks: list[str] = []
    dying: bool = False


class Player(Struct, omit_defaults=True):
    """`face` is the identity's face that is up, or that was when the player was eliminated."""

    face: str
    flipped: bool = False
    passing: bool = False
    muted: list[str] = []
    learned: list[str] = []


class Question(Struct, omit_defaults=True):
    """The open decision.

    `kind` is `turn`, `window`, `defend`, `mulligan`, `discard`, `cards` or `option`. The answer
    to the last two is `least` to `most` of the `options`, and `prices` has what any of them costs.
    The options of a `secret` one are cards that only the player asked can see.
    """

    kind: str
    roles: list[Role]
    id: str
    text: str = ""
    options: list[str] = []
    labels: list[str] = []
    prices: dict[str, list[str]] = {}
    least: int = 1
    most: int = 1
    repeats: bool = False
    distinct: bool = False
    source: str = ""
    secret: bool = False


Moment = list[int | str]
"""A round, what kind of thing happened, the name of the card, and an amount."""


class Position(Struct, omit_defaults=True):
    """Piles are listed from the top, but discard piles from the bottom.

    `gone` remembers cards that left play since the last free moment of a turn, since responses
    still ask what they were. `stages` and `schemes` are the faces to come, and `past` those done.
    `played` has the player and the card of each play in this `turn`, `phase` and `round`.
    `blanked` are the cards in play whose text boxes are blank.
    """

    players: dict[Role, Player]
    piles: dict[str, list[str]]
    first: Role
    round: int = 1
    phase: str = "setup"
    turn: Role = ""
    pieces: dict[str, Piece] = {}
    gone: dict[str, Piece] = {}
    stages: list[str] = []
    schemes: list[list[str]] = []
    past: list[str] = []
    acceleration: int = 0
    stack: list[Frame] = []
    question: Question | None = None
    lasting: list[Frame] = []
    delayed: list[Frame] = []
    used: dict[str, str] = {}
    played: dict[str, list[list[str]]] = {}
    tally: dict[str, int] = {}
    chronicle: list[Moment] = []
    serial: int = 0
    unsettled: bool = False
    newcomer: str = ""
    blanked: list[str] = []
    halted: bool = False
    ending: list[str] = []


class Content:
    """The compiled faces of one table, and who owns each card. Nothing is random if `stacked`."""

    def __init__(
        self, faces: Mapping[str, Face], roles: Iterable[Role], closed: bool, stacked: bool = False
    ) -> None:
        self.faces = {**faces, FACEDOWN.code: FACEDOWN}
        self.roles, self.closed, self.stacked = tuple(roles), closed, stacked
        self.guided = self.expert = False
        self.owners: dict[str, str] = {}
        self.nemeses: dict[Role, list[str]] = {}
        self.card_faces: dict[str, Face] = {}
        self.shown: View = {}
        self._copies: Counter[str] = Counter()
        self.heard = {
            (ability.kind, pattern[0])
            for face in faces.values()
            for ability in face.abilities
            for pattern in ability.trigger
        }
        blanking = any(map(blanks_cards, faces.values()))
        self.blanks = {code: blanked(face) for code, face in faces.items()} if blanking else {}
        self.watching = any(a.kind == "watch" for face in faces.values() for a in face.abilities)

    def mint(self, codes: Iterable[str], owner: str) -> list[str]:
        """Ids for new copies of these cards. Only the set-up of a table calls this."""
        cards = []
        for code in codes:
            self._copies[code] += 1
            cards.append(card := f"{code}.{self._copies[code]}")
            self.owners[card], self.card_faces[card] = owner, self.faces[code]
        return cards


class State:
    """`shown` and `forecasts` keep what has been worked out about it, since many viewers ask."""

    __slots__ = ("content", "forecasts", "position", "shown")

    def __init__(self, content: Content, position: Position) -> None:
        self.content, self.position = content, position
        self.shown: View = {}
        self.forecasts: dict[frozenset[Role], View] = {}


_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(Position).decode


def copied(position: Position) -> Position:
    return _decode(_encode(position))


def restored(data: View) -> Position:
    """A store may reorder maps, and the rules rely on cards in play being in order of arrival."""
    position = msgspec.convert(data, Position)
    position.pieces = dict(sorted(position.pieces.items(), key=lambda item: item[1].since))
    return position


def empty_piles(roles: Iterable[Role]) -> dict[str, list[str]]:
    own = [f"{role}.{zone}" for role in roles for zone in PLAYER_ZONES]
    common = [f"{ENCOUNTER}.{zone}" for zone in ("deck", "discard", "aside")]
    return {name: [] for name in (*own, *common, "resolving", "victory", "removed")}
