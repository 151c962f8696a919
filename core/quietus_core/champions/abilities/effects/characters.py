"""Effects on cards in play: damage, threat, statuses, counters and form."""

from typing import Any

from quietus_core.champions.abilities import decisions, scopes, targets, usable
from quietus_core.champions.abilities.effects.registry import always, effect
from quietus_core.champions.cards.face import CHARACTERS, ENEMIES, SCHEMES, Node
from quietus_core.champions.rules import damage as harm
from quietus_core.champions.rules import entering, figures, playing, threat, zones
from quietus_core.champions.rules.activation import ATTACK_KEYWORDS
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import Frame


def present(play: Play, scope: Frame, card: str, *_: object) -> bool:
    return card in play.pieces


def _is_character(play: Play, card: str) -> bool:
    return card in play.pieces and play.face(card).type in CHARACTERS


def current_attack(play: Play, scope: Frame) -> Frame:
    """The attack or activation that "this attack" means, which is empty if there is none."""
    if "attack" in scope.get("tags", ()):
        return scope
    for frame in reversed(play.position.stack):
        attacks = frame["do"] in ("attack", "scheme") or "attack" in frame.get("tags", ())
        if attacks and "at" in frame:
            return frame
    return {}


def attack_keywords(play: Play, scope: Frame) -> list[str]:
    """A character's own keywords go only with its ATK."""
    source = scope["source"]
    lends = scope.get("basic") or play.face(source).type not in CHARACTERS
    own = [word for word in ATTACK_KEYWORDS if lends and figures.value(play, source, word)]
    return [*scope.get("keywords", ()), *own]


def _is_attack_on(play: Play, scope: Frame, card: str) -> bool:
    return "attack" in scope.get("tags", ()) and play.face(card).type in ENEMIES


def _can_damage(play: Play, scope: Frame, card: str, amount: Any) -> bool:
    if scope.get("basic"):
        return card in play.pieces and scope["by"] in play.pieces
    if _is_attack_on(play, scope, card) and playing.why_not_attackable(play, card, scope["by"]):
        return False
    return harm.can_take(play, card, scope["source"]) and usable.amount(play, scope, amount) > 0


def _would_take(play: Play, scope: Frame, card: str, amount: Any) -> bool:
    """Damage that a player must take as a cost is not paid if tough prevents it."""
    return card != scope["you"] or not figures.has_status(play, card, "tough")


@effect(_can_damage, "character", "to damage", _would_take, "the damage would not be taken.")
def damage(play: Play, scope: Frame, cards: list[str], amount: Any) -> None:
    hit = {"amount": usable.amount(play, scope, amount), "source": scope["source"]}
    hit |= {"by": scope["by"], "report": scope["n"]}
    if struck := [card for card in cards if _is_attack_on(play, scope, card)]:
        scope["struck"] = list(dict.fromkeys([*scope.get("struck", ()), *struck]))
        attack = hit | {"attack": True, "keywords": attack_keywords(play, scope)}
        play.call("damage_all", cards=struck, damage=attack, into=scope["n"])
    if others := [card for card in cards if card not in struck]:
        play.call("damage_all", cards=others, damage=hit)


@effect(lambda play, scope, card: _can_damage(play, scope, card, 1), "character", "to damage")
def aim(play: Play, scope: Frame, cards: list[str]) -> None:
    scope["aimed"] = cards


@effect(_can_damage, "character")
def assign(play: Play, scope: Frame, cards: list[str], amount: Any) -> list[Node] | None:
    total = usable.amount(play, scope, amount)
    advance = [scope.pop("on")] if scope.get("on") in cards else []
    shares = [*scope.pop("shares", ()), *advance, *scope.pop("answer", ())]
    if len(cards) == 1:
        shares = cards * total
    if left := total - len(shares):
        scope["shares"] = shares
        text = decisions.asking(play, scope, f"Assign {left} damage, naming a card for each point.")
        more = {"options": cards, "most": left, "repeats": True, "source": scope["source"]}
        play.ask(scope, "cards", [targets.chooser(play, scope, ["actor"])], text, **more)
        return None
    return [["damage", ["card", card], shares.count(card)] for card in dict.fromkeys(shares)]


def _movable(play: Play, scope: Frame, amount: Any, origin: Node) -> tuple[str, int]:
    for card in targets.select(play, scope, origin, "character"):
        if card in play.pieces and play.pieces[card].damage:
            return card, min(usable.amount(play, scope, amount), play.pieces[card].damage)
    return "", 0


def _can_move(play: Play, scope: Frame, card: str, amount: Any, origin: Node) -> bool:
    return _can_damage(play, scope, card, _movable(play, scope, amount, origin)[1])


@effect(_can_move, "character", "to move damage to")
def move_damage(play: Play, scope: Frame, cards: list[str], amount: Any, origin: Node) -> None:
    card, moved = _movable(play, scope, amount, origin)
    damage(play, scope, cards, harm.heal(play, card, moved))


