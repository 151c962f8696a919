"""Effects on what lies on a card: threat, statuses and counters."""

from typing import Any

from quietus_core.champions.abilities import counters, scopes, targets, usable
from quietus_core.champions.abilities.counters import ANY_KIND
from quietus_core.champions.abilities.effects.characters import is_character
from quietus_core.champions.abilities.effects.registry import always, effect
from quietus_core.champions.cards.face import Node
from quietus_core.champions.rules import figures, threat, zones
from quietus_core.champions.rules.happenings import respond, trigger
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import Frame


def _can_place(play: Play, scope: Frame, card: str, amount: Any) -> bool:
    return card in play.pieces and usable.amount(play, scope, amount) > 0


@effect(_can_place, "scheme", "to put threat on")
def place_threat(play: Play, scope: Frame, cards: list[str], amount: Any) -> None:
    for card in cards:
        play.call("threat", card=card, amount=usable.amount(play, scope, amount), report=scope["n"])


def _can_remove(play: Play, scope: Frame, card: str, amount: Any = 1) -> bool:
    thwarter = scope["by"] if "thwart" in scope.get("tags", ()) else ""
    held = card in play.pieces and play.pieces[card].threat
    if held and not thwarter and not targets.is_a(play, card, "scheme"):
        return True
    ignored = usable.ignored(play, scope)
    removable = not threat.why_not_removable(play, card, thwarter, ignored)
    return removable and usable.amount(play, scope, amount) > 0


def _has_threat(play: Play, scope: Frame, card: str, amount: Any) -> bool:
    return amount == ["all"] or play.pieces[card].threat >= usable.amount(play, scope, amount)


@effect(_can_remove, "scheme", "to remove threat from", _has_threat)
def remove_threat(play: Play, scope: Frame, cards: list[str], amount: Any) -> None:
    number = usable.amount(play, scope, amount) + scope.get("more removed", 0)
    into = scope["n"] * ("thwart" in scope.get("tags", ()))
    scopes.remember(scope, "thwarted", cards)
    for card in cards:
        before = play.pieces[card].threat
        threat.remove(play, card, number, scope["source"], scope["by"], into)
        scope["removed"] = scope.get("removed", 0) + min(number, before)
        if number >= before:
            scopes.remember(scope, "cleared", [card])
            scopes.remember(scope, "defeated", [card] * play.pieces[card].dying)


@effect(_can_remove, "scheme", "to remove threat from")
def aim_thwart(play: Play, scope: Frame, cards: list[str]) -> None:
    scope["aimed"] = cards


def _source(play: Play, scope: Frame, origin: Node, card: str) -> list[str]:
    return [
        each for each in targets.select(play, scope, origin) if each in play.pieces and each != card
    ]


def _can_move_threat(play: Play, scope: Frame, card: str, amount: Any, origin: Node) -> bool:
    origins = _source(play, scope, origin, card)
    return card in play.pieces and any(_can_remove(play, scope, o, amount) for o in origins)


@effect(_can_move_threat, "scheme", "to move threat to")
def move_threat(play: Play, scope: Frame, cards: list[str], amount: Any, origin: Node) -> None:
    before, origins = scope.get("removed", 0), _source(play, scope, origin, cards[0])
    remove_threat(play, scope, [o for o in origins if _can_remove(play, scope, o)], amount)
    place_threat(play, scope, cards, scope["removed"] - before)


@effect(always)
def accelerate(play: Play, scope: Frame, cards: list[str], amount: Any) -> None:
    play.position.acceleration += (number := usable.amount(play, scope, amount))
    play.tell("accelerate", "{card} gains {amount} acceleration.", card="main", amount=number)


@effect(always)
def turn_over(play: Play, scope: Frame, cards: list[str], stage: str) -> None:
    """The rules turn a main scheme to side B once side A has resolved."""


@effect(lambda play, scope, role, stage="": threat.stages_until(play, stage))
def advance(play: Play, scope: Frame, roles: list[str], stage: str = "") -> None:
    threat.advance(play, stage)


