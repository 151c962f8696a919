"""The table of simple effects. Each is a node of its name, its target and its other parts."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from quietus_core.champions.cards.face import Node

Do = TypeVar("Do", bound=Callable[..., list[Node] | None])


class Effect(NamedTuple):
    """`do(play, scope, cards, *parts)` carries it out, and may return effects that follow.

    `can(play, scope, card, *parts)` says whether it would change something, and `full`, with the
    same arguments, whether it can be done in full, as a cost must be. `noun` is what a pronoun
    must be to serve as its target. `asks` ends "Choose one…", and `lacking` says why it is no cost.
    """

    do: Callable[..., list[Node] | None]
    can: Callable[..., Any]
    noun: str
    asks: str
    full: Callable[..., Any] | None
    lacking: str


EFFECTS: dict[str, Effect] = {}


def effect(
    can: Callable[..., Any],
    noun: str = "card",
    asks: str = "",
    full: Callable[..., Any] | None = None,
    lacking: str = "it would change nothing.",
) -> Callable[[Do], Do]:
    """Register a function as the effect of its name."""

    def register(do: Do) -> Do:
        EFFECTS[do.__name__] = Effect(do, can, noun, asks, full, lacking)
        return do

    return register


def always(*_: object) -> bool:
    return True
