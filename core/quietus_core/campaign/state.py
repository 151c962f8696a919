"""The position. The order of its maps means nothing, so whatever iterates goes by the config."""

from operator import attrgetter
from typing import Any, Self

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, astuple, replace

from quietus_core.campaign.config import Config
from quietus_core.campaign.terms import ADJECTIVE, SIDES, TERRAINS
from quietus_core.game import Role, View
from quietus_core.parts import same

_NESTED = ("teams", "players", "battles", "history")


class Item(Struct, frozen=True):
    """One line of a price or an income."""

    label: str
    points: int


class Character(Struct, frozen=True):
    """`status` is `reserve`, `placed`, `fled` or `dead`. Only a placed character is `at` a hex."""

    trait: str = ""
    status: str = "reserve"
    at: str = ""


class Team(Struct):
    """`points` and `waivers` lapse with the turn. The `next_` fields are the Site's gifts."""

    commander: Role
    character: Character = Character()
    income: list[Item] = []
    points: int = 0
    waivers: list[str] = []
    conqueror_used: bool = False
    next_points: int = 0
    next_waivers: list[str] = []


class Player(Struct, frozen=True):
    side: str
    army: str = ""


class Mission(Struct, frozen=True):
    """How a played battle ended: `won`, or lost by `ritual` or `deaths`."""

    ending: str
    dead: int
    drask_wounded: bool


class Battle(Struct, frozen=True, omit_defaults=True):
    """`players` and `reports` are keyed by side. `source` says where the result came from."""

    turn: int
    number: int
    players: dict[str, Role]
    status: str = "announced"
    scenario: str = "tournament"
    chosen_by: str = ""
    attacker: str = ""
    reports: dict[str, str] = {}
    result: str = ""
    source: str = ""
    dice: list[int] = []
    invite: str = ""
    watch: str = ""
    mission: Mission | None = None

    @property
    def key(self) -> str:
        return battle_key(self.turn, self.number)


class Standing(Struct, frozen=True, order=True):
    """A team's score. The fields are in the order in which they decide the campaign."""

    power: int
    hexes: int
    wins: int


class Saved(Struct, kw_only=True):
    """What `dump` writes.

    `queue` holds the teams that may still act in this phase, the next one first, and `order` is
    the one that income gave. `must_aim` is set while the Site waits for a target. `first_owners`
    is `owners` as the turn began. `history` has the standings after each turn, and turn 0.
    """

    turn: int = 1
    phase: str = "muster"
    queue: list[str] = []
    order: list[str] = []
    teams: dict[str, Team]
    players: dict[Role, Player]
    owners: dict[str, str]
    first_owners: dict[str, str] = {}
    bridgehead: str = ""
    buildings: dict[str, str] = {}
    pairings: dict[Role, Role] = {}
    battles: dict[str, Battle] = {}
    tallied: bool = False
    conquered: list[str] = []
    used_spaceports: list[str] = []
    must_aim: bool = False
    site: list[str]
    history: dict[str, dict[str, Standing]] = {}


class State(Saved, kw_only=True):
    config: Config

    @classmethod
    def before_the_drop(cls, config: Config) -> Self:
        return cls(
            config=config,
            teams={side: Team(commander=side) for side in SIDES},
            players={role: Player(side) for side in SIDES for role in config.roles_of(side)},
            owners={at: config.map.first_owner(at) for at in config.map.places},
            site=list(config.site),
        )

    @classmethod
    def load(cls, config: Config, data: View) -> Self:
        return cls(config=config, **asdict(msgspec.convert(data, Saved)))

    def saved_fields(self) -> dict[str, Any]:
        return dict(zip(Saved.__struct_fields__, astuple(self), strict=False))

    def dump(self) -> View:
        """A field that is as it was in the table's last dump is the same object in this one."""
        parts = self.config.parts
        before, dumped = parts.get("dump", ({}, {}))
        fields, data = self.saved_fields(), dict(dumped)
        for name, field in fields.items():
            if not same(field, before.get(name)):
                plain = msgspec.to_builtins(field)
                data[name] = parts.shared(("dump", name), plain) if name in _NESTED else plain
        parts["dump"] = fields, data
        return data

    def copy(self) -> Self:
        """A state whose maps and teams can be changed. Lists are replaced, never changed."""
        return replace(
            self,
            teams={side: replace(team) for side, team in self.teams.items()},
            players=dict(self.players),
            owners=dict(self.owners),
            buildings=dict(self.buildings),
            pairings=dict(self.pairings),
            battles=dict(self.battles),
            history=dict(self.history),
        )

    def terrain(self, at: str) -> str:
        return "bridgehead" if at == self.bridgehead else self.config.map.terrain[at]

    def is_special(self, at: str) -> bool:
        return at in self.config.map.special or at == self.bridgehead

    def describe(self, at: str) -> str:
        return f"{at} ({TERRAINS[self.terrain(at)].label})"

    def held(self, side: str, terrain: str = "") -> list[str]:
        """A team's hexes in reading order, or those of one terrain."""
        owners = self.owners
        hexes = [at for at in self.config.map.places if owners[at] == side]
        return [at for at in hexes if self.terrain(at) == terrain] if terrain else hexes

    def built(self, side: str, building: str) -> int:
        count = 0
        for at, kind in self.buildings.items():
            if kind == building and self.owners[at] == side:
                count += 1
        return count

    def roster(self, side: str = "") -> list[Role]:
        """The players in table order, or those who now fight for one side."""
        roles = self.config.roster
        return [role for role in roles if self.players[role].side == side] if side else roles

    def sides(self) -> dict[Role, str]:
        """The side for which each commander and player now fights."""
        players = {role: player.side for role, player in self.players.items()}
        return {side: side for side in SIDES} | players

    def name(self, player: Role) -> str:
        return player_name(player, self.players[player].side)

    def fronts(self) -> list[Battle]:
        """This turn's battles, in order."""
        battles = [battle for battle in self.battles.values() if battle.turn == self.turn]
        return sorted(battles, key=attrgetter("number"))


def battle_key(turn: int, number: int) -> str:
    return f"t{turn}b{number}"


def battle_number(key: str) -> str:
    """What people call a battle of this turn. Commands name it by its key."""
    return key.partition("b")[2]


def player_name(role: Role, side: str) -> str:
    first_side, number = role.split("-")
    return f"{ADJECTIVE[side] if side == first_side else 'Renegade'} player {number}"
