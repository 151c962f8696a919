"""Weighs an ability before it is used: its form, its costs, and whether it would do anything."""

from __future__ import annotations

from quietus_core.champions.abilities import amounts, conditions, groups, scopes, targets
from quietus_core.champions.abilities.effects.registry import EFFECTS
from quietus_core.champions.cards.face import Node
from quietus_core.champions.rules import payment, playing
from quietus_core.champions.rules.play import Play, remembered
from quietus_core.champions.rules.state import Frame
from quietus_core.champions.text.rewriting import heads, walk

_OF_PAYMENT_OR_FAILURE = {"paid_with", "paid_only", "types_paid", "failed"}


def obstacle(play: Play, scope: Frame) -> str:
    """Why an ability cannot be used now, payment included, or nothing."""
    ability, name = scopes.ability_of(play, scope), play.name(scope["source"])
    if why := unmet(play, scope):
        return why
    if not scopes.is_replaced(play, scope) and not could(play, _paid(play, scope), ability.effect):
        unseen = ("pay_for", "mill", "mill_until")
        if not any(cost[0] in unseen for cost in ability.costs):
            return f"{name} would change nothing now."
    price = price_of(play, scope)
    if price and suggestion(play, scope, price, offered(play, scope)) is None:
        return f"{name} needs {payment.worded(price)}, which you cannot pay."
    return ""


def _paid(play: Play, scope: Frame) -> Frame:
    """A dry scope in which "that card" and "it" mean whatever a cost could pick."""
    weighed = dry(scope)
    for cost in scope["costs"]:
        if cost[0] in EFFECTS and cost[1][0] in ("pick", "random"):
            scopes.mention(weighed, candidates(play, weighed, cost))
    return weighed


def ignored(play: Play, scope: Frame) -> list[str]:
    """The keywords and icons that the ability's own attack or thwart ignores."""
    words = []
    for cost in scopes.ability_of(play, scope).costs if "number" in scope else ():
        if cost[0] == "waiving" and _may_hold(play, scope, cost[2]):
            words += cost[1]
    return words


def _may_hold(play: Play, scope: Frame, condition: Node) -> bool:
    """Until a card is paid for, it could be paid for as a condition asks."""
    open_still = "paid" not in scope and heads(condition) & _OF_PAYMENT_OR_FAILURE
    return bool(open_still) or conditions.holds(play, scope, condition)


def unmet(play: Play, scope: Frame) -> str:
    """What stands in an ability's way, its effects and resources aside."""
    ability, card, role = scopes.ability_of(play, scope), scope["source"], scope["you"]
    name = play.name(card)
    if ability.form and play.face(role).type != ability.form:
        return f"{name} needs you in {playing.FORMS[ability.form]} form."
    if ability.limit and scopes.limit_key(play, scope) in play.position.used:
        return f"{name} has been used this {ability.limit.split()[0]}."
    if play.face(card).type == "obligation" and play.holder(card) not in ("", role):
        return f"{name} is another player's obligation."
    if card not in play.pieces and (why := playing.why_not_playable(play, card, role)):
        return why
    if not ability.forced:
        for frame in play.position.stack:
            if frame.get("peril") and frame["player"] != role:
                return f"{play.name(frame['card'])} is a peril for another player."
    if "defense" in ability.tags:
        attack = play.nearest("attack")
        if "defender" in attack and attack["player"] != role:
            return "Another player is defending."
    return why_unpayable(play, dry(scope), ability.costs) if ability.costs else ""


def dry(scope: Frame) -> Frame:
    return scope | {"dry": True}


def why_unpayable(play: Play, scope: Frame, costs: list[Node]) -> str:
    """Why costs other than resources cannot be paid in full, or nothing."""
    scope = dict(scope)
    for cost in costs:
        if cost[0] == "provided" and not conditions.holds(play, scope, cost[1]):
            return f"The condition for using {play.name(scope['source'])} is not met."
        if cost[0] in ("spend", "spend_x", "provided", "waiving"):
            continue
        if cost[0] not in EFFECTS:
            if not could(play, scope, cost):
                return "Its cost cannot be paid."
            continue
        head, target, *parts = cost
        effect, legal = EFFECTS[head], candidates(play, scope, cost)
        needed = amount(play, scope, target[2]) if target[0] in ("pick", "random") else 1
        whole = [
            card for card in legal if not effect.full or effect.full(play, scope, card, *parts)
        ]
        if len(whole) < needed:
            cards = targets.select(play, scope, target, effect.noun)
            if head == "exhaust" and len(cards) == 1:
                return f"{play.name(cards[0])} is exhausted."
            return f"The cost of {play.name(scope['source'])} cannot be paid: {effect.lacking}"
    return ""


def price_of(play: Play, scope: Frame) -> list[str]:
    """The resources that an ability needs, with the cost of the event that it is on."""
    card = scope["source"]
    price = [] if card in play.pieces else payment.price_of(play, card, scope["you"])
    return price + spent(scope["costs"])


def spent(costs: list[Node]) -> list[str]:
    price = []
    for cost in costs:
        if cost[0] == "spend":
            price += cost[2]
        elif cost[0] == "spend_x":
            price += cost[2:] or ["any"]
    return price


def offered(play: Play, scope: Frame, bought: str = "") -> list[payment.Source]:
    card = scope["source"]
    bought = bought or ("" if card in play.pieces else card)
    needed = exhausted_by(play, scope)
    sources = payment.sources(play, scope["you"], bought, card)
    return [source for source in sources if not source.exhausts & needed] if needed else sources


