"""The shape of the files in `content`. A table stores the whole book with its options."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec
from msgspec import Struct

_FILES = ("figures", "city", "contracts", "altars", "council", "fate", "antigone", "guide")


class Entry(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Effect(Entry, frozen=True):
    do: str
    n: int | str = 1
    what: str = ""
    cost: str = ""
    price: int | str = 0


class Named(Entry, frozen=True):
    name: str
    title: str = ""
    help: str = ""
    effects: tuple[Effect, ...] = ()


class HouseKind(Named, frozen=True):
    colour: str = ""


class Roof(Named, frozen=True):
    shape: str = ""


class TileKind(Named, frozen=True):
    roofs: tuple[str, ...] = ()


class Colour(Named, frozen=True):
    goods: tuple[str, ...] = ()


class Pattern(Entry, frozen=True):
    goods: str
    vp: int
    effects: tuple[Effect, ...]


class Altar(Named, frozen=True):
    promotes: str = ""
    blessings: tuple[str, ...] = ()


class ScoringTile(Named, frozen=True):
    rates: tuple[int, ...] = ()


class Hero(Named, frozen=True):
    stands: str = ""
    steps: int = 0
    price: int = 0


class Conflict(Entry, frozen=True):
    round: int
    gates: int
    bonus: int


class Prosperity(Named, frozen=True):
    early: bool = False
    hers: tuple[Effect, ...] | None = None


class Offer(Entry, frozen=True):
    cost: str
    price: int | str
    vp: int
    each: str = ""


class Card(Named, frozen=True):
    copies: int = 1
    special: bool = False


class Lesson(Named, frozen=True):
    at: tuple[str, ...] = ()
    round: int = 1
    look: str = ""
    text: str = ""


class Antigone(Entry, frozen=True):
    cards_a_turn: int
    specials: int
    match_vp: int
    helper_vp: int
    guard_level: int
    cards: tuple[Card, ...]
    destinies: tuple[Named, ...]
    challenges: tuple[Named, ...]


class Figures(Entry, frozen=True):
    rounds: int
    strengths: tuple[int, ...]
    citizens: tuple[int, int, int, int]
    hoplites: tuple[int, int, int, int]
    councillors: int
    drachmas: tuple[int, ...]
    vp: tuple[int, ...]
    display: int
    hand: int
    monuments: int
    seats: tuple[int, ...]
    high_seats: tuple[int, ...]
    spare_heroes: int
    no_hero_vp: int
    archon_steps: int
    training: int
    sale: int
    arrivals: tuple[int, ...]
    foresight: int
    attack_die: int
    defeat: int
    gate_vp: int
    goods_per_vp: int


class Book(Entry, frozen=True):
    figures: Figures
    houses: tuple[HouseKind, ...]
    neutral: tuple[str, ...]
    centre: tuple[str, ...]
    archons: tuple[str, ...]
    roofs: tuple[Roof, ...]
    tiles: tuple[TileKind, ...]
    actions: tuple[Named, ...]
    colours: tuple[Colour, ...]
    patterns: tuple[Pattern, ...]
    altars: tuple[Altar, ...]
    track: tuple[tuple[Effect, ...], ...]
    blessings: tuple[Named, ...]
    monuments: tuple[ScoringTile, ...]
    heroes: tuple[Hero, ...]
    heralds: tuple[str, ...]
    conflicts: tuple[Conflict, ...]
    prosperity: tuple[Prosperity, ...]
    offers: dict[str, tuple[Offer, ...]]
    antigone: Antigone
    lessons: tuple[Lesson, ...]


def shipped(name: str) -> str:
    return (files("quietus_core.thebes") / "content" / name).read_text(encoding="utf-8")


@cache
def shipped_book() -> Book:
    merged: dict[str, Any] = {}
    for name in _FILES:
        merged |= tomllib.loads(shipped(f"{name}.toml"))
    return msgspec.convert(merged, Book)
