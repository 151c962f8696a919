"""The keys of a scenario file. These structs check shapes and ranges only."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from quietus_core.assassins.board import schema
from quietus_core.scenarios import Commands

Count = Annotated[int, Meta(ge=0, le=999_999)]
Names = Annotated[list[str], Meta(max_length=400)]
Action = Literal["move", "sprint", "shoot", "fight", "heal"]


class Listed(Struct, frozen=True):
    id: str
    at: str
    facing: str
    kind: str = ""
    board: Literal["sanctum", "temple"] = "sanctum"
    status: str = ""
    wounds: Annotated[int, Meta(ge=0, le=schema.MOST_STAMINA)] = 0
    ready: bool | None = None
    effects: Names = []


class Deeds(Struct, frozen=True):
    steps: Count = 0
    attacks: Count = 0
    hits: Count = 0
    kills: Count = 0
    wounds: Count = 0
    rooms: Count = 0
    tactics: Count = 0


class Sheet(Struct, frozen=True):
    """An assassin's card, as in the view. What is left out is as at the start of a game."""

    activation: Literal["waiting", "acting", "done", "dead"] | None = None
    actions: Annotated[int, Meta(ge=0, le=9)] | None = None
    taken: Annotated[list[Action], Meta(max_length=40)] | None = None
    steps: int | None = None
    moved: bool | None = None
    primaris: int | None = None
    omegon: int | None = None
    tactic_used: bool | None = None
    effects: Names | None = None
    stats: Deeds = Deeds()


class Waiting(Struct, frozen=True):
    """A Chaos phase that waits to be put in order."""

    step: Literal["patrols", "hunters"]
    left: Names
    attackers: Names = []
    pace: Annotated[int, Meta(ge=0, le=6)] = 0
    psychic: bool = False
    gifts: Annotated[list[Names], Meta(max_length=400)] = []


class Revealed(Struct, frozen=True):
    site: int
    card: int = 0


class Totals(Struct, frozen=True):
    alerts: Count = 0
    cards: Count = 0


class TableOptions(Struct, frozen=True):
    turns: Literal["single", "together"] = "single"
    chaos_order: Literal["auto", "manual"] = "auto"
    difficulty: Literal["easy", "standard", "hard", "nightmare"] = "standard"


class Scenario(Struct, frozen=True):
    sanctum: schema.Sanctum
    figures: Annotated[list[Listed], Meta(max_length=200)]
    temple: schema.Temple = schema.Temple("#")
    dice: list[Annotated[int, Meta(ge=1, le=6)]] = []
    seed: str = ""
    events: list[str] = []
    rooms: Annotated[list[schema.Room], Meta(max_length=schema.MOST_ROOMS)] = []
    commands: Commands = []
    ritual: Annotated[int, Meta(ge=0, le=schema.LONGEST_RITUAL)] = 0
    control: bool = False
    options: TableOptions = TableOptions()
    expect: dict[str, Any] = {}
    mission: dict[str, Any] = {}
    shuffled: bool = False
    deck: dict[str, int] | None = None
    room_deck: list[int] | None = None
    revealed: Annotated[list[Revealed], Meta(max_length=schema.MOST_ROOMS)] = []
    round: Annotated[int, Meta(ge=1, le=99)] = 1
    arrived: bool = False
    entered: Count = 0
    noticed: Count = 0
    seen: Count = 0
    stats: Totals = Totals()
    assassins: dict[str, Sheet] = {}
    chaos: Waiting | None = None
    ending: Literal["drask", "ritual", "wiped_out"] | None = None


class Shuffled(Scenario, frozen=True):
    """A card is drawn with a die of as many sides as its deck has cards."""

    dice: list[Annotated[int, Meta(ge=1, le=9999)]] = []
