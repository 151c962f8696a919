"""The commands `play` and `use`: checks a card, its target and its payment, and sets it going."""

from collections.abc import Iterator

from msgspec import Struct

from quietus_core.champions.abilities import scopes, targets, usable
from quietus_core.champions.abilities.effects.registry import EFFECTS
from quietus_core.champions.cards.face import Node
from quietus_core.champions.rules import figures, naming, payment, playing, threat, windows, zones
from quietus_core.champions.rules.naming import Command
from quietus_core.champions.rules.play import Play, illegal, listed, remembered
from quietus_core.champions.rules.state import Frame
from quietus_core.champions.text.rewriting import walk
from quietus_core.game import Role


class Use(Struct, frozen=True):
    """A way to play or use a card now, or the reason `why` it cannot be.

    `number` counts from 1 among the card's abilities of that kind. A card that simply enters play
    has a `scope` with no effects. `key` is what a window notes as used.
    """

    card: str
    number: int
    scope: Frame
    why: str = ""
    key: str = ""


def uses(play: Play, role: Role, card: str) -> Iterator[Use]:
    """The uses of a card that is in the player's hand or in play, at the open decision."""
    question, face = play.position.question, play.face(card)
    if question and question.kind == "window":
        yield from _answers(play, role, card)
    elif card not in play.pieces and face.type != "event":
        scope = {"source": card, "you": role, "costs": [], "effects": []}
        yield Use(card, 1, scope, _why_not_entering(play, role, scope))
    else:
        actions = [n for n, ability in enumerate(face.abilities) if ability.kind == "action"]
        for count, number in enumerate(actions, 1):
            scope = scopes.new(play, card, number, role)
            early = not play.controller(card) and play.position.turn != role
            why = f"{face.name} can be used only in your own turn." if early else ""
            yield Use(card, count, scope, why or usable.obstacle(play, scope))


def open_uses(play: Play, role: Role) -> Iterator[Use]:
    """All that a player can play or use at the open decision, the hand first."""
    question = play.position.question
    if question and question.kind == "window":
        answering = dict.fromkeys(offer.card for offer in _offers(play, role))
        cards = sorted(answering, key=lambda card: card in play.pieces)
    else:
        codes, cards = play.content.with_ability.get("action", ()), play.pile(role, "hand")
        if play.position.turn != role:
            faces = play.content.card_faces
            cards = [c for c in cards if faces[c].type == "event" and faces[c].code in codes]
        own = [card for card, piece in play.pieces.items() if piece.face in codes]
        cards = cards + [card for card in own if play.controller(card) in (role, "")]
    for card in cards:
        for use in uses(play, role, card):
            if not use.why:
                yield use


@remembered
def _offers(play: Play, role: Role) -> list[windows.Offer]:
    return list(windows.offers(play, play.position.stack[-1], role))


def _answers(play: Play, role: Role, card: str) -> Iterator[Use]:
    window = play.position.stack[-1]
    abilities = enumerate(play.face(card).abilities)
    numbers = [n for n, each in abilities if each.kind == window["timing"] and not each.forced]
    for offer in _offers(play, role) if numbers else ():
        if offer.card == card:
            yield Use(card, numbers.index(offer.number) + 1, offer.scope, key=offer.key)


def _why_not_entering(play: Play, role: Role, scope: Frame) -> str:
    card = scope["source"]
    name = play.name(card)
    if play.face(card).type == "resource":
        return f"{name} is not played: spend it to pay for something."
    if play.position.turn != role:
        return f"{name} can be played only in your own turn."
    if why := playing.why_not_playable(play, card, role):
        return why
    price = usable.price_of(play, scope)
    if price and payment.suggest(play, usable.offered(play, scope), price) is None:
        return f"{name} needs {payment.worded(price)}, which you cannot pay."
    return ""


def why_unusable(play: Play, card: str) -> str:
    """The reason for a card that has no use at all at the open decision."""
    question, face = play.position.question, play.face(card)
    if question and question.kind == "window":
        return f"{face.name} cannot answer this, or you cannot pay for it."
    waiting = [each for each in face.abilities if each.trigger and not each.forced]
    if waiting:
        return f"{face.name} waits for its trigger; you will be asked when it comes."
    if any(each.kind == "resource" for each in face.abilities):
        return f"{face.name} gives resources: name it when you pay for something."
    return f"{face.name} has no Action."


def first_choice(play: Play, use: Use) -> tuple[Node, list[str]] | None:
    """What `on` would answer, and the legal answers."""
    scope = use.scope
    if not scope["effects"]:
        rules = play.face(use.card).rules
        asks = "attach" in rules or "any_control" in rules
        return (["place"], playing.places(play, use.card, scope["you"])) if asks else None
    effects = [] if scopes.is_replaced(play, scope) else scope["effects"]
    return usable.first_choice(play, usable.dry(scope), ["seq", *scope["costs"], *effects])


def bought(use: Use) -> bool:
    """Whether the ability's cost includes that of the card that it picks."""
    costs = use.scope["costs"]
    return bool(costs) and any(cost[0] == "pay_for" for cost in costs)


def price_of(play: Play, use: Use, target: str) -> list[str]:
    extra = figures.printed(play, target, "cost") if target and bought(use) else 0
    return usable.price_of(play, use.scope) + ["any"] * extra


def offered(play: Play, use: Use, target: str) -> list[payment.Source]:
    sources = usable.offered(play, use.scope, target if bought(use) else "")
    return [source for source in sources if source.card != target or source.scope]