@effect(always)
def lose(play: Play, scope: Frame, roles: list[str]) -> None:
    play.end("lost", f"{play.name(scope['source'])} loses the game in round {play.position.round}.")


@effect(always)
def win(play: Play, scope: Frame, roles: list[str]) -> None:
    play.end("won", f"{play.name(scope['source'])} wins the game in round {play.position.round}.")


def _can_afflict(play: Play, scope: Frame, card: str, name: str) -> bool:
    return is_character(play, card) and figures.can_gain(play, card, name)


@effect(_can_afflict, "character", "to get the status")
def status(play: Play, scope: Frame, cards: list[str], name: str) -> None:
    scopes.remember(scope, f"made {name}", cards)
    for card in cards:
        play.pieces[card].status = [*play.pieces[card].status, name]
        play.tell("status", "{card} is {status}.", card=card, status=name)
        afflicted = name != "tough" and figures.has_status(play, card, name)
        if afflicted and card in play.content.owners and figures.value(play, card, "vulnerable"):
            play.tell("discard", "{cards} is vulnerable, and is discarded.", cards=[card])
            zones.discard(play, card)
    respond(play, [trigger("status_gained", card, **{name: True}) for card in cards])


def _can_cure(play: Play, scope: Frame, card: str, amount: Any, names: list[str]) -> bool:
    return card in play.pieces and any(name in names for name in play.pieces[card].status)


def _has_statuses(play: Play, scope: Frame, card: str, amount: Any, names: list[str]) -> bool:
    held = sum(name in names for name in play.pieces[card].status)
    return amount == ["all"] or held >= usable.amount(play, scope, amount)


@effect(_can_cure, "character", "to lose a status", _has_statuses, "it has no such status.")
def cure(play: Play, scope: Frame, cards: list[str], amount: Any, names: list[str]) -> None:
    for card in cards:
        held = [name for name in play.pieces[card].status if name in names]
        for name in held[: usable.amount(play, scope, amount)]:
            play.pieces[card].lose(name)
            figures.tell_status_lost(play, card, name)


def _can_add(play: Play, scope: Frame, card: str, amount: Any, kind: str = ANY_KIND) -> bool:
    return _can_place(play, scope, card, amount)


@effect(_can_add, asks="to put counters on")
def add_counters(
    play: Play, scope: Frame, cards: list[str], amount: Any, kind: str = ANY_KIND
) -> None:
    for card in cards:
        counters.place(play, card, usable.amount(play, scope, amount), kind)


def _has_counters(play: Play, scope: Frame, card: str, amount: Any, kind: str = ANY_KIND) -> bool:
    return card in play.pieces and counters.held(play.pieces[card], kind) > 0


def _has_enough(play: Play, scope: Frame, card: str, amount: Any, kind: str = ANY_KIND) -> bool:
    held = counters.held(play.pieces[card], kind)
    return amount == ["all"] or held >= usable.amount(play, scope, amount)


@effect(_has_counters, "card", "to take counters from", _has_enough, "it has too few counters.")
def remove_counters(
    play: Play, scope: Frame, cards: list[str], amount: Any, kind: str = ANY_KIND
) -> None:
    number = usable.amount(play, scope, amount)
    removed = sum(counters.remove(play, card, number, kind) for card in cards)
    scope["spent"] = scope.get("spent", 0) + removed


def _can_move_counters(
    play: Play, scope: Frame, card: str, amount: Any, origin: Node, kind: str
) -> bool:
    origins = _source(play, scope, origin, card)
    return card in play.pieces and any(_has_counters(play, scope, o, 1, kind) for o in origins)


@effect(_can_move_counters, asks="to move counters to")
def move_counters(
    play: Play, scope: Frame, cards: list[str], amount: Any, origin: Node, kind: str
) -> None:
    number, origins = usable.amount(play, scope, amount), _source(play, scope, origin, cards[0])
    moved = sum(counters.remove(play, card, number, kind) for card in origins)
    if cards[0] in play.pieces:
        counters.place(play, cards[0], moved, kind)
