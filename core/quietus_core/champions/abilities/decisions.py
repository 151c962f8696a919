"""The choices within an ability: made in advance, made for the player, or asked."""

from quietus_core.champions.abilities import scopes, targets, usable
from quietus_core.champions.abilities.effects.registry import EFFECTS
from quietus_core.champions.cards.face import Node
from quietus_core.champions.rules import figures
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import Frame
from quietus_core.champions.text.rewriting import ANY_NUMBER


def cards(play: Play, scope: Frame, node: Node) -> list[str] | None:
    """The cards that an effect applies to, or None while a player is being asked."""
    head, target = node[0], node[1]
    legal = usable.choosable(play, scope, node)
    if target[0] == "pick":
        if (picked := _pick(play, scope, node, legal)) is None:
            return None
        scopes.remember(scope, "picked", picked)
    elif target[0] == "random":
        picked = _at_random(play, legal, usable.amount(play, scope, target[2]))
    else:
        picked = legal
    if target[0] in ("pick", "random", "topmost", "bottommost", "earliest"):
        scopes.mention(scope, picked)
    elif head != "as_player" and target[0] not in ("actor", "you", "each", "both", "encounter"):
        noun = EFFECTS[head].noun if head in EFFECTS else "card"
        scopes.mention(scope, targets.select(play, scope, target, noun), as_that=False)
    return picked


def _pick(play: Play, scope: Frame, node: Node, legal: list[str]) -> list[str] | None:
    if "answer" in scope:
        return list(scope.pop("answer"))
    group, (least, most) = node[1][1], (usable.amount(play, scope, n) for n in node[1][2:])
    if not most:
        return []
    if node[0] == "search":
        legal = _one_of_each(play, legal, scope.get("on", ""))
    prices = {}
    if node[0] == "pay_for" and not scope.get("prepaid"):
        prices = {card: ["any"] * figures.printed(play, card, "cost") for card in legal}
        prices = {card: price for card, price in prices.items() if price}
    if scope.get("on") in legal and least <= 1 and scope["on"] not in prices:
        return [scope.pop("on")]
    if len(legal) <= least and not prices:
        return legal
    count = f"up to {most}" if least != most else "one" if most == 1 else str(most)
    count = "any number" if most == ANY_NUMBER else count
    verb = EFFECTS[node[0]].asks if node[0] in EFFECTS else ""
    play.ask(
        scope,
        "cards",
        [targets.chooser(play, scope, node[1])],
        asking(play, scope, f"Choose {count}{f' {verb}' if verb else ''}."),
        options=legal,
        prices=prices,
        least=min(least, len(legal)),
        most=min(most, len(legal)),
        distinct=["different"] in group[2],
        secret=_is_secret(play, group),
        source=scope["source"],
    )
    return None


def _is_secret(play: Play, group: Node) -> bool:
    zones = {zone for each in group[2] if each[0] == "in" for zone in each[2]}
    unseen = ["seen"] in group[2] or ["tucked"] in group[2]
    return unseen or "deck" in zones or ("hand" in zones and play.content.closed)


def _one_of_each(play: Play, found: list[str], preferred: str = "") -> list[str]:
    """Copies that a search finds are all the same to the searcher."""
    first: dict[str, str] = {}
    for card in sorted(found, key=lambda card: card != preferred):
        first.setdefault(play.face(card).code, card)
    return list(first.values())


def asking(play: Play, scope: Frame, request: str) -> str:
    line = scopes.ability_of(play, scope).text if "number" in scope else ""
    return f"{play.name(scope['source'])}: {request}" + (f" ({line})" if line else "")


def _at_random(play: Play, legal: list[str], count: int) -> list[str]:
    """That many from each owner's cards."""
    picked = []
    for owner in dict.fromkeys(map(play.owner, legal)):
        pool = [card for card in legal if play.owner(card) == owner]
        for _ in range(min(count, len(pool))):
            picked.append(pool.pop(0 if play.content.stacked else play.dice.roll(len(pool)) - 1))
    return picked


def option(play: Play, scope: Frame, node: Node) -> list[Node]:
    """The costs and effects of the option taken, which are none while a player is being asked."""
    head, *options = node
    words = ["yes"] if head == "may" else [str(n) for n in range(1, len(options) + 1)]
    by_word = dict(zip(words, options, strict=True))
    if "answer" in scope:
        word = scope.pop("answer")[0]
    else:
        legal = [w for w, each in by_word.items() if usable.is_open(play, usable.dry(scope), each)]
        prices = {word: price for word in legal if (price := usable.spent(by_word[word][2]))}
        labels = [by_word[word][1][:1].upper() + by_word[word][1][1:] for word in legal]
        request = f"{labels[0]}?" if head == "may" and legal else "Choose one."
        if head == "may" and legal:
            legal, labels = [*legal, "no"], [*labels, "No"]
        if scope.get("on") in legal and scope["on"] not in prices:
            word = scope.pop("on")
        elif len(legal) > 1 or prices:
            role, text = targets.chooser(play, scope, ["actor"]), asking(play, scope, request)
            more = {"options": legal, "labels": labels, "prices": prices, "source": scope["source"]}
            play.ask(scope, "option", [role], text, **more)
            return []
        else:
            word = legal[0] if legal else "no"
    scope["failed"] = word not in by_word
    if word not in by_word:
        return []
    _, label, costs, effect = by_word[word]
    play.tell(
        "option", "{player} chooses: {label}.", player=targets.actor(play, scope), label=label
    )
    return [*costs, ["if_paid", effect] if costs else effect]
