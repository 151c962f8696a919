"""Effects that set the enemy going: attacks, schemes, boost cards and encounter cards."""

from typing import Any

from quietus_core.champions.abilities import scopes, targets, usable
from quietus_core.champions.abilities.effects.characters import current_attack
from quietus_core.champions.abilities.effects.registry import effect
from quietus_core.champions.cards.face import ENCOUNTER_DECK_TYPES, ENEMIES, Node
from quietus_core.champions.rules import activation, zones
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import ENCOUNTER, Frame


def _is_enemy(play: Play, scope: Frame, card: str) -> bool:
    return card in play.pieces and play.face(card).type in ENEMIES


def _victims(play: Play, scope: Frame, enemy: str, victim: Node | None = None) -> list[str]:
    if not _is_enemy(play, scope, enemy):
        return []
    engaged = play.pieces[enemy].player
    if victim == ["engaged_hero"]:
        return [engaged] if engaged and play.is_hero(engaged) else []
    roles = (
        targets.select(play, scope, victim, "player")
        if victim
        else [engaged or targets.actor(play, scope)]
    )
    return [role for role in roles if role in play.order()]


@effect(_victims, "enemy", "to attack")
def attacks(play: Play, scope: Frame, enemies: list[str], victim: Node | None = None) -> None:
    for enemy in enemies:
        for role in _victims(play, scope, enemy, victim):
            play.call("attack", enemy=enemy, player=role, report=scope["n"])


@effect(_is_enemy, "enemy", "to scheme")
def schemes(play: Play, scope: Frame, enemies: list[str]) -> None:
    for enemy in enemies:
        play.call("scheme", enemy=enemy, player=targets.actor(play, scope), report=scope["n"])


@effect(lambda play, scope, role: role in play.order() and play.nearest("attack"), "player")
def also_attack(play: Play, scope: Frame, roles: list[str]) -> None:
    scopes.remember(play.nearest("attack"), "also", roles)


def _is_activating(play: Play, scope: Frame, card: str, amount: Any) -> bool:
    frame = play.nearest("attack", "scheme")
    return frame.get("enemy") == card and frame["at"] not in ("", "respond_to_all")


@effect(_is_activating, "enemy")
def boost(play: Play, scope: Frame, enemies: list[str], amount: Any) -> None:
    for _ in range(usable.amount(play, scope, amount)):
        activation.give_boost(play, play.nearest("attack", "scheme"))


def _can_gain(play: Play, scope: Frame, role: str, *words: str) -> bool:
    """A keyword alone is no reason to make an attack."""
    own = "attack" in scope.get("tags", ())
    return not scope.get("dry") if own else bool(current_attack(play, scope))


@effect(_can_gain)
def attack_gains(play: Play, scope: Frame, roles: list[str], *words: str) -> None:
    scopes.remember(current_attack(play, scope), "keywords", list(words))
    play.tell("lasting", "The attack gains {words}.", words=" and ".join(words))


def _revealing(play: Play, scope: Frame, *_: object) -> Frame:
    frames = (frame for frame in reversed(play.position.stack) if frame["do"] == "reveal")
    return next((frame for frame in frames if frame.get("card") == scope["source"]), {})


@effect(_revealing)
def surge(play: Play, scope: Frame, cards: list[str]) -> None:
    _revealing(play, scope)["surge"] = True


def _can_reveal(play: Play, scope: Frame, card: str) -> bool:
    away = zones.place_of(play, card) not in ("play", "resolving", "removed", "")
    return away and play.face(card).type in ENCOUNTER_DECK_TYPES


@effect(_can_reveal, asks="to reveal")
def reveal(play: Play, scope: Frame, cards: list[str]) -> None:
    scopes.remember(scope, "revealed", cards)
    for card in cards:
        from_deck = card in play.pile(ENCOUNTER, "deck")
        role = targets.chooser(play, scope, ["actor"])
        play.call("reveal", card=card, player=role, from_deck=from_deck, report=scope["n"])


@effect(lambda play, scope, role: role in play.pieces, "player")
def reveal_top(play: Play, scope: Frame, roles: list[str]) -> None:
    play.call("reveal", player=roles[0], report=scope["n"])


@effect(lambda play, scope, role, amount: role in play.pieces, "player")
def deal_encounter(play: Play, scope: Frame, roles: list[str], amount: Any) -> None:
    for role in roles:
        for _ in range(usable.amount(play, scope, amount)):
            zones.deal_encounter(play, role)
