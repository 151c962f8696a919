"""Effects on cards in play: damage, defeat, exhaustion, and the face that is up."""

from typing import Any

from quietus_core.champions.abilities import scopes, targets, usable
from quietus_core.champions.abilities.effects.registry import effect
from quietus_core.champions.cards.face import CHARACTERS, ENEMIES, SIDE_SCHEMES, Node
from quietus_core.champions.rules import damage as harm
from quietus_core.champions.rules import entering, figures, playing
from quietus_core.champions.rules.activation import ATTACK_KEYWORDS
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import Frame


def present(play: Play, scope: Frame, card: str, *_: object) -> bool:
    return card in play.pieces


def is_character(play: Play, card: str) -> bool:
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
    own += [word for word in ATTACK_KEYWORDS if figures.value(play, scope["by"], f"attacks {word}")]
    return [*scope.get("keywords", ()), *own]


def _is_attack_on(play: Play, scope: Frame, card: str) -> bool:
    return "attack" in scope.get("tags", ()) and play.face(card).type in ENEMIES


def _can_damage(play: Play, scope: Frame, card: str, amount: Any, taken: str = "") -> bool:
    if scope.get("basic"):
        return card in play.pieces and scope["by"] in play.pieces
    if _is_attack_on(play, scope, card) and playing.why_not_attackable(
        play, card, scope["by"], usable.ignored(play, scope)
    ):
        return False
    total = usable.amount(play, scope, amount) + scope.get("more damage", 0)
    return bool(total > 0) and harm.can_take(play, card, scope["source"])


def _would_take(play: Play, scope: Frame, card: str, amount: Any, taken: str = "") -> bool:
    return not (taken and figures.has_status(play, card, "tough"))


@effect(_can_damage, "character", "to damage", _would_take, "the damage would not be taken.")
def damage(play: Play, scope: Frame, cards: list[str], amount: Any, taken: str = "") -> list[Node]:
    """A cost of dealing damage is paid even if prevented, but one of `taken` damage is not."""
    number = usable.amount(play, scope, amount)
    hit = {"amount": number, "source": scope["source"], "by": scope["by"], "report": scope["n"]}
    hit |= scope.get("hit", {})
    if taken:
        # Resources are counted before their cost is paid, so nothing may come between.
        firm = "number" in scope and scopes.ability_of(play, scope).kind == "resource"
        play.call("damage_all", cards=cards, damage=hit | {"firm": firm})
        return [["taken_in_full", scope.get("taken", 0) + number * len(cards)]]
    more = {"amount": max(number + scope.get("more damage", 0), 0)}
    if struck := [card for card in cards if _is_attack_on(play, scope, card)]:
        scope["struck"] = list(dict.fromkeys([*scope.get("struck", ()), *struck]))
        attack = hit | more | {"attack": True, "keywords": attack_keywords(play, scope)}
        play.call("damage_all", cards=struck, damage=attack, into=scope["n"])
    if others := [card for card in cards if card not in struck]:
        play.call("damage_all", cards=others, damage=hit if scope.get("tags") else hit | more)
    return []


@effect(lambda play, scope, card: _can_damage(play, scope, card, 1), "character", "to damage")
def aim(play: Play, scope: Frame, cards: list[str]) -> None:
    scope["aimed"] = cards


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
    hurt = card in play.pieces and play.pieces[card].damage > 0
    return (
        hurt
        and not figures.is_barred(play, card, "be healed")
        and usable.amount(play, scope, amount) > 0
    )


def _has_damage(play: Play, scope: Frame, card: str, amount: Any) -> bool:
    return amount == ["all"] or play.pieces[card].damage >= usable.amount(play, scope, amount)


@effect(_can_heal, "character", "to heal", _has_damage, "there is too little damage to heal.")
def heal(play: Play, scope: Frame, cards: list[str], amount: Any) -> None:
    number = usable.amount(play, scope, amount)
    scope["healed"] = scope.get("healed", 0) + sum(harm.heal(play, card, number) for card in cards)


@effect(lambda play, scope, card, amount: is_character(play, card), "character")
def set_health(play: Play, scope: Frame, cards: list[str], amount: Any) -> None:
    for card in cards:
        health = figures.value(play, card, "health")
        left = min(usable.amount(play, scope, amount), health)
        change, play.pieces[card].damage = left - figures.remaining(play, card), health - left
        play.changed()
        play.tell("heal", "{card} has {left} hit points left.", card=card, amount=change, left=left)


def _can_defeat(play: Play, scope: Frame, card: str) -> bool:
    mortal = card in play.pieces and play.face(card).type in CHARACTERS | SIDE_SCHEMES
    return mortal and harm.can_be_defeated(play, card, scope["source"])


@effect(_can_defeat, asks="to defeat")
def defeat(play: Play, scope: Frame, cards: list[str]) -> None:
    for card in cards:
        harm.defeat(play, card, source=scope["source"], by=scope["by"], report=scope["n"])


@effect(
    lambda play, scope, card: card in play.pieces and not play.pieces[card].exhausted,
    asks="to exhaust",
)
def exhaust(play: Play, scope: Frame, cards: list[str]) -> None:
    for card in cards:
        play.pieces[card].exhausted = True
    scopes.remember(scope, "exhaust", cards)
    play.tell("exhaust", "Exhausted: {cards}.", cards=cards)


def _can_ready(play: Play, scope: Frame, card: str) -> bool:
    exhausted = card in play.pieces and play.pieces[card].exhausted
    return exhausted and not figures.is_barred(play, card, "ready")


@effect(_can_ready, asks="to ready")
def ready(play: Play, scope: Frame, cards: list[str]) -> None:
    for card in cards:
        play.pieces[card].exhausted = False
    scopes.remember(scope, "ready", cards)
    play.tell("ready", "Readied: {cards}.", cards=cards)


def _can_flip(play: Play, scope: Frame, role: str, form: str = "") -> bool:
    changes = role in play.order() and play.face(role).type != form
    return changes and not entering.why_not_flip(play, role)


@effect(_can_flip, "player")
def flip(play: Play, scope: Frame, roles: list[str], form: str = "") -> None:
    for role in roles:
        entering.flip(play, role)


def _has_back(play: Play, scope: Frame, card: str) -> bool:
    if card in play.position.players:
        return _can_flip(play, scope, card)
    return card in play.pieces and card != "main" and play.face(card).back in play.content.faces


@effect(_has_back, asks="to turn over")
def flip_card(play: Play, scope: Frame, cards: list[str]) -> None:
    for card in cards:
        (entering.flip if card in play.position.players else entering.turn_over)(play, card)
