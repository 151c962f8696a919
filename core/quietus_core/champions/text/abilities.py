"""Finishes a parsed ability: puts its effects in the order in which they work, and checks it."""

from typing import Any

from quietus_core.champions.cards.face import Ability, Node
from quietus_core.champions.text.rewriting import Unread, heads, rewritten, sequence, walk

_TRIGGERS = {
    "interrupt": {"would_attack", "attack", "thwart", "scheme", "would_deal", "damage", "reveal"}
    | {"would_defeat", "defeated", "would_threat", "defend"},
    "response": {"attack", "thwart", "scheme", "defend", "damage", "defeated", "defeats", "enter"}
    | {"engage", "play", "reveal", "flip", "recover", "threat"},
}
_INTERRUPTING = {
    "prevent_damage": {"would_deal", "damage"},
    "absorb": {"would_deal", "damage"},
    "prevent_threat": {"would_threat"},
    "reduce_threat": {"scheme", "would_threat"},
    "pending": {"would_threat", "would_deal", "damage"},
    "cancel_revealed": {"reveal"},
    "cancel_card": {"reveal"},
    "cancel_attack": {"would_attack", "attack"},
    "also_attack": {"attack"},
    "replace": _TRIGGERS["interrupt"] - {"defend"},
}
"""The pieces that change a trigger, and the triggers that each can change."""

_PAYMENTS = {"spend", "spend_x", "pay_for"}
_GENERATING = {"generate", "generate_top"}


def finish(parts: list[Node], text: str) -> Ability:
    """An ability from the parts of its line: a label, and whichever of the others it has."""
    label = parts[0][1:]
    named = {part[0]: part[1:] for part in parts[1:]}
    body = next(p for p in parts[1:] if p[0] not in ("tags", "trigger", "costs", "limit"))
    form = next((word for word in label if word in ("hero", "alter_ego")), "")
    kind = next(word for word in label if isinstance(word, str) and word != form)
    tags, costs = named.get("tags", []), rewritten(named.get("costs", []), _at_least_one)
    forced = ["forced"] in label or kind not in ("action", "resource", "interrupt", "response")
    body = _with_x(body, costs)
    body = rewritten(body, _additional_damage_joined)
    if "attack" in tags:
        body = rewritten(body, _keywords_first)
    if kind in ("boost", "interrupt"):
        body = rewritten(body, _awaiting_damage)
    body = rewritten(body, _choices_scoped)
    if forced and "spend" in heads(costs):
        body, costs = ["options", ["option", text.partition(": ")[2], costs, body]], []
    limit = named.get("limit", [""])[0]
    ability = Ability(kind, text, body, forced, form, tags, named.get("trigger", []), costs, limit)
    _check(ability)
    return ability


def _at_least_one(node: Node) -> Node:
    """A cost of "up to" some cards is not paid with none."""
    return [*node[:2], max(node[2], 1), node[3]] if node[0] == "pick" else node


def _with_x(body: Node, costs: list[Node]) -> Node:
    meanings = [node[1] for node in walk(body) if node[0] == "x_is"]
    if len(meanings) > 1 or "x" in heads(meanings):
        raise Unread("it does not give X one meaning")
    if not meanings:
        if "x" in heads([body, costs]) and "spend_x" not in heads(costs):
            raise Unread("it does not say what X is")
        return body

    def change(node: Node) -> Any:
        if node[0] == "seq":
            return sequence([step for step in node[1:] if step[0] != "x_is"])
        return meanings[0] if node == ["x"] else node

    result: Node = rewritten(body, change)
    return result


def _additional_damage_joined(node: Node) -> Node:
    """Additional damage is part of the damage before it, which so waits until it is known."""
    if node[0] != "seq":
        return node
    steps = node[1:]
    for at, step in enumerate(steps):
        match step:
            case ["more_damage", _, more]:
                pass
            case ["if", condition, ["more_damage", _, amount], ["seq"]]:
                more = ["either", condition, amount, 0]
            case _:
                continue
        first = next((n for n in reversed(range(at)) if steps[n][0] == "damage"), None)
        if first is not None:
            _, target, amount = steps[first]
            whole = ["damage", ["aimed"], ["sum", amount, more]]
            between = steps[first + 1 : at]
            return ["seq", *steps[:first], ["aim", target], *between, whole, *steps[at + 1 :]]
    return node


def _keywords_first(node: Node) -> Node:
    """An attack has the keywords that it gains from its start, wherever the card says so."""
    if node[0] != "seq":
        return node
    return ["seq", *sorted(node[1:], key=lambda step: not _only_gains(step))]


def _only_gains(step: Node) -> bool:
    return bool(step[0] == "attack_gains" or (step[0] == "if" and step[2][0] == "attack_gains"))


def _awaiting_damage(node: Node) -> Node:
    """Before an attack's damage, a condition about that damage has to wait for it."""
    waits = node[0] == "if" and node[1][0] in ("was_dealt", "was_damaged")
    return ["later", "attack", node] if waits else node


def _choices_scoped(node: Node) -> Node:
    """What follows "choose a player" decides which players are worth choosing."""
    if node[0] == "choose" and len(node) == 2:
        return [*node, ["seq"]]
    if node[0] == "seq":
        for at, step in enumerate(node[1:], 1):
            if step[0] == "choose" and step[2] == ["seq"]:
                rest = _choices_scoped(["seq", *node[at + 1 :]])
                return sequence([*node[1:at], ["choose", step[1], rest]])
    return node


def _check(ability: Ability) -> None:
    kinds, used = {pattern[0] for pattern in ability.trigger}, heads(ability.effect)
    if bool(kinds) != (ability.kind in _TRIGGERS):
        raise Unread("an interrupt or a response needs a trigger, and nothing else has one")
    if not kinds <= _TRIGGERS.get(ability.kind, set()):
        raise Unread(f"its trigger cannot be answered by this kind of ability ({ability.kind})")
    if ability.kind == "interrupt" and any(
        p[3] in ("defeated", "damaged") for p in ability.trigger
    ):
        raise Unread("an interrupt cannot know how the attack will end")
    for piece in (used | heads(ability.costs)) & _INTERRUPTING.keys():
        if ability.kind != "interrupt" or not kinds <= _INTERRUPTING[piece]:
            raise Unread("it prevents, cancels or replaces something that it does not interrupt")
    if "more_damage" in used | heads(ability.costs):
        raise Unread("its additional damage follows no damage")
    if "x_is" in used:
        raise Unread("it says what X is and does nothing with it")
    if (ability.kind == "resource") != bool(used & _GENERATING) or (
        ability.kind == "resource" and ability.effect[0] not in _GENERATING
    ):
        raise Unread("a Resource ability generates resources, and nothing else does")
    if heads(ability.costs) & _GENERATING:
        raise Unread("generating resources is no cost")
    if (ability.forced or ability.kind == "resource") and heads(ability.costs) & _PAYMENTS:
        raise Unread("this kind of ability cannot have that cost")
    options = [node for node in walk(ability.effect) if node[0] == "option"]
    priced = sum(cost[0] == "spend" for option in options for cost in option[2])
    if sum(node[0] in _PAYMENTS for node in walk(ability.effect)) > priced:
        raise Unread("resources are spent only as a cost, or as an option")
    if ["chosen"] in [node[:1] for node in walk(ability.effect)] and "note_power" not in used:
        raise Unread("no power was chosen")
