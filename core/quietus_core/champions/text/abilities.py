"""Finishes a parsed ability: sorts its parts into costs and effects, orders them, and checks it."""

from quietus_core.champions.cards.face import Ability, Node
from quietus_core.champions.text import checks, ordering
from quietus_core.champions.text.rewriting import Unread, heads, rewritten, sequence, steps_of, walk

_PARTS = ("tags", "trigger", "costs", "limit", "most", "proviso")
_CHOSEN = ("action", "resource", "interrupt", "response")
_PLAYERS_NOUNS = {"ally", "upgrade", "support", "character"}
_OF_KIND = {"with_trait", "called", "titled", "unique", "lacking", "of_aspect", "among"}
_LEAVING = ["leave", ["this"]]
_WITH_AMOUNTS = {"damage", "would_deal", "would_threat", "threat"}


def finish(parts: list[Node], text: str) -> Ability:
    """An ability from the parts of its line: a label, and whichever of the others it has."""
    label = parts[0][1:]
    named = {part[0]: part[1:] for part in parts[1:]}
    body = next(part for part in parts[1:] if part[0] not in _PARTS)
    form = next((word for word in label if word in ("hero", "alter_ego")), "")
    kind = next(word for word in label if isinstance(word, str) and word != form)
    tags, trigger = named.get("tags", []), named.get("trigger", [])
    forced = ["forced"] in label or kind not in _CHOSEN
    body, costs = _choices_first(_names_recalled(body), named.get("costs", []))
    body, costs = ordering.with_x(body, rewritten(list(map(_own, costs)), _at_least_one))
    counted = bool(trigger) and {pattern[0] for pattern in trigger} <= _WITH_AMOUNTS
    body = ordering.with_that_much(body, costs, counted)
    if trigger and not costs:
        body = _all_on_condition(body)
    body, waivers = ordering.waivers(body) if {"attack", "thwart"} & set(tags) else (body, [])
    body = _ordered(body, kind, tags)
    if forced and "spend" in heads(costs):
        body, costs = ["options", ["option", text.partition(": ")[2], costs, body]], []
    body, costs = _damage_taken(body, costs)
    provisos = [["provided", each] for each in (*_provisos(label), *named.get("proviso", []))]
    costs, limit = [*provisos, *costs, *waivers], named.get("limit", [""])[0]
    limit += " per player" * (["per_player_too"] in named.get("limit", []))
    if "most" in named:
        limit = f"{named['most'][0]} in all" if named["most"] else "instance"
    ability = Ability(kind, text, body, forced, form, tags, trigger, costs, limit)
    checks.check_ability(ability)
    return _from_out_of_play(ability)


def _from_out_of_play(ability: Ability) -> Ability:
    """A card that is spent or leaves play is in no window, and so its player is asked directly."""
    own = [each for each in ability.trigger if each[0] == "spent" or each[:2] == _LEAVING]
    if not own:
        if ability.kind == "interrupt" and "leave" in heads(ability.trigger):
            raise Unread("only a card's own leaving play can be interrupted")
        return ability
    gone = heads([ability.effect, ability.costs]) & {"this", "tucked"}
    gone |= heads(steps_of(ability.effect)[:1]) & {"it", "that"} - heads(ability.costs)
    if len(ability.trigger) > 1 or ability.limit or (gone and ability.kind == "interrupt"):
        raise Unread("the card is out of play by the time that this would resolve")
    if own[0][0] == "spent" and (own[0][1:3] != [["you"], ["this"]] or gone - {"this"}):
        raise Unread("only a card's own spending can be answered")
    effect, costs = ability.effect, ability.costs
    if not ability.forced:
        label = ability.text.partition(", ")[2].rstrip(".")
        effect, costs = ["may", ["option", label, costs, effect]], []
    kind = "spent" if own[0][0] == "spent" else "left"
    return Ability(kind, ability.text, effect, True, ability.form, ability.tags, costs=costs)


def _names_recalled(body: Node) -> Node:
    """A search for "him" is for the one card that the ability names."""
    names = {node[1] for node in walk(body) if node[0] == "named"}
    if "named_before" in heads(body) and len(names) != 1:
        raise Unread("it does not say whom it searches for")
    found: Node = rewritten(body, lambda n: ["titled", *names] if n == ["named_before"] else n)
    return found


def _ordered(body: Node, kind: str, tags: list[str]) -> Node:
    changes = [ordering.additional_joined, ordering.riders_joined]
    changes += [ordering.keywords_first] * ("attack" in tags)
    changes += [ordering.alternatives] * (kind != "interrupt")
    own = "attack" in tags or heads(body) & set(ordering.ACTIVATIONS)
    changes += [ordering.awaiting_outcome] * (kind in ("boost", "interrupt") and not own)
    for change in (*changes, ordering.choices_scoped, ordering.discards_apart):
        body = rewritten(body, change)
    return ordering.shuffled_after_search(body)


def _provisos(label: Node) -> list[Node]:
    found = [["is_first", ["you"]] for word in label if word == ["first_only"]]
    return found + [["is_named", ["villain"], w[1]] for w in label if w[0] == "in_the_shape"]


def _choices_first(body: Node, costs: list[Node]) -> tuple[Node, list[Node]]:
    """A choice that is printed among the costs is the first thing that the effect does."""
    choices = [["choose", cost[1]] for cost in costs if cost[0] == "choose_as_cost"]
    if choices and costs[-1][0] != "choose_as_cost":
        raise Unread("a cost follows a choice among its costs")
    rest = [cost for cost in costs if cost[0] != "choose_as_cost"]
    return (sequence([*choices, body]), rest) if choices else (body, costs)


def _own(cost: Node) -> Node:
    """A cost is paid with the player's own cards, unless it says whose or where they are."""
    match cost:
        case ["exhaust" | "discard" as head, ["pick", ["group", nouns, said], *count]]:
            if set(nouns) <= _PLAYERS_NOUNS and {each[0] for each in said} <= _OF_KIND:
                own = ["group", nouns, [*said, ["controlled_by", ["you"]]]]
                return [head, ["pick", own, *count]]
    return cost


def _at_least_one(node: Node) -> Node:
    """A cost of "up to" some cards is not paid with none."""
    return [*node[:2], node[2] or 1, node[3]] if node[0] == "pick" else node


def _all_on_condition(body: Node) -> Node:
    """An "if" straight after the trigger governs every sentence, unless others have their own."""
    first, *rest = steps_of(body)
    if first[0] == "if" and first[3] == ["seq"] and rest and all(s[0] != "if" for s in rest):
        return ["if", first[1], sequence([first[2], *rest]), ["seq"]]
    return body


def _damage_taken(body: Node, costs: list[Node]) -> tuple[Node, list[Node]]:
    """Only as a cost does taking damage differ from being dealt it: all of it must be taken."""

    def as_cost(costs: list[Node]) -> list[Node]:
        return [["damage", *each[1:], "taken"] if each[0] == "take" else each for each in costs]

    def priced(node: Node) -> Node:
        return [*node[:2], as_cost(node[2]), node[3]] if node[0] == "option" else node

    def dealt(node: Node) -> Node:
        return ["damage", *node[1:]] if node[0] == "take" else node

    return rewritten(rewritten(body, priced), dealt), rewritten(as_cost(costs), dealt)
