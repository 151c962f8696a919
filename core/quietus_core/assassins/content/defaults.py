"""The figures, event cards and tactics that ship with the game. Callers must not change them."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from msgspec import Struct, convert

from quietus_core.assassins.board.cards import Card, Tactic
from quietus_core.assassins.board.schema import Profile

GUARDS = ("autogun",) * 4
BLANK_CARD = "all-quiet"
"""What a scenario draws once its own cards have run out."""


class Wording(Struct, frozen=True):
    title: str
    text: str


def content_text(name: str) -> str:
    return (files("quietus_core.assassins") / "content" / name).read_text(encoding="utf-8")


@cache
def figures() -> dict[str, Profile]:
    return convert(_table("figures.toml"), dict[str, Profile])


@cache
def event_cards() -> dict[str, Card]:
    cards = {name: dict(card) for name, card in _table("events.toml").items()}
    for card in cards.values():
        del card["count"]
    return convert(cards, dict[str, Card])


def event_counts() -> dict[str, int]:
    return {name: card["count"] for name, card in _table("events.toml").items()}


@cache
def abilities() -> dict[str, Wording]:
    return convert(_table("abilities.toml"), dict[str, Wording])


@cache
def tactics() -> dict[str, Tactic]:
    return convert(_table("tactics.toml"), dict[str, Tactic])


def rulebook() -> str:
    return content_text("rules.md")


@cache
def _table(file: str) -> dict[str, Any]:
    return tomllib.loads(content_text(file))
