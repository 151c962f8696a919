"""Conditions, most of which come to a comparison or to a qualifier that a card must meet."""

from typing import Any

from quietus_core.champions.cards.face import Node
from quietus_core.champions.text.nodes.pieces import ANY, Parts, Pieces, narrowed
from quietus_core.champions.text.rewriting import Unread

_EXACTLY = ("from_number", "to_number")


def _compared(bound: Node, count: Any) -> Node:
    match bound:
        case ["from_number", number]:
            return ["at_least", number, count]
        case ["over_number", number]:
            return ["at_least", ["sum", number, 1], count]
        case ["under_number", number]:
            return ["not", ["at_least", number, count]]
        case ["to_number", number]:
            return ["not", _compared(["over_number", number], count)]
        case ["no"]:
            return ["not", ["at_least", 1, count]]
    return ["at_least", 1, count]


def _one(card: Node) -> Node:
    if card[0] in ("pick", "each", "both"):
        raise Unread("it compares a figure of several cards at once")
    return card


class Conditions(Pieces):
    def bounded(self, parts: Parts) -> Node:
        return _compared(*parts)

    def tokenless(self, parts: Parts) -> Node:
        return _compared(["no"], ["tokens_on", *parts])

    def holding(self, parts: Parts) -> Node:
        card, bound, token = parts
        return _compared(bound, ["tokens_on", token, _one(card)])

    def living(self, parts: Parts) -> Node:
        return _compared(parts[1], ["measured", _one(parts[0]), ["remaining_measure"]])

    def sturdy(self, parts: Parts) -> Node:
        return _compared(parts[1], ["measured", _one(parts[0]), ["printed_measure", "health"]])

    def x_compared(self, parts: Parts) -> Node:
        if isinstance(parts[0], int):
            least, most = (_compared([head, parts[0]], ["x"]) for head in _EXACTLY)
            return ["all_hold", least, most]
        return _compared(parts[0], ["x"])

    def having(self, parts: Parts) -> Node:
        _, bound, cards = parts
        if any(each[0] == "in" for each in cards[2]):
            return _compared(bound, ["number_of", cards])
        return self.commanding(parts)

    def commanding(self, parts: Parts) -> Node:
        player, bound, cards = parts
        return _compared(bound, ["number_of", narrowed(cards, ["controlled_by", _one(player)])])

    def is_not_named(self, parts: Parts) -> Node:
        return ["not", ["is_named", *parts]]

    def plays_as(self, parts: Parts) -> Node:
        return ["is_so", parts[0], ["called", parts[1]]]

    def paid_types(self, parts: Parts) -> Node:
        return ["at_least", parts[0], ["types_paid"]]

    def while_busy(self, parts: Parts) -> Node:
        return self.is_busy([["grantee"], parts[0]])

    def not_controls(self, parts: Parts) -> Node:
        return ["not", ["controls", *parts]]

    def is_not_so(self, parts: Parts) -> Node:
        return ["not", ["is_so", *parts]]

    def several_so(self, parts: Parts) -> Node:
        return ["at_least", parts[0], ["number_of", narrowed(parts[1], parts[2])]]

    def none_done(self, parts: Parts) -> Node:
        return ["none", narrowed(*parts)]

    def none_discarded(self, parts: Parts) -> Node:
        return self.none_done([parts[0], ["discarded"]])

    def unharmed(self, parts: Parts) -> Node:
        return ["not", ["was_damaged", parts[0]]]

    def came_to(self, parts: Parts) -> Node:
        return _compared(parts[0] if len(parts) > 1 else ["any_at_all"], parts[-1])

    # An activity is its kind, whether it must be a basic power, and its target.

    def making_attack(self, parts: Parts) -> Parts:
        return ["attack", False, parts[0] if parts else ANY]

    def making_thwart(self, parts: Parts) -> Parts:
        return ["thwart", False, parts[0] if parts else ANY]

    def making_basic(self, parts: Parts) -> Parts:
        return [parts[0], True, parts[1] if parts[1:] else ANY]

    def making_defense(self, parts: Parts) -> Parts:
        return ["defense", False, parts[0] if parts else ANY]

    def is_busy(self, parts: Parts) -> Node:
        return ["busy", parts[0], *parts[1]]

    def undefended(self, parts: Parts) -> Node:
        return ["undefended", parts[0] if parts else ANY]
