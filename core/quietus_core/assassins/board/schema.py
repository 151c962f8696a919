"""The plain data of a mission, in the board notation that scenarios use too.

These structs check shapes and ranges only. `board.parse_board` reads the notation.
"""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

ASSASSINS = ("vindicare", "callidus", "eversor", "culexus")
CULTISTS = ("autogun", "autopistol")
RENEGADES = (*CULTISTS, "marine", "drask")

CONTROL_BANK = 11
TELEPORTARIUM = 12
RITUAL_END = 16

MOST_ROOMS = 40
MOST_GUARDS = 12
MOST_COPIES = 99
MOST_STAMINA = 20

Guard: TypeAlias = Literal["autogun", "autopistol", "marine"]
Squares: TypeAlias = Annotated[list[str], Meta(max_length=32)]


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
    """A room card. The `layout` is two rows of three, drawn with its arrow pointing north."""

    number: Annotated[int, Meta(ge=1, le=99)]
    layout: Annotated[list[str], Meta(max_length=6)]
    name: str = ""


class Weapon(Struct, frozen=True, forbid_unknown_fields=True):
    dice: Annotated[int, Meta(ge=1, le=9)]
    modifier: Annotated[int, Meta(ge=0, le=9)] = 0


class Profile(Struct, frozen=True, forbid_unknown_fields=True):
    """A kind of figure. `abilities`, `primaris` and `omegon` name effects of the rules."""

    name: str
    stamina: Annotated[int, Meta(ge=1, le=MOST_STAMINA)]
    resilience: Annotated[int, Meta(ge=1, le=12)]
    shoot: Weapon
    fight: Weapon
    supply: Annotated[int, Meta(ge=0, le=40)] = 1
    abilities: Annotated[list[str], Meta(max_length=12)] = []
    primaris: str = ""
    omegon: str = ""
    primaris_uses: Annotated[int, Meta(ge=0, le=20)] = 3
    omegon_uses: Annotated[int, Meta(ge=0, le=20)] = 1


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
    `ritual` of the track, or off the board at 0.
    """

    name: str
    title: str
    summary: Annotated[str, Meta(max_length=400)] = ""
    sanctum: Sanctum
    temple: Temple
    rooms: Annotated[list[Room], Meta(max_length=MOST_ROOMS)]
    figures: dict[str, Profile]
    events: dict[str, Annotated[int, Meta(ge=0, le=MOST_COPIES)]]
    guards: Annotated[list[Guard], Meta(max_length=MOST_GUARDS)]
    ritual: Annotated[int, Meta(ge=0, lt=RITUAL_END)] = 0
    guide: Annotated[list[Lesson], Meta(max_length=30)] = []