def _can_heal(play: Play, scope: Frame, card: str, amount: Any) -> bool:
    hurt = _is_character(play, card) and play.pieces[card].damage > 0
    return hurt and usable.amount(play, scope, amount) > 0


def _has(token: str) -> Any:
    def enough(play: Play, scope: Frame, card: str, amount: Any) -> bool:
        held = getattr(play.pieces[card], token)
        return bool(amount == ["all"] or held >= usable.amount(play, scope, amount))

    return enough


@effect(_can_heal, "character", "to heal", _has("damage"), "there is too little damage to heal.")
def heal(play: Play, scope: Frame, cards: list[str], amount: Any) -> None:
    number = usable.amount(play, scope, amount)
    scope["healed"] = scope.get("healed", 0) + sum(harm.heal(play, card, number) for card in cards)


def _can_place(play: Play, scope: Frame, card: str, amount: Any) -> bool:
    is_scheme = card in play.pieces and play.face(card).type in SCHEMES
    return is_scheme and usable.amount(play, scope, amount) > 0


@effect(_can_place, "scheme", "to put threat on")
def place_threat(play: Play, scope: Frame, cards: list[str], amount: Any) -> None:
    for card in cards:
        play.call("threat", card=card, amount=usable.amount(play, scope, amount), report=scope["n"])


def _can_remove(play: Play, scope: Frame, card: str, amount: Any) -> bool:
    thwarter = scope["by"] if "thwart" in scope.get("tags", ()) else ""
    removable = not threat.why_not_removable(play, card, thwarter)
    return removable and usable.amount(play, scope, amount) > 0


@effect(_can_remove, "scheme", "to remove threat from", _has("threat"))
def remove_threat(play: Play, scope: Frame, cards: list[str], amount: Any) -> None:
    number, into = (
        usable.amount(play, scope, amount),
        scope["n"] * ("thwart" in scope.get("tags", ())),
    )
    scopes.remember(scope, "thwarted", cards)
    for card in cards:
        threat.remove(play, card, number, scope["source"], scope["by"], into)


@effect(always)
def accelerate(play: Play, scope: Frame, cards: list[str], amount: Any) -> None:
    play.position.acceleration += (number := usable.amount(play, scope, amount))
    play.tell("accelerate", "{card} gains {amount} acceleration.", card="main", amount=number)


@effect(always)
def turn_over(play: Play, scope: Frame, cards: list[str], stage: str) -> None:
    """The rules turn a main scheme to side B once side A has resolved."""


def _can_afflict(play: Play, scope: Frame, card: str, name: str) -> bool:
    return _is_character(play, card) and figures.can_gain(play, card, name)


@effect(_can_afflict, "character", "to get the status")
def status(play: Play, scope: Frame, cards: list[str], name: str) -> None:
    scopes.remember(scope, f"made {name}", cards)
    for card in cards:
        play.pieces[card].status.append(name)
        play.tell("status", "{card} is {status}.", card=card, status=name)


@effect(
    lambda play, scope, card: card in play.pieces and not play.pieces[card].exhausted,
    asks="to exhaust",
)
def exhaust(play: Play, scope: Frame, cards: list[str]) -> None:
    for card in cards:
        play.pieces[card].exhausted = True
    play.tell("exhaust", "Exhausted: {cards}.", cards=cards)


@effect(
    lambda play, scope, card: card in play.pieces and play.pieces[card].exhausted, asks="to ready"
)
def ready(play: Play, scope: Frame, cards: list[str]) -> None:
    for card in cards:
        play.pieces[card].exhausted = False
    play.tell("ready", "Readied: {cards}.", cards=cards)


@effect(present, asks="to put counters on")
def add_counters(play: Play, scope: Frame, cards: list[str], amount: Any) -> None:
    for card in cards:
        _count(play, card, usable.amount(play, scope, amount))


def _has_counters(play: Play, scope: Frame, card: str, amount: Any) -> bool:
    return card in play.pieces and play.pieces[card].counters > 0


@effect(
    _has_counters, "card", "to take counters from", _has("counters"), "it has too few counters."
)
def remove_counters(play: Play, scope: Frame, cards: list[str], amount: Any) -> None:
    for card in cards:
        _count(play, card, -min(usable.amount(play, scope, amount), play.pieces[card].counters))
        if not play.pieces[card].counters and figures.value(play, card, "uses"):
            play.tell("discard", "{cards} is used up.", cards=[card])
            zones.discard(play, card)


def _count(play: Play, card: str, change: int) -> None:
    play.pieces[card].counters += change
    total = play.pieces[card].counters
    play.tell("counters", "Counters on {card}: {total}.", card=card, amount=change, total=total)


@effect(lambda play, scope, role, form="": role in play.pieces and play.face(role).type != form)
def flip(play: Play, scope: Frame, roles: list[str], form: str = "") -> None:
    for role in roles:
        entering.flip(play, role)