def exhausted_by(play: Play, scope: Frame) -> frozenset[str]:
    """The cards that an ability's costs exhaust, with no choice."""
    cards = []
    for cost in scope["costs"]:
        if cost[0] == "exhaust" and cost[1][0] != "pick":
            cards += candidates(play, dry(scope), cost)
    return frozenset(cards)


def suggestion(
    play: Play, scope: Frame, price: list[str], among: list[payment.Source]
) -> list[payment.Source] | None:
    """A payment from `among` those offered that leaves the other costs payable."""
    liked = _liked(play, scope["code"], scope["number"]) if scope["effects"] else []
    paying = payment.suggest(play, among, price, liked)
    if (
        paying
        and scope["costs"]
        and why_unpayable(play, dry(scope) | {"paying": [s.card for s in paying]}, scope["costs"])
    ):
        return None
    return paying


@remembered
def _liked(play: Play, code: str, number: int) -> list[str]:
    """The types of resource for which an ability does more."""
    effect = play.content.faces[code].abilities[number].effect
    return [node[1] for node in walk(effect) if node[0] == "paid_with"]


def candidates(play: Play, scope: Frame, node: Node) -> list[str]:
    """The cards that a simple effect could be applied to, with some result."""
    head, target, *parts = node
    effect = EFFECTS[head]
    cards = targets.select(play, scope, target, effect.noun)
    if scope.get("dry") and target[0] in targets.OF_A_GROUP:
        leaving = [*scope.get("paying", ()), scope["source"]]
        cards = [card for card in cards if card in play.pieces or card not in leaving]
    return [card for card in cards if effect.can(play, scope, card, *parts)]


def choosable(play: Play, scope: Frame, node: Node) -> list[str]:
    """The candidates of a simple effect, or those worth choosing for what follows."""
    if node[0] in EFFECTS:
        return candidates(play, scope, node)
    found = []
    for card in targets.select(
        play, scope, node[1], "player" if node[0] == "as_player" else "card"
    ):
        inner = dry(scope)
        scopes.mention(inner, [card])
        if node[0] == "as_player":
            inner["actor"] = card
        elif node[0] == "with_chosen":
            inner = dry(scope) | {"selected": [card]}
        present = node[0] != "as_player" or card in play.pieces
        if present and (node[2] == ["seq"] or could(play, inner, node[2])):
            found.append(card)
    return found


def could(play: Play, scope: Frame, node: Node) -> bool:
    """Whether an effect would change something. The scope must be `dry`."""
    match node:
        case ["seq", *steps]:
            return any(could(play, scope, step) for step in steps if step[0] != "then") or (
                bool(steps) and steps[0][0] == "then" and could(play, scope, steps[0][1])
            )
        case ["then" | "in_its_place", inner] | ["only_for", _, inner]:
            return could(play, scope, inner)
        case ["repeat", times, inner]:
            return amount(play, scope, times) > 0 and could(play, scope, inner)
        case ["afresh"]:
            return False
        case ["later", _, _] | ["by_hand", _]:
            return True
        case ["if", condition, yes, no] if heads(condition) & _OF_PAYMENT_OR_FAILURE:
            return could(play, scope, yes) or could(play, scope, no)
        case ["if", condition, yes, no]:
            inner = dict(scope)
            return could(play, inner, yes if conditions.holds(play, inner, condition) else no)
        case ["options" | "may", *options]:
            return any(is_open(play, scope, option) for option in options)
        case ["search", ["pick", group, *_]] if groups.face_down(play, scope, group):
            return True
    return bool(choosable(play, scope, node))


def is_open(play: Play, scope: Frame, option: Node) -> bool:
    _, _, costs, effect = option
    if why_unpayable(play, scope, costs):
        return False
    if price := spent(costs):
        sources = payment.sources(play, targets.actor(play, scope))
        if payment.suggest(play, sources, price) is None:
            return False
    return effect == ["seq"] or could(play, scope, effect)


def first_choice(play: Play, scope: Frame, node: Node) -> tuple[Node, list[str]] | None:
    """The first effect that has the player choose, and its legal answers."""
    match node:
        case ["seq", *steps]:
            return next(filter(None, (first_choice(play, scope, step) for step in steps)), None)
        case ["then", inner]:
            return first_choice(play, scope, inner)
        case ["if", condition, yes, no]:
            unknown = heads(condition) & conditions.UNKNOWN_BEFOREHAND
            known = not unknown and conditions.holds(play, scope, condition)
            return first_choice(play, scope, yes if known else no)
        case ["options", *options]:
            return node, [str(n) for n, each in enumerate(options, 1) if is_open(play, scope, each)]
        case ["may", option]:
            return (node, ["yes", "no"]) if is_open(play, scope, option) else None
        case ["specials", _]:
            cards = candidates(play, scope, node)
            if len(cards) != 1:
                return node, cards
            number = scopes.of_kind(play, cards[0], "special", scope["you"])[0]
            inner = dry(scopes.new(play, cards[0], number, scope["you"]))
            return first_choice(play, inner, inner["effects"][0])
        case ["search", ["pick", group, *_]]:
            # Refusing to look for a card would tell that it lies face down.
            return node, [*choosable(play, scope, node), *groups.face_down(play, scope, group)]
        case ["assign" | "share_healing" | "share_thwarting", *_] | [_, ["pick", *_], *_]:
            return node, choosable(play, scope, node)
        case ["as_player", ["you"], inner]:
            return first_choice(play, scope, inner)
    return None


def amount(play: Play, scope: Frame, node: object) -> int:
    number = node if isinstance(node, int) else amounts.of(play, scope, node)
    return number if number > 0 else 0