def play_or_use(play: Play, role: Role, command: Command) -> None:
    command.only(f"{command.verb} CARD [N] [on TARGET] [pay SOURCE…]", 1, 2, "on", "pay")
    use = _named_use(play, role, command)
    target = _target(play, role, use, command.clause("on"))
    words = command.clauses.get("pay", [])
    if bought(use) and words and not target:
        legal = (first_choice(play, use) or ([], []))[1]
        if len(legal) > 1 and not usable.price_of(play, use.scope):
            raise illegal("Say which card you are paying for, with: on CARD")
        target = legal[0] if len(legal) == 1 else ""
    price = price_of(play, use, target)
    paying = checked_payment(play, role, words, offered(play, use, target) if words else [], price)
    spent = {"paying": [source.card for source in paying]}
    if why := usable.why_unpayable(play, usable.dry(use.scope) | spent, use.scope["costs"]):
        raise illegal(why)
    _begin(play, role, use, target, paying, price)


def checked_payment(
    play: Play, role: Role, words: list[str], offered: list[payment.Source], price: list[str]
) -> list[payment.Source]:
    by_card = {source.card: source for source in offered}
    cards = naming.each_of(play, role, words, list(by_card), "something that can pay for this")
    paying = [by_card[card] for card in cards]
    if twice := payment.exhausted_twice(paying):
        raise illegal(f"That payment would exhaust {play.name(twice[0])} twice.")
    if payment.shortfall(pool := payment.pooled(paying), price):
        given = f"that gives {payment.worded(pool)}" if pool else "name them after: pay"
        raise illegal(f"It needs {payment.worded(price)}; {given}.")
    return paying


def _named_use(play: Play, role: Role, command: Command) -> Use:
    word, *number = command.words
    if command.verb == "play":
        cards, where = play.pile(role, "hand"), "in your hand"
    else:
        cards = [card for card in play.pieces if play.controller(card) in (role, "")]
        where = "an encounter card in play or a card that you control"
    if not (named := naming.matching(play, role, word, cards)):
        raise illegal(f"{naming.quoted(word)} is not {where}.")
    found = [use for card in named for use in uses(play, role, card)]
    if not found:
        raise illegal(why_unusable(play, named[0]))
    if number or not found[0].key:
        found = [use for use in found if str(use.number) == (number or ["1"])[0]]
    if not found:
        raise illegal(f"{play.name(named[0])} has no such ability that can be used now.")
    use = next((use for use in found if not use.why), found[0])
    if use.why:
        raise illegal(use.why)
    return use


def _target(play: Play, role: Role, use: Use, word: str) -> str:
    scope = usable.dry(use.scope)
    if not word or (scope["effects"] and scopes.is_replaced(play, scope) and not scope["costs"]):
        return ""
    choices = [first_choice(play, use)]
    if choices[0] and (found := naming.matching(play, role, word, choices[0][1])):
        return found[0]
    choices.append(usable.first_choice(play, scope, ["seq", *scope["effects"]]))
    legal = [card for choice in choices if choice for card in choice[1]]
    if found := naming.matching(play, role, word, legal):
        return found[0]
    named = naming.matching(play, role, word, play.pieces)
    fixed = [] if any(choices) else _fixed_targets(play, scope) or [role]
    if named and (scopes.is_replaced(play, scope) or set(named) & set(fixed)):
        return ""
    tags, why = scope.get("tags", ()), ""
    if named and "attack" in tags:
        why = playing.why_not_attackable(play, named[0], role)
    elif named and targets.is_a(play, named[0], "scheme"):
        why = threat.why_not_removable(play, named[0], role if "thwart" in tags else "")
    visible = [play.name(card) for card in legal if card in play.pieces]
    advice = f" Choose {listed(list(dict.fromkeys(visible)), 'or')}." if visible else ""
    raise illegal(why or f"{naming.quoted(word)} is no target for {play.name(use.card)}.{advice}")


def _fixed_targets(play: Play, scope: Frame) -> list[str]:
    simple = (node for node in walk(scope["effects"]) if node[0] in EFFECTS and len(node) > 1)
    nodes = [node for node in simple if isinstance(node[1], list)]
    return [card for node in nodes for card in usable.candidates(play, scope, node)]


def _begin(
    play: Play, role: Role, use: Use, target: str, paying: list[payment.Source], price: list[str]
) -> None:
    position, card, scope = play.position, use.card, dict(use.scope)
    if use.key:
        window = position.stack[-1]
        window["used"], window["passed"] = [*window.get("used", ()), use.key], []
    position.question, pool = None, payment.pooled(paying)
    if price or "paid" not in scope:
        scope["paid"], scope["owed"] = pool if price else [], len(price)
    for cost in scope["costs"]:
        if cost[0] == "spend_x":
            fitting = [kind for kind in pool if kind in ("wild", *cost[2:]) or not cost[2:]]
            scope["x"] = min(len(fitting), len(pool) - len(price) + 1)
    if target:
        scope |= {"on": target, "prepaid": bought(use)}
    if card in play.pieces:
        payment.spend(play, role, paying)
        scopes.resolve(play, scope)
        return
    zones.move(play, card, "resolving")
    play.tell("play", "{player} plays {card}.", player=role, card=card)
    play.count(f"played {role}", 1)
    payment.use_discounts(play, card, role)
    for span in ("turn", "phase", "round"):
        position.played.setdefault(span, []).append([role, card])
    payment.spend(play, role, paying)
    details = {"scope": scope} if scope["effects"] else {"answer": [target] if target else []}
    play.call("play", card=card, player=role, paid=scope["paid"], **details)
