"""The figures, event cards and wording that ship with the game. Callers must not change them."""

import tomllib
from functools import cache
from importlib.resources import files

from msgspec import Struct, convert

from quietus_core.assassins.board.schema import Profile

GUARDS = ("autogun",) * 4


class Wording(Struct, frozen=True):
    title: str
    text: str


class EventCard(Wording, frozen=True):
    count: int
    psychic: bool = False


def content_text(name: str) -> str:
    return (files("quietus_core.assassins") / "content" / name).read_text(encoding="utf-8")


@cache
def figures() -> dict[str, Profile]:
    return convert(tomllib.loads(content_text("figures.toml")), dict[str, Profile])


@cache
def event_cards() -> dict[str, EventCard]:
    return convert(tomllib.loads(content_text("events.toml")), dict[str, EventCard])


def event_counts() -> dict[str, int]:
    return {name: card.count for name, card in event_cards().items()}


def abilities() -> dict[str, Wording]:
    return _wordings("abilities.toml")


def tactics() -> dict[str, Wording]:
    return _wordings("tactics.toml")


def effects() -> dict[str, Wording]:
    return _wordings("effects.toml")


def rulebook() -> str:
    return content_text("rules.md")


@cache
def _wordings(file: str) -> dict[str, Wording]:
    return convert(tomllib.loads(content_text(file)), dict[str, Wording])
