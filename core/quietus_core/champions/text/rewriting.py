"""Operations on compiled nodes, which are lists that start with the name of a piece."""

from collections.abc import Callable, Iterator
from typing import Any

from quietus_core.champions.cards.face import Node

COUNTED = frozenset(
    {"damage", "more_damage", "assign", "move_damage", "heal", "place_threat", "remove_threat"}
    | {"accelerate", "add_counters", "remove_counters", "discount", "draw", "mill", "look"}
    | {"facedown_minion", "boost", "deal_encounter", "prevent_damage", "prevent_threat"}
    | {"reduce_threat", "take", "indirect", "keep_boost", "more_boost", "more_removed"}
)
"""The effects whose third item is an amount."""

_REPEATED = frozenset({"discard", "exhaust", "options", "may", "generate", "mill_until"})
OUTCOMES = frozenset(
    {"was_dealt", "was_damaged", "was_defeated", "was_cleared", "damage_dealt", "damage_taken"}
    | {"threat_placed", "threat_removed", "damage_excess"}
)
"""The pieces that ask how an attack, a thwart or a scheme went."""

IDENTITY_NOUNS = frozenset({"player", "identity", "hero", "alter_ego"})
ANY_NUMBER = 999


class Unread(Exception):
    """A line is not understood. The message ends the sentence that names the card and the line."""


def walk(node: Any) -> Iterator[Node]:
    """Every node within, outermost first."""
    waiting = [node]
    while waiting:
        if isinstance(each := waiting.pop(), list) and each:
            if isinstance(each[0], str):
                yield each
            waiting += each[::-1]


def heads(node: Any) -> set[str]:
    return {each[0] for each in walk(node)}


def rewritten(node: Any, change: Callable[[Node], Any]) -> Any:
    """A copy in which `change` has been applied to each node, innermost first."""
    if not isinstance(node, list):
        return node
    copy = [rewritten(child, change) for child in node]
    return change(copy) if copy and isinstance(copy[0], str) else copy


def with_amount(effect: Node, change: Callable[[Any], Any]) -> Node:
    """The effect with another amount."""
    match effect:
        case ["as_player" | "only_for" as head, first, inner]:
            return [head, first, with_amount(inner, change)]
        case ["lasting", target, boons, until]:
            return ["lasting", target, [[key, change(amount)] for key, amount in boons], until]
        case [head, *_] if head in _REPEATED:
            return ["repeat", change(1), effect]
        case ["seq", *steps]:
            return ["seq", *(with_amount(step, change) for step in steps)]
        case [head, target, amount, *rest] if head in COUNTED:
            return [head, target, change(amount), *rest]
    raise Unread("it changes the amount of an effect that has none")


def steps_of(effect: Node) -> list[Node]:
    return effect[1:] if effect[0] == "seq" else [effect]


def sequence(steps: list[Node]) -> Node:
    flat = [each for step in steps for each in steps_of(step)]
    return flat[0] if len(flat) == 1 else ["seq", *flat]
