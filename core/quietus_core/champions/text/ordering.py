"""Puts an ability's effects in the order in which they work, which is not always as printed."""

from typing import Any

from quietus_core.champions.cards.face import Node
from quietus_core.champions.text.rewriting import (
    ANY_NUMBER,
    OUTCOMES,
    Unread,
    heads,
    rewritten,
    sequence,
    steps_of,
    walk,
)

ACTIVATIONS = ("attacks", "schemes", "activates")
_RIDERS = ("attack_gains", "boost", "no_boost")
_COUNTS_OF = {"discard": ["discarded"], "exhaust": ["done", "exhaust"]}


def with_x(body: Node, costs: list[Node]) -> tuple[Node, list[Node]]:
    """X is what the text says, what was spent, or how many cards a cost took."""
    meanings = [node[1] for node in walk(body) if node[0] == "x_is"]
    if len(meanings) > 1 or "x" in heads(meanings):
        raise Unread("it does not give X one meaning")
    if not meanings and "x" in heads([body, costs]) and "spend_x" not in heads(costs):
        taken = [cost for cost in costs if cost[0] in _COUNTS_OF and cost[1][2:] == [["x"], ["x"]]]
        if len(taken) != 1:
            raise Unread("it does not say what X is")
        head, (_, cards, *_) = taken[0]
        costs = [[head, ["pick", cards, 1, ANY_NUMBER]] if c is taken[0] else c for c in costs]
        meanings = [["number_of", ["group", cards[1], [_COUNTS_OF[head]]]]]
    if not meanings:
        return body, costs

    def change(node: Node) -> Any:
        if node[0] == "seq":
            return sequence([step for step in node[1:] if step[0] != "x_is"])
        return meanings[0] if node == ["x"] else node

    return rewritten(body, change), rewritten(costs, change)


def with_that_much(body: Node, costs: list[Node], triggered: bool) -> Node:
    """ "That many" is what a cost took or removed, or else the amount of the trigger."""
    meanings: list[Any] = [
        ["number_of", ["group", cost[1][1][1], [_COUNTS_OF[cost[0]]]]]
        for cost in costs
        if cost[0] in _COUNTS_OF and cost[1][0] == "pick" and cost[1][3] != 1
    ]
    meanings += [["counters_spent"] for cost in costs if cost[::2] == ["remove_counters", ["all"]]]
    order = [node[0] for node in walk(body) if node[0] in ("prevent_damage", "that_much")]
    prevents_it = any(node[::2] == ["prevent_damage", ["that_much"]] for node in walk(body))
    if order[:1] == ["prevent_damage"] and not prevents_it:
        meanings.append(["damage_prevented"])
    elif triggered:
        meanings.append(["trigger_amount"])
    if "that_much" in heads([body, costs]) and (len(meanings) != 1 or "that_much" in heads(costs)):
        raise Unread("it does not say how much “that” is")
    result: Node = rewritten(body, lambda node: meanings[0] if node == ["that_much"] else node)
    return result


def additional_joined(node: Node) -> Node:
    """Additional damage or threat is part of the effect before, which waits until it is known."""
    if node[0] != "seq":
        return node
    steps = node[1:]
    for at, step in enumerate(steps):
        match step:
            case ["more_damage" | "more_removed" as head, _, more]:
                pass
            case ["if", condition, ["more_damage" | "more_removed" as head, _, amount], ["seq"]]:
                more = ["either", condition, amount, 0]
            case _:
                continue
        base = "damage" if head == "more_damage" else "remove_threat"
        first = next((n for n in reversed(range(at)) if steps[n][0] == base), None)
        if first is not None:
            _, target, amount = steps[first]
            whole = [base, ["aimed"], ["sum", amount, more]]
            aim = ["aim" if base == "damage" else "aim_thwart", target]
            return ["seq", *steps[:first], aim, *steps[first + 1 : at], whole, *steps[at + 1 :]]
    return node


def keywords_first(node: Node) -> Node:
    """An attack has the keywords that it gains from its start, wherever the card says so."""
    if node[0] != "seq":
        return node
    gains = [step for step in node[1:] if _only_gains(step)]
    rest = [step for step in node[1:] if not _only_gains(step)]
    if not (rest and heads(gains) & {"it", "that"}):
        return ["seq", *gains, *rest]
    # A condition about the target waits until that is chosen.
    match rest[0]:
        case ["damage", target, amount]:
            return ["seq", ["aim", target], *gains, ["damage", ["aimed"], amount], *rest[1:]]
        case ["aim" | "choose", _]:
            return ["seq", rest[0], *gains, *rest[1:]]
    raise Unread("its attack gains a keyword on a condition that is not known in time")


