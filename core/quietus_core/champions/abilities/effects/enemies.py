"""Effects that set the enemy going: attacks, schemes, boost cards and encounter cards."""

from typing import Any

from quietus_core.champions.abilities import scopes, targets, usable
from quietus_core.champions.abilities.effects.characters import current_attack
from quietus_core.champions.abilities.effects.registry import effect
from quietus_core.champions.cards.face import ENCOUNTER_DECK_TYPES, ENEMIES, Node
from quietus_core.champions.rules import activation, entering, zones
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import ENCOUNTER, Frame


def _is_enemy(play: Play, scope: Frame, card: str) -> bool:
    return card in play.pieces and play.face(card).type in ENEMIES


def _victims(
    play: Play, scope: Frame, enemy: str, victim: Node | None = None, *_: Node
) -> list[str]:
    if not _is_enemy(play, scope, enemy):
        return []
    engaged = play.pieces[enemy].player
    if victim in (["engaged_hero"], ["engaged_one"]):
        return [engaged] if engaged and (victim == ["engaged_one"] or play.is_hero(engaged)) else []
    roles = (
        targets.select(play, scope, victim, "player")
        if victim
        else [engaged or targets.actor(play, scope)]
    )
    return [role for role in roles if role in play.order()]


def _activation(kind: str) -> Any:
    """With no `kind`, the player's form decides. A `rider` resolves as the activation starts."""

    def do(
        play: Play, scope: Frame, enemies: list[str], victim: Node | None = None, *rider: Node
    ) -> None:
        for enemy in enemies:
            riders = [scopes.kept(scope, each) | {"it": [[enemy]]} for each in rider]
            for role in _victims(play, scope, enemy, victim):
                do = kind or ("attack" if play.is_hero(role) else "scheme")
                play.call(do, enemy=enemy, player=role, report=scope["n"], riders=riders)

    do.__name__ = f"{kind or 'activate'}s"
    return effect(_victims, "enemy", f"to {kind or 'activate'}")(do)


attacks, schemes, activates = map(_activation, ("attack", "scheme", ""))


def _can_engage(play: Play, scope: Frame, card: str, player: Node | None = None) -> list[str]:
    if card not in play.pieces or play.face(card).type != "minion":
        return []
    roles = targets.select(play, scope, player or ["actor"], "player")
    return [role for role in roles if role in play.order() and role != play.pieces[card].player]


@effect(_can_engage, "enemy", "to engage")
def engage(play: Play, scope: Frame, minions: list[str], player: Node | None = None) -> None:
    for minion in minions:
        entering.engage(play, minion, _can_engage(play, scope, minion, player)[0])


@effect(lambda play, scope, role: role in play.order() and play.nearest("attack"), "player")
def also_attack(play: Play, scope: Frame, roles: list[str]) -> None:
    scopes.remember(play.nearest("attack"), "also", roles)


def _is_activating(play: Play, scope: Frame, card: str, *_: object) -> bool:
    frame = play.nearest("attack", "scheme")
    return frame.get("enemy") == card and frame["at"] not in ("", "respond_to_all")


@effect(_is_activating, "enemy")
def boost(play: Play, scope: Frame, enemies: list[str], amount: Any) -> None:
    for _ in range(usable.amount(play, scope, amount)):
        activation.give_boost(play, play.nearest("attack", "scheme"))


@effect(lambda play, scope, card, amount: _is_enemy(play, scope, card), "enemy")
def keep_boost(play: Play, scope: Frame, enemies: list[str], amount: Any) -> None:
    """The card serves the enemy's activation, or else waits for its next one."""
    for enemy in enemies:
        for _ in range(usable.amount(play, scope, amount)):
            activation.give_boost(play, activation.boosted(play, enemy))


@effect(_is_activating, "enemy")
def no_boost(play: Play, scope: Frame, enemies: list[str]) -> None:
    play.nearest("attack", "scheme")["unboosted"] = True


@effect(lambda play, scope, card, amount: play.nearest("attack", "scheme").get("boosting") == card)
def more_boost(play: Play, scope: Frame, cards: list[str], amount: Any) -> None:
    frame = play.nearest("attack", "scheme")
    frame["boost"] += (more := usable.amount(play, scope, amount))
    play.tell("lasting", "{card} adds {amount} more.", card=cards[0], amount=more)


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
    away |= card in (*scope.get("found", ()), play.nearest("attack", "scheme").get("boosting"))
    return away and play.face(card).type in ENCOUNTER_DECK_TYPES


@effect(_can_reveal, asks="to reveal")
def reveal(play: Play, scope: Frame, cards: list[str]) -> None:
    scopes.remember(scope, "revealed", cards)
    for card in cards:
        from_deck = card in play.pile(ENCOUNTER, "deck")
        role = targets.chooser(play, scope, ["actor"])
        if card not in play.pieces:
            play.call("reveal", card=card, player=role, from_deck=from_deck, report=scope["n"])
            continue
        # A card that is found in play keeps what is on it.
        if _can_engage(play, scope, card):
            entering.engage(play, card, role)
        scopes.resolve_all(play, card, "revealed", role)


@effect(
    lambda play, scope, card: scopes.of_kind(play, card, "revealed", targets.actor(play, scope))
)
def resolve_revealed(play: Play, scope: Frame, cards: list[str]) -> None:
    for card in cards:
        scopes.resolve_all(play, card, "revealed", targets.actor(play, scope))


def _can_deal(play: Play, scope: Frame, card: str, player: Node) -> list[str]:
    roles = [role for role in targets.select(play, scope, player, "player") if role in play.order()]
    dealable = card in play.content.owners and play.face(card).type in ENCOUNTER_DECK_TYPES
    return roles if dealable else []


@effect(_can_deal, asks="to deal")
def deal_card(play: Play, scope: Frame, cards: list[str], player: Node) -> None:
    for card in cards:
        role = _can_deal(play, scope, card, player)[0]
        play.tell("deal", "{player} is dealt {card}, face down.", True, player=role, card=card)
        zones.move(play, card, f"{role}.facedown")


@effect(lambda play, scope, role: role in play.pieces, "player")
def reveal_top(play: Play, scope: Frame, roles: list[str]) -> None:
    play.call("reveal", player=roles[0], report=scope["n"])


@effect(lambda play, scope, role, amount: role in play.pieces, "player")
def deal_encounter(play: Play, scope: Frame, roles: list[str], amount: Any) -> None:
    for role in roles:
        for _ in range(usable.amount(play, scope, amount)):
            zones.deal_encounter(play, role)
