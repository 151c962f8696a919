"""Simple effects, each its name, the target that it acts on, and its other parts."""

from typing import Any

from quietus_core.champions.cards.face import Node
from quietus_core.champions.text.nodes.pieces import (
    ACTOR,
    EACH_PLAYER,
    NEMESIS,
    THIS,
    Parts,
    Pieces,
    Target,
    group,
    modified_amount,
    narrowed,
    target,
)
from quietus_core.champions.text.rewriting import Unread, heads, sequence, with_amount

_OTHER_EFFECT = ("target_instead", "effect_instead")
_ENGAGED = {"hero": ["engaged_hero"], "player": ["engaged_one"]}


def _ordered(head: str, rest: Parts) -> Node:
    written: Parts = [head, *rest]
    match written:
        case ["move_damage" | "move_threat", amount, origin, destination]:
            return [head, destination, amount, origin]
        case ["move_counters", amount, kind, origin, destination]:
            return [head, destination, amount, origin, kind]
        case ["search", ["searched", ["set_aside_area"]], sought]:
            return _ordered(head, [["searched", ["encounter"], "aside"], sought])
        case ["search", ["searched", owner, *zones], sought]:
            return [head, ["pick", narrowed(sought, ["in", owner, zones]), 1, 1]]
        case ["search_top", amount, owner, sought]:
            found = ["search", ["pick", narrowed(sought, ["seen"]), 1, 1]]
            return ["seq", ["look", owner, amount], found]
        case ["exhaust_and_discard", card]:
            return ["seq", ["exhaust", card], ["discard", ["it"] if card[0] == "pick" else card]]
        case ["thin_threat", kept, scheme] if scheme[0] not in ("pick", "each", "both"):
            surplus = ["sum", ["tokens_on", "threat", scheme], ["times", -1, kept]]
            return ["remove_threat", scheme, surplus]
        case ["thin_threat", *_]:
            raise Unread("it leaves threat on several schemes at once")
        case ["attach", host]:
            return [head, THIS, host]
        case ["discount", kind, player, span, amount]:
            return [head, player, amount, kind, span]
        case ["surge"]:
            return [head, THIS]
        case ["ignoring", *boons]:
            words = [key.removeprefix("ignores ") for each in boons for key, _ in each[1:]]
            return [head, ACTOR, words]
        case ["generate", icons, kind]:
            return ["only_for", kind, [head, ACTOR, icons]]
        case ["put_into_play", card, *more] if late := [
            p for p in more if p[0] == "late_qualifiers"
        ]:
            if card[0] not in ("pick", "each", "topmost"):
                raise Unread("it describes further a card that it has already named")
            whole = target(card[0], narrowed(card[1], *late[0][1:]), *card[2:])
            return _ordered(head, [whole, *(part for part in more if part not in late)])
    at = next((at for at, part in enumerate(rest) if isinstance(part, Target)), None)
    others = [part for number, part in enumerate(rest) if number != at]
    return [head, ACTOR if at is None else rest[at], *others]


def _activation(head: str, enemy: Node, *rest: Node) -> Node:
    """Whom it is against, or an empty list; and a bonus that goes with it, as a later sentence."""
    against = next((part for part in rest if part[0] != "rider"), [])
    if against[:1] == ["that"] and "engaged_with" in heads(enemy):
        against = _ENGAGED.get(against[1], against)
    boons = [part[1] for part in rest if part[0] == "rider"]
    riders = [["lasting", ["it"], boons, "attack"]] if boons else []
    return sequence([[head, enemy, against], *riders])


def _separated(node: Node) -> Node:
    """One effect for each status and each choice, and a second target chosen beforehand."""
    match node:
        case ["seq", *steps]:
            return sequence([_separated(step) for step in steps])
        case ["status", cards, first, second]:
            again = ["it"] if cards[0] in ("pick", "random") else cards
            return sequence([_separated(["status", cards, first]), ["status", again, second]])
        case [head, ["both", *cards], *rest] if heads(cards) & {"pick", "random"}:
            return sequence([[head, each, *rest] for each in cards])
        case ["put_into_play", card, player] if player == EACH_PLAYER:
            return ["as_player", player, ["put_into_play", card]]
    for at, part in enumerate(node[2:], 2):
        if isinstance(part, Target) and part[0] == "pick":
            return ["with_chosen", part, [*node[:at], ["selected"], *node[at + 1 :]]]
    return node


def _room(effect: Node, most: Any) -> Node:
    """A maximum on a fixed number of counters bounds how many the card then holds."""
    if effect[0] != "add_counters" or effect[1][0] not in ("this", "it", "named", "host", "you"):
        raise Unread("it does not say what its maximum bounds")
    return ["sum", most, ["times", -1, ["tokens_on", effect[3], effect[1]]]]


class Effects(Pieces):
    def effect(self, parts: Parts) -> Node:
        node = _ordered(parts[0][0], parts[0][1:])
        activates = node[0] in ("attacks", "schemes", "activates")
        return _separated(_activation(*node) if activates else node)

    def modified(self, parts: Parts) -> Node:
        effect: Node = parts[0]
        amounts = [each for each in parts[1:] if each[0] not in _OTHER_EFFECT]
        if [each[0] for each in amounts] == ["at_most"] and isinstance(effect[2], int):
            amounts = [["at_most", _room(effect, amounts[0][1])]]
        if amounts:
            effect = with_amount(effect, lambda amount: modified_amount(amount, amounts))
        for head, other, condition in (each for each in parts[1:] if each[0] in _OTHER_EFFECT):
            if head == "target_instead" and effect[0] in ("seq", "with_chosen", "repeat", "if"):
                raise Unread("its bracket does not say which target it changes")
            changed = other if head == "effect_instead" else [effect[0], other, *effect[2:]]
            effect = ["if", condition, changed, effect]
        return effect

    def top(self, parts: Parts) -> Any:
        return parts[0] if parts else 1

    def sought(self, parts: Parts) -> Any:
        if isinstance(parts[0], Target):
            return group(parts[0][1][1][0], NEMESIS)
        if isinstance(parts[0], list):
            return parts[0]
        return group(parts[1] if len(parts) > 1 else "card", ["titled", parts[0]])

    def sought_again(self, parts: Parts) -> Node:
        return group("card", ["named_before"])

    def statuses(self, parts: Parts) -> Parts:
        return parts or ["stunned", "confused", "tough"]

    def whole_hand(self, parts: Parts) -> Target:
        return target("each", group("card", ["in", parts[0], ["hand"]]))

    def whole_pile(self, parts: Parts) -> Target:
        return target("each", group("card", ["in", parts[0], ["discard"]]))

    def listed_icons(self, parts: Parts) -> Parts:
        return parts

    def counted_icons(self, parts: Parts) -> Any:
        return [parts[1] if len(parts) > 1 else "any"] * parts[0]
