"""The position. The rules change a state in place, so `Game.apply` hands them a copy."""

from collections.abc import Collection, Iterator
from typing import Any, Self

from msgspec import Struct, field

from quietus_core.assassins.board import schema
from quietus_core.assassins.board.fortress import DEVICES, Fortress, Kind
from quietus_core.assassins.board.space import mask_of
from quietus_core.assassins.names import given_name
from quietus_core.game import View

PATROL, ALERT, STUNNED, ACTIVE = "patrol", "alert", "stunned", "active"
WAITING, ACTING, DONE, DEAD = "waiting", "acting", "done", "dead"

DRASK = "drask"
NOWHERE = -1
ACTIONS = 2
MOVE = 6
RANGE = schema.RANGE


class Figure(Struct, eq=False, gc=False):
    id: str
    kind: Kind
    at: int
    facing: int
    status: str
    wounds: int = 0
    ready: bool = False
    effects: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return figure_name(self.id, self.kind)

    def copy(self) -> Self:
        twin: Self = self.__copy__()  # type: ignore[attr-defined]
        return twin


class Tally(Struct, gc=False):
    steps: int = 0
    attacks: int = 0
    hits: int = 0
    kills: int = 0
    wounds: int = 0
    rooms: int = 0
    tactics: int = 0


class Assassin(Figure, eq=False, gc=False):
    activation: str = WAITING
    actions: int = ACTIONS
    taken: tuple[str, ...] = ()
    steps: int = 0
    moved: bool = False
    primaris: int = 0
    omegon: int = 0
    tactic_used: bool = False
    stats: Tally = field(default_factory=Tally)

    @property
    def ignored(self) -> bool:
        return bool(self.effects) and any(self.kind.effects[name].disguise for name in self.effects)

    def copy(self) -> Self:
        twin: Self = self.__copy__()  # type: ignore[attr-defined]
        twin.stats = self.stats.__copy__()  # type: ignore[attr-defined]
        return twin


class Chaos(Struct):
    """A Chaos phase under way: its `step`, and the renegades `left` to act in it."""

    step: str = ""
    left: tuple[str, ...] = ()
    attackers: tuple[str, ...] = ()
    pace: int = 0
    psychic: bool = False
    distracted: bool = False
    auto: bool = False
    gifts: tuple[tuple[str, str], ...] = ()
    """The effects that cards have given to assassins, which begin with the next round."""
    called_for: int = 0
    answered: int = 0
    """How many further cards the cards have called for, and how many of those are drawn."""


class Dumped(Struct, frozen=True):
    """Some parts of a dump by name, and the `facts` from which each was written."""

    facts: dict[str, tuple[Any, ...]] = {}
    written: View = {}


class Watched(Struct):
    """The `squares` that renegades watch, by danger, when a dump has these figures and rooms."""

    figures: View = {}
    rooms: View = {}
    occupied: int = 0
    by_pose: dict[int, int] = {}
    squares: dict[str, int] = {}
    key: int = 0
    answer: View | None = None


class State(Struct, eq=False, kw_only=True):
    """`assassins` (the living) and `renegades` are in table order.

    Copies share `fallen`, `rooms` and `deck`, so these are replaced and never changed.
    """

    fortress: Fortress
    together: bool = False
    manual: bool = False
    difficulty: str = "standard"
    round: int = 0
    ritual: int = 0
    control: bool = False
    arrived: bool = False
    assassins: dict[str, Assassin] = {}
    fallen: dict[str, Assassin] = {}
    renegades: dict[str, Figure] = {}
    familiar: int = NOWHERE
    entered: int = 0
    rooms: dict[int, int] = {}
    """The card placed on each revealed site."""
    room_deck: tuple[int, ...] = ()
    deck: dict[str, int] = {}
    script: tuple[str, ...] | None = None
    """In a scenario, the event cards to come. Nothing is shuffled while there is a script."""
    chaos: Chaos | None = None
    ending: str = ""
    alerts: int = 0
    noticed: int = 0
    seen: int = 0
    """The alerts that count against the score, and those of them raised at first hand."""
    cards: int = 0

    occupied: int = 0
    dark: int = 0
    revealed: int = 0
    """The floor outside dark rooms. From `occupied` on, the fields follow from the rest."""
    pads: dict[int, list[int]] = {}
    rooms_view: View = {}
    dumped: View | None = None
    """What `Game.dump` gave, for the view to share. A copy, or any play on this state, drops it."""
    dumped_figures: Dumped = Dumped()
    dumped_cards: Dumped = Dumped()
    watched: Watched = field(default_factory=Watched)
    """From the last dump or view of this state or of one before it, for the next to share."""

    def shallow_copy(self) -> "State":
        """One that shares the figures, which must then be left as they are."""
        twin: State = self.__copy__()  # type: ignore[attr-defined]
        twin.dumped = None
        return twin

    def copy(self) -> "State":
        twin = self.shallow_copy()
        twin.assassins = {name: each.copy() for name, each in self.assassins.items()}
        twin.renegades = {
            name: each.__copy__()  # type: ignore[attr-defined]
            for name, each in self.renegades.items()
        }
        if self.chaos:
            twin.chaos = self.chaos.__copy__()  # type: ignore[attr-defined]
        return twin

    def survey(self) -> None:
        """Work out what follows from the rest, after the figures or rooms have been set by hand."""
        fortress, sites, placed = self.fortress, self.fortress.sites, self.rooms.items()
        self.dumped = None
        self.pads = {card: fortress.pad(site, card) for site, card in placed if card in DEVICES}
        self.rooms_view = {str(site): fortress.room_view(site, card) for site, card in placed}
        self.dark = sum(site.mask for index, site in enumerate(sites) if index not in self.rooms)
        self.revealed = fortress.space.floor & ~self.dark
        self.occupied = mask_of(figure.at for figure in self.figures())
        if self.familiar != NOWHERE:
            self.occupied |= 1 << self.familiar

    def figures(self) -> Iterator[Figure]:
        """Assassins and renegades, in table order."""
        yield from self.assassins.values()
        yield from self.renegades.values()

    def is_free(self, square: int) -> bool:
        return bool(self.revealed >> square & 1) and not self.occupied >> square & 1

    def in_temple(self, figure: Figure) -> bool:
        return figure.at >= self.fortress.space.temple_start

    def within(self, square: int, distance: int) -> int:
        return self.fortress.space.field(1 << square, self.revealed).within(distance)

    def put(self, figure: Figure, square: int) -> None:
        """Move a figure to a free square."""
        self.occupied = self.occupied ^ 1 << figure.at | 1 << square
        figure.at = square

    def remove(self, renegade: Figure) -> None:
        del self.renegades[renegade.id]
        self.occupied ^= 1 << renegade.at


def figure_name(figure_id: str, kind: Kind) -> str:
    """What a sentence calls a figure: `Eversor`, or `Marine Dunmo`."""
    name = kind.profile.name
    return name if figure_id == kind.name else f"{name} {given_name(figure_id)}"


def id_of(word: str, among: Collection[str]) -> str:
    """The id that a word of a command means: itself, unless it is the name of one of these."""
    if word in among:
        return word
    named = (each for each in among if each != DRASK and given_name(each).lower() == word)
    return next(named, word)


def table_order(renegade_id: str) -> tuple[bool, int, str]:
    return renegade_id == DRASK, len(renegade_id), renegade_id


def new_assassin(kind: Kind, at: int, facing: int) -> Assassin:
    uses = kind.profile.primaris_uses, kind.profile.omegon_uses
    return Assassin(kind.name, kind, at, facing, ACTIVE, primaris=uses[0], omegon=uses[1])
