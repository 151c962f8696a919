"""A game's content, which never changes, and its position, which is all plain data.

A card's id is its code, a dot and the number of the copy. The villain is `villain`, the main
scheme `main`, and an identity its player's role, whichever face is up.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from quietus_core.champions.cards.blanks import blanked, blanks_cards
from quietus_core.champions.cards.face import FACEDOWN, Face, Node
from quietus_core.game import Role, View
from quietus_core.parts import Parts

K = TypeVar("K")

Frame: TypeAlias = dict[str, Any]
"""A procedure under way: `do` names it, `at` its next step, and `n` tells it from all others."""

ROLES = ("p1", "p2", "p3", "p4")
ENCOUNTER = "encounter"
"""Owns the encounter cards and their piles, as a role owns a player's."""

PLAYER_ZONES = ("hand", "deck", "discard", "facedown", "aside")


class Piece(Struct, omit_defaults=True):
    """A card in play. `player` controls it or is engaged with it, and `on` is its host.

    `kinds` says how many of its `counters` are of each named kind. Copies share what is read-only.
    """

    face: str
    since: int
    player: str = ""
    on: str = ""
    damage: int = 0
    threat: int = 0
    counters: int = 0
    kinds: Mapping[str, int] = {}
    status: Sequence[str] = []
    exhausted: bool = False
    engaged: int = 0
    under: list[str] = []
    marks: Sequence[str] = []
    dying: bool = False

    def lose(self, status: str) -> None:
        at = self.status.index(status)
        self.status = [*self.status[:at], *self.status[at + 1 :]]


class Player(Struct, omit_defaults=True):
    """`face` is the identity's face that is up, or that was when the player was eliminated."""

    face: str
    flipped: bool = False
    passing: bool = False
    muted: Sequence[str] = []
    learned: Sequence[str] = []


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
    lasting: Sequence[Frame] = []
    delayed: list[Frame] = []
    used: dict[str, str] = {}
    played: dict[str, list[list[str]]] = {}
    tally: dict[str, int] = {}
    chronicle: Sequence[Moment] = []
    serial: int = 0
    unsettled: bool = False
    newcomer: str = ""
    blanked: Sequence[str] = []
    halted: bool = False
    ending: Sequence[str] = []


class Grant(Struct, frozen=True):
    """What a constant or a lasting effect adds to a figure of each card that fits its `target`.

    `bearers` are those cards, if they stay the same until the cards in play change.
    """

    scope: Frame
    target: Node
    amount: Any
    bearers: list[str] | None


Grants: TypeAlias = Mapping[str, Sequence[Grant]]
"""By key. A figure whose base is set, or that is lost, has an entry even if nothing adds to it."""


def _codes_by(faces: Mapping[str, Face], keys: Callable[[Face], Iterable[K]]) -> dict[K, set[str]]:
    found: dict[K, set[str]] = {}
    for code, face in faces.items():
        for key in keys(face):
            found.setdefault(key, set()).add(code)
    return found


def _triggers(face: Face) -> list[tuple[str, str]]:
    return [(each.kind, pattern[0]) for each in face.abilities for pattern in each.trigger]


class Content:
    """The compiled faces of one table, and who owns each card. Nothing is random if `stacked`."""

    def __init__(
        self, faces: Mapping[str, Face], roles: Iterable[Role], closed: bool, stacked: bool = False
    ) -> None:
        self.faces = {**faces, FACEDOWN.code: FACEDOWN}
        self.roles, self.closed, self.stacked = tuple(roles), closed, stacked
        self.orders = {r: self.roles[at:] + self.roles[:at] for at, r in enumerate(self.roles)}
        self.guided = self.expert = False
        self.owners: dict[str, str] = {}
        self.nemeses: dict[Role, list[str]] = {}
        self.card_faces: dict[str, Face] = {}
        self.shown: View = {}
        self.parts = Parts()
        self._copies: Counter[str] = Counter()
        self.index_faces()

    def index_faces(self) -> None:
        """`heard` has the codes of the faces that answer in each timing to each kind of trigger.

        `with_ability` has them by kind of ability, and `with_number` by figure, icon or keyword.
        """
        faces = self.faces
        self.heard = _codes_by(faces, _triggers)
        self.with_ability = _codes_by(faces, lambda face: [each.kind for each in face.abilities])
        self.with_number = _codes_by(faces, lambda face: [k for k, n in face.numbers.items() if n])
        blanking = any(map(blanks_cards, faces.values()))
        texts = faces.items() if blanking else ()
        self.blanks = {code: blanked(face) for code, face in texts if face is not FACEDOWN}
        self.lenient = any(face.unread for face in faces.values())
        self.watching = "watch" in self.with_ability

    def mint(self, codes: Iterable[str], owner: str) -> list[str]:
        """Ids for new copies of these cards. Only the set-up of a table calls this."""
        cards = []
        for code in codes:
            self._copies[code] += 1
            cards.append(card := f"{code}.{self._copies[code]}")
            self.owners[card], self.card_faces[card] = owner, self.faces[code]
        return cards


class State:
    """All but `content` and `position` is what has been worked out about it, since many ask."""

    __slots__ = ("content", "forecasts", "grants", "memory", "position", "shown")

    def __init__(self, content: Content, position: Position, grants: Grants | None = None) -> None:
        self.content, self.position, self.grants = content, position, grants
        self.memory: dict[object, Any] = {}
        self.shown: View = {}
        self.forecasts: dict[frozenset[Role], View] = {}


_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(list[Frame]).decode


def copied(position: Position) -> Position:
    """A position to play on, which shares only what the rules replace and never change."""
    return replace(
        position,
        players={role: replace(player) for role, player in position.players.items()},
        piles={name: pile.copy() for name, pile in position.piles.items()},
        pieces=_copied_pieces(position.pieces),
        gone=_copied_pieces(position.gone),
        stages=position.stages.copy(),
        schemes=position.schemes.copy(),
        past=position.past.copy(),
        stack=_decode(_encode(position.stack)),
        question=position.question and replace(position.question),
        delayed=_decode(_encode(position.delayed)) if position.delayed else [],
        used=position.used.copy(),
        played={span: plays.copy() for span, plays in position.played.items()},
        tally=position.tally.copy(),
    )


def _copied_pieces(pieces: dict[str, Piece]) -> dict[str, Piece]:
    return {card: replace(piece, under=piece.under.copy()) for card, piece in pieces.items()}


def dumped(state: State) -> View:
    """The parts that are as they were in the table's last dump are the same objects."""
    parts, position = state.content.parts, state.position
    data: View = msgspec.to_builtins(replace(position, chronicle=position.chronicle[:1]))
    for name in ("players", "piles", "pieces", "played"):
        if name in data:
            data[name] = parts.shared(("dump", name), data[name])
    if position.chronicle:
        data["chronicle"] = position.chronicle
    return data


def restored(data: View) -> Position:
    """A store may reorder maps, and the rules rely on cards in play being in order of arrival."""
    position = msgspec.convert(data, Position)
    position.pieces = dict(sorted(position.pieces.items(), key=lambda item: item[1].since))
    return position


def empty_piles(roles: Iterable[Role]) -> dict[str, list[str]]:
    own = [f"{role}.{zone}" for role in roles for zone in PLAYER_ZONES]
    common = [f"{ENCOUNTER}.{zone}" for zone in ("deck", "discard", "aside")]
    return {name: [] for name in (*own, *common, "resolving", "victory", "removed")}
