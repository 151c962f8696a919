"""All that a table's rules read and never change: its numbers, its map and its teams' sizes."""

from functools import cached_property
from importlib.resources import files

from msgspec import Struct

from quietus_core.campaign.map.hexmap import HexMap
from quietus_core.campaign.terms import SIDES
from quietus_core.parts import Parts


class Army(Struct, frozen=True):
    name: str
    label: str
    side: str
    renegade: bool = False


class Income(Struct, frozen=True):
    base: int
    mission: int
    tiebreak: int
    draw: int
    invasion: int
    first_turn_factor: int
    manufactory: int
    sage: int


class Prices(Struct, frozen=True):
    neutral: int
    enemy: int
    difficult: int
    very_difficult: int
    distant: int
    conqueror: int


class Power(Struct, frozen=True):
    special: int
    bastion: int


class Rolls(Struct, frozen=True):
    protector: int
    death: int


class Missions(Struct, frozen=True):
    costly_deaths: int
    mission: str = "standard"
    difficulty: str = "standard"


class Config(Struct, frozen=True, dict=True):
    """The typed form of `Setup.options`. `site` is the Site's table as the campaign began."""

    battles: str
    players: dict[str, int]
    map: HexMap
    turns: int
    scenarios_a_turn: int
    building_limit: int
    site: list[str]
    armies: list[Army]
    income: Income
    prices: Prices
    buildings: dict[str, int]
    power: Power
    rolls: Rolls
    missions: Missions

    @cached_property
    def parts(self) -> Parts:
        """What was last shown of the table's positions."""
        return Parts()

    @cached_property
    def roster(self) -> list[str]:
        """The players' roles, in table order."""
        return [role for side in SIDES for role in self.roles_of(side)]

    def roles_of(self, side: str) -> list[str]:
        """The roles of the players who start on a side."""
        return [f"{side}-{number + 1}" for number in range(self.players[side])]

    def army(self, name: str) -> Army:
        return next(army for army in self.armies if army.name == name)


def shipped(name: str) -> str:
    """The text of a file in the package's content folder."""
    return files(__package__).joinpath("content", name).read_text(encoding="utf-8")
