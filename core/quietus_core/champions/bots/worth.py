"""What a card is likely to be worth, read from its compiled face.

The unit, here and in all of the bot, is one damage to the villain.
"""

from math import ceil
from typing import Any, NamedTuple

from quietus_core.champions.cards.face import Ability, Face, Node
from quietus_core.champions.text.rewriting import walk

RESOURCE = 1.3
BLOCK = 2.6
"""An ally's last hit point, which can take a whole attack."""

_EACH = {"damage": 1.0, "assign": 1.0, "move_damage": 1.6, "remove_threat": 1.1, "heal": 0.6}
_EACH |= {"prevent_damage": 0.7, "prevent_threat": 1.1, "reduce_threat": 1.1, "draw": RESOURCE}
_EACH |= {"discount": 1.1, "add_counters": 0.7, "place_threat": -1.1, "deal_encounter": -4.0}
_EACH |= {"more_damage": 1.0, "more_removed": 1.1, "indirect": -0.6}
_FLAT = {"status": 2.5, "ready": 2.0, "search": 2.0, "to_hand": 1.5, "put_into_play": 3.0}
_FLAT |= {"draw_up": 2.5, "lasting": 1.2, "absorb": 2.5, "replace": 1.5}
_FLAT |= {"cancel_revealed": 3.0, "cancel_card": 4.0, "cancel_attack": 3.0, "attack_gains": 0.6}
_FLAT |= {"cure": 1.0, "defeat": 3.5, "cancel_icons": 1.0, "cancel_boost": 0.8, "no_boost": 1.0}
_FLAT |= {"find": 2.0, "generate_printed": RESOURCE, "share_healing": 1.8, "share_thwarting": 3.3}
_GRANTS = {"attack": 0.9, "thwart": 0.8, "defense": 0.5, "recover": 0.3, "health": 0.08}
_GRANTS |= {"hand_size": RESOURCE, "retaliate": 0.8}
_THIS = ["this"]
_KEPT = 0.65
"""A use that is saved counts for less than one that is made, or it would be saved for ever."""


class Yield(NamedTuple):
    """What a card in play gives each round, once, and for each counter on it."""

    each_round: float
    once: float
    each_counter: float


def _size(amount: Any) -> float:
    match amount:
        case int():
            return min(abs(amount), 8)
        case ["all"] | ["pending"]:
            return 4
        case ["either", _, first, second]:
            return (_size(first) + _size(second)) / 2
        case ["times", first, second]:
            return min(_size(first) * _size(second), 8)
    return 2


def effect_worth(node: Node) -> float:
    match node:
        case ["seq" | "then", *steps]:
            return sum(map(effect_worth, steps))
        case ["if", _, yes, no]:
            return (effect_worth(yes) + effect_worth(no)) / 2
        case ["options" | "may", *options]:
            return max(effect_worth(each[3]) - _price(each[2]) for each in options)
        case ["as_player" | "choose" | "later" | "with_chosen", _, inner]:
            return effect_worth(inner)
        case ["only_for", _, inner]:
            return 0.6 * effect_worth(inner)
        case ["each_card", _, inner]:
            return 1.6 * effect_worth(inner)
        case ["repeat", times, inner]:
            return _size(times) * effect_worth(inner)
        case ["generate", _, icons]:
            return RESOURCE * len(icons)
        case ["damage", ["you" | "actor" | "this"], amount]:
            return -0.6 * _size(amount)
        case [head, target, amount, *_] if head in _EACH:
            return _EACH[head] * _size(amount) * (1.6 if target[0] == "each" else 1)
        case ["discard" | "exhaust" | "remove_counters", *_]:
            return 0
    return _FLAT.get(node[0], 0.4)


def _price(costs: list[Node]) -> float:
    total = 0.0
    for head, *parts in costs:
        if head == "spend":
            total += 0.8 * len(parts[1])
        elif head in ("discard", "exhaust", "damage") and parts[0] != _THIS:
            total += 0.9
    return total


def _frequency(ability: Ability) -> float:
    """How many times a round an ability may be used."""
    if ability.kind in ("setup", "revealed", "boost"):
        return 0
    if any(each[0] == "enter" and each[1] == _THIS for each in ability.trigger):
        return 0
    usual = 0.9 if ability.kind in ("action", "resource") else 0.55
    return usual * (0.35 if ability.form == "alter_ego" else 1)


def yield_of(face: Face) -> Yield:
    each_round = sum(_GRANTS.get(key, 0.3) * _size(amount) for _, key, amount in face.grants)
    once = each_counter = 0.0
    for ability in face.abilities:
        if not (often := _frequency(ability)):
            continue
        net = max(effect_worth(ability.effect) - _price(ability.costs), 0.4)
        own = {node[0]: node for node in walk([ability.costs, ability.effect]) if _THIS in node}
        if "discard" in own or "remove" in own or ability.kind == "defeated":
            once = max(once, net * _KEPT)
            each_counter = max(each_counter, 0.6)
        elif "remove_counters" in own:
            each_counter = max(each_counter, _KEPT * net / max(_size(own["remove_counters"][2]), 1))
        else:
            each_round += net * often
    return Yield(each_round, once, each_counter)


def ally_worth(face: Face, power: int, health: int) -> float:
    """The uses that an ally has before its last, and then a block."""
    wear = max(face.numbers.get("attack_cost", 0), face.numbers.get("thwart_cost", 0)) or 0.7
    return BLOCK + 0.7 * power * min(ceil(health / wear) - 1, 5) + 0.1 * health


def promise(face: Face, rounds: float) -> float:
    """What a card in hand may give, over the cards that playing it takes."""
    numbers = face.numbers
    if face.type == "resource":
        return RESOURCE * (len(face.resources) - 1) + 0.5
    if face.unread:
        return -2 * RESOURCE
    if face.type == "event":
        worths = (effect_worth(each.effect) - _price(each.costs) for each in face.abilities)
        gives = max(worths, default=0)
    else:
        each_round, once, each_counter = yield_of(face)
        gives = each_round * rounds + once + each_counter * numbers.get("uses", 0)
    if face.type == "ally":
        power = max(numbers.get("attack", 0), numbers.get("thwart", 0))
        gives += ally_worth(face, power, numbers.get("health", 1)) + 1
    return gives - RESOURCE * (numbers.get("cost", 0) + 1)