def _only_gains(step: Node) -> bool:
    return bool(step[0] == "attack_gains" or (step[0] == "if" and step[2][0] == "attack_gains"))


def waivers(body: Node) -> tuple[Node, list[Node]]:
    """What an attack or thwart ignores decides its targets, and so is kept with its costs."""
    kept, found = [], []
    for step in steps_of(body):
        match step:
            case ["ignoring", _, words]:
                found.append(["waiving", words, ["all_hold"]])
            case ["if", condition, ["ignoring", _, words], ["seq"]]:
                found.append(["waiving", words, condition])
            case _:
                kept.append(step)
    return (sequence(kept), found) if found else (body, [])


def riders_joined(node: Node) -> Node:
    """What a later sentence gives an activation that the ability starts goes with it."""
    if node[0] != "seq":
        return node
    steps: list[Node] = []
    for step in node[1:]:
        if _is_rider(step) and steps and (carrier := _carrying(steps[-1], step)):
            steps[-1] = carrier
        else:
            steps.append(step)
    return sequence(steps)


def _is_rider(step: Node) -> bool:
    match step:
        case ["if", condition, inner, ["seq"]]:
            return not heads(condition) & OUTCOMES and _is_rider(inner)
        case ["as_player", _, inner]:
            return _is_rider(inner)
    return step[0] in _RIDERS or (step[0] == "lasting" and step[3] == "attack")


def _carrying(step: Node, rider: Node) -> Node:
    if step[0] in ACTIVATIONS:
        return [*step[:3], sequence([*step[3:], rider])]
    if step[0] == "with_chosen" and (inner := _carrying(step[2], rider)):
        return [*step[:2], inner]
    return []


def awaiting_outcome(node: Node) -> Node:
    """Before an attack's damage, a condition about that damage has to wait for it."""
    waits = node[0] == "if" and heads(node[1]) & OUTCOMES
    return ["later", "attack", node] if waits else node


def alternatives(node: Node) -> Node:
    """Outside an interrupt, "if…, do this instead" takes the place of the sentence before."""
    if node[0] != "seq":
        return node
    steps: list[Node] = []
    for step in node[1:]:
        match step:
            case ["if", condition, ["seq", ["replace", _], *instead], ["seq"]] if steps:
                if condition == ["failed"] or "already" in heads(condition):
                    steps.append(["if", condition, sequence(instead), ["seq"]])
                    continue
                pronouns = heads([condition, instead]) & {"it", "that", "them", *OUTCOMES}
                if not pronouns and [steps[-1][0]] == [each[0] for each in instead]:
                    steps[-1] = ["if", condition, instead[0], steps[-1]]
                    continue
        steps.append(step)
    return sequence(steps)


def choices_scoped(node: Node) -> Node:
    """What follows "choose a player" decides which players are worth choosing."""
    if node[0] == "choose" and len(node) == 2:
        return [*node, ["seq"]]
    if node[0] == "seq":
        for at, step in enumerate(node[1:], 1):
            if step[0] == "choose" and step[2] == ["seq"]:
                rest = choices_scoped(["seq", *node[at + 1 :]])
                return sequence([*node[1:at], ["choose", step[1], rest]])
    return node


def discards_apart(node: Node) -> Node:
    """A player who discards and then uses what was "discarded this way" means their own."""
    if node[0] != "as_player" or node[1][0] != "each":
        return node
    first, *rest = steps_of(node[2]) or [["seq"]]
    own = first[0] in ("mill", "mill_until", "discard") and "discarded" in heads(rest)
    return [*node[:2], ["seq", ["afresh"], first, *rest]] if own else node


def shuffled_after_search(body: Node) -> Node:
    """A deck that is searched is shuffled, whether or not the card says so."""
    if "shuffle" in heads(body):
        return body
    owners = []
    for node in walk(body):
        if node[0] == "search":
            owners += [q[1] for q in node[1][1][2] if q[0] == "in" and "deck" in q[2]]
            looked = [each[1] for each in walk(body) if each[0] == "look"]
            owners += looked if ["seen"] in node[1][1][2] else []
    if ["actor"] in owners and "as_player" in heads(body):
        owners = [owner for owner in owners if owner != ["actor"]]
        body = rewritten(body, _own_shuffle)
    return sequence([body, ["shuffle", owners[0]]]) if owners else body


def _own_shuffle(node: Node) -> Node:
    searches = node[0] == "as_player" and "search" in heads(node)
    return [*node[:2], sequence([node[2], ["shuffle", ["actor"]]])] if searches else node
