"""The plain data of a mission, in the board notation that scenarios use too.

These structs check shapes and ranges only. `board.parse_board` reads the notation.
"""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct, to_builtins

from quietus_core.assassins.board.cards import LONGEST_RANGE, Card, Tactic

ASSASSINS = ("vindicare", "callidus", "eversor", "culexus")
CULTISTS = ("autogun", "autopistol")
GUARDS = (*CULTISTS, "marine")
RENEGADES = (*GUARDS, "drask")

CONTROL_BANK = 11
TELEPORTARIUM = 12
RITUAL_END = 16
RANGE = 6
"""The ritual's length and a gun's range, unless a mission gives others."""

MOST_ROOMS = 40
MOST_GUARDS = 12
MOST_COPIES = 99
MOST_STAMINA = 20
MOST_KINDS = 12
MOST_CARDS = 60
MOST_RENEGADES = 120
LONGEST_RITUAL = 32

Squares: TypeAlias = Annotated[list[str], Meta(max_length=LONGEST_RITUAL)]


class Site(Struct, frozen=True, forbid_unknown_fields=True):
    """Where a room will be: two corners such as `d3:f4`, its arrow, and the cards to draw."""

    squares: str
    facing: str
    numeral: Annotated[int, Meta(ge=1, le=3)]


class Floorplan(Struct, frozen=True, forbid_unknown_fields=True):
    map: Annotated[str, Meta(max_length=40_000)]
    walls: Annotated[list[str], Meta(max_length=2000)] = []
    arrows: Annotated[dict[str, str], Meta(max_length=2000)] = {}
    entries: Squares = []


class Sanctum(Floorplan, frozen=True):
    """By default the assassins take the `infiltration` squares (`b2 e`) in table order."""

    sites: Annotated[list[Site], Meta(max_length=MOST_ROOMS)] = []
    infiltration: Squares = []


class Temple(Floorplan, frozen=True):
    """`drask` is his square and facing, such as `h7 s`."""

    arrivals: Squares = []
    track: Squares = []
    drask: str = ""


class Room(Struct, frozen=True, forbid_unknown_fields=True):
    """A room card. The `layout` is two rows of three, drawn with its arrow pointing north.

    `stars` are the kinds on its stars, in reading order. Any further star has an autogun cultist.
    """

    number: Annotated[int, Meta(ge=1, le=99)]
    layout: Annotated[list[str], Meta(max_length=6)]
    name: str = ""
    stars: Annotated[list[str], Meta(max_length=6)] = []


class Weapon(Struct, frozen=True, forbid_unknown_fields=True):
    dice: Annotated[int, Meta(ge=1, le=9)]
    modifier: Annotated[int, Meta(ge=0, le=9)] = 0


class Gun(Weapon, frozen=True):
    range: Annotated[int, Meta(ge=0, le=LONGEST_RANGE)] = RANGE


class Profile(Struct, frozen=True, forbid_unknown_fields=True):
    """A kind of figure. `abilities`, `primaris` and `omegon` are keys.

    A mission's own kind is `like` a shipped one, for those who must draw it or learn it.
    """

    name: str
    stamina: Annotated[int, Meta(ge=1, le=MOST_STAMINA)]
    resilience: Annotated[int, Meta(ge=1, le=12)]
    shoot: Gun
    fight: Weapon
    supply: Annotated[int, Meta(ge=0, le=40)] = 1
    abilities: Annotated[list[str], Meta(max_length=12)] = []
    primaris: str = ""
    omegon: str = ""
    primaris_uses: Annotated[int, Meta(ge=0, le=20)] = 3
    omegon_uses: Annotated[int, Meta(ge=0, le=20)] = 1
    like: str = ""


class Lesson(Struct, frozen=True, forbid_unknown_fields=True):
    """A step of a guide, shown `until` something has happened.

    `reached` means that an assassin stands on one of the `squares`; `kills` and `rooms` need a
    `count`. The guide's advice is for `who` while all is calm, or else for the nearest.
    """

    title: str
    text: Annotated[str, Meta(max_length=600)]
    until: Literal["reached", "kills", "rooms", "control", "teleported", "won"]
    count: Annotated[int, Meta(ge=1, le=99)] = 1
    board: Literal["sanctum", "temple"] = "sanctum"
    squares: Squares = []
    who: Literal["vindicare", "callidus", "eversor", "culexus", "anyone"] = "anyone"


class Mission(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """All the content of one game.

    `figures` has every kind in `ASSASSINS` and `RENEGADES`, and `events` maps a card to its
    count. `guards` are the kinds that enter at set-up, in order. The familiar starts on square
    `ritual` of the track, or off the board at 0. `cards` and `tactics` are those that it adds to
    the shipped ones, or changes.
    """

    name: str
    title: str
    summary: Annotated[str, Meta(max_length=400)] = ""
    sanctum: Sanctum
    temple: Temple
    rooms: Annotated[list[Room], Meta(max_length=MOST_ROOMS)]
    figures: dict[str, Profile]
    events: dict[str, Annotated[int, Meta(ge=0, le=MOST_COPIES)]]
    guards: Annotated[list[str], Meta(max_length=MOST_GUARDS)]
    ritual: Annotated[int, Meta(ge=0, lt=LONGEST_RITUAL)] = 0
    guide: Annotated[list[Lesson], Meta(max_length=30)] = []
    ritual_end: Annotated[int, Meta(ge=2, le=LONGEST_RITUAL)] = RITUAL_END
    cards: Annotated[dict[str, Card], Meta(max_length=MOST_CARDS)] = {}
    tactics: Annotated[dict[str, Tactic], Meta(max_length=MOST_CARDS)] = {}


def plain_of(mission: Mission) -> dict[str, Any]:
    """Leaves out the later keys that say nothing, so that the bots of release 1 can read it."""
    plain: dict[str, Any] = to_builtins(mission)
    _drop(plain, ritual_end=RITUAL_END, cards={}, tactics={})
    for room in plain["rooms"]:
        _drop(room, stars=[])
    for profile in plain["figures"].values():
        _drop(profile, like="")
        _drop(profile["shoot"], range=RANGE)
    return plain


def _drop(table: dict[str, Any], **usual: object) -> None:
    for key, value in usual.items():
        if table[key] == value:
            del table[key]
