"""A position. Lists and the maps that `copy` names may be changed in a copy; all else is replaced.

Every deck is a bag whose card is picked as it is drawn, so the hands are the only secret.
"""

from collections.abc import Callable, Hashable
from itertools import repeat
from typing import NamedTuple, TypeVar

import msgspec
from msgspec import Struct, field
from msgspec.structs import astuple, replace

from quietus_core.game import View
from quietus_core.parts import Parts, same
from quietus_core.thebes.catalogue import CITIZEN, HOPLITE, Catalogue, Step

T = TypeVar("T")

NOBODY = -1
SUPPLY = ""
DICE = {CITIZEN: (0, 1, 2, 3), HOPLITE: (4, 5, 6, 7)}
KIND_OF = (CITIZEN,) * 4 + (HOPLITE,) * 4
TOP_LEVEL = (5,) * 4 + (6,) * 4
HAEMON_DIE = -1
"""What `State.board` has in place of a die's number where Haemon stands."""
_SAVED = slice(1, -1)
"""The fields of a state but for `catalogue` and `parts`."""


class Tile(NamedTuple):
    kind: str
    turns: int
    owner: int


class Post(NamedTuple):
    """Whose a hero is, and where they stand: nowhere, if they were lost or have left."""

    owner: int
    at: str


class Monument(NamedTuple):
    tile: str
    seats: tuple[int, ...] = ()
    hero_seat: int = NOBODY
    unrest: bool = False
    councillors: tuple[int, ...] = ()

    def seats_citizen_of(self, who: int) -> bool:
        if self.hero_seat == NOBODY:
            return who in self.seats
        return self.seats.count(who) > (self.seats[self.hero_seat] == who)


class Gate(NamedTuple):
    """A gate that has been attacked."""

    row: int
    round: int
    attack: int
    holder: int


class House(Struct):
    """A player, or Antigone. `levels` and `places` are those of the dice that `DICE` numbers."""

    role: str
    purse: dict[str, int]
    levels: list[int]
    places: list[str]
    archon: str
    altars: dict[str, int]
    councillors: int
    vp: int = 0
    earned: dict[str, int] = {}
    rounds: tuple[int, ...] = ()
    cleared: tuple[int, ...] = (0, 0, 0)
    hand: tuple[str, ...] = ()
    fulfilled: tuple[str, ...] = ()
    helpers: tuple[int, ...] = ()
    working: tuple[tuple[str, int], ...] = ()
    """The estate space and the strength of each helper in use."""
    learned: tuple[str, ...] = ()


class Solo(Struct, frozen=True):
    """Antigone's things. A blank in her `deck` is a special card that has not been seen yet."""

    destiny: str = ""
    challenges: tuple[str, ...] = ()
    deck: tuple[str, ...] = ()
    played: tuple[str, ...] = ()
    specials: tuple[str, ...] = ()
    tiles: tuple[str, ...] = ()


class State(Struct, eq=False):
    """`stack` holds all that is still to happen in this round, with the next step last."""

    catalogue: Catalogue
    houses: list[House]
    order: tuple[int, ...]
    layout: tuple[tuple[str, ...], ...]
    tiles: dict[str, Tile]
    monuments: tuple[Monument, ...]
    heroes: tuple[str, ...]
    heralds: tuple[str, ...]
    """All that have been turned up, in order. Those not yet attacked follow the others."""
    deck: tuple[str, ...]
    display: tuple[str, ...] = ()
    discards: tuple[str, ...] = ()
    board: dict[str, tuple[int, int]] = {}
    posts: dict[str, Post] = {}
    gates: tuple[Gate, ...] = ()
    fates: tuple[str, ...] = ()
    """The prosperity tile of each round that is in sight, or a blank for a conflict."""
    antigone: int = NOBODY
    solo: Solo = Solo()
    guided: bool = False
    round: int = 0
    active: int = NOBODY
    has_fulfilled: bool = False
    has_helped: bool = False
    stage: str = ""
    """The step of the turn at which its player last chose what to do."""
    stack: list[Step] = []
    decisions: int = 0
    parts: Parts = field(default_factory=Parts)
    """What `part` last made, and from what. All the copies of a state share this."""

    def copy(self) -> "State":
        houses = [
            replace(house, purse=house.purse.copy(), levels=house.levels[:], places=house.places[:])
            for house in self.houses
        ]
        return replace(self, houses=houses, board=self.board.copy(), stack=self.stack[:])

    def is_blessed(self, who: int, blessing: str) -> bool:
        altar, height = self.catalogue.blessed_at[blessing]
        return self.houses[who].altars[altar] >= height

    def post_of(self, hero: str, who: int) -> str:
        """Where the hero stands, if they are this house's."""
        post = self.posts.get(hero)
        return post.at if post and post.owner == who else ""

    def part(self, inputs: object, make: Callable[..., T], *args: Hashable) -> T:
        """`make(self, *args)`, or its last result if that was made from equal `inputs`."""
        return self.parts.made((make, args), inputs, make, self, *args)

    def once(self, make: Callable[["State"], T]) -> T:
        """As `part`, for what may depend on anything in the position."""
        return self.parts.made(make, astuple(self)[_SAVED], make, self)

    def dump(self) -> View:
        """What has not changed since the last dump is the same object in this one."""
        fields = astuple(self)[_SAVED]
        before, dumped = self.parts.get("dump", (repeat(None), {}))
        named = zip(self.__struct_fields__[_SAVED], fields, before, strict=False)
        changed = {name: it for name, it, was in named if it is not was and not same(it, was)}
        data: View = dumped | msgspec.json.decode(msgspec.json.encode(changed))
        self.parts["dump"] = fields, data
        return data

    @staticmethod
    def load(catalogue: Catalogue, data: View) -> "State":
        return msgspec.convert({**data, "catalogue": catalogue, "parts": Parts()}, State)
