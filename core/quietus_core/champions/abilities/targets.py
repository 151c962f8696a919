"""Which cards a target means. A player and their identity are the same id."""

from collections.abc import Callable
from typing import Any

from quietus_core.champions.abilities import amounts
from quietus_core.champions.cards import face as kinds
from quietus_core.champions.cards.face import Node
from quietus_core.champions.rules import figures
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import ENCOUNTER, Frame
from quietus_core.game import Role

NOUNS = {
    "card": kinds.PLAYER_TYPES | kinds.ENCOUNTER_TYPES,
    "character": kinds.CHARACTERS,
    "enemy": kinds.ENEMIES,
    "identity": kinds.IDENTITIES,
    "player": kinds.IDENTITIES,
    "scheme": kinds.SCHEMES,
    "side_scheme": kinds.SIDE_SCHEMES,
}
OF_A_GROUP = frozenset({"pick", "each", "random", "topmost"})


def you(play: Play, scope: Frame) -> Role:
    return scope.get("you") or play.addressee()


def actor(play: Play, scope: Frame) -> Role:
    return scope.get("actor") or you(play, scope)


def chooser(play: Play, scope: Frame, target: Node) -> Role:
    """Who makes a choice. The first player settles an encounter card's ties."""
    tie = target[0] == "pick" and any(each[0] == "ranked" for each in target[1][2])
    tie = tie and not ("source" in scope and play.controller(scope["source"]))
    role = actor(play, scope)
    return role if role in play.pieces and not tie else play.position.first


def is_a(play: Play, card: str, noun: str) -> bool:
    kind = play.face(card).type
    return kind == noun or kind in NOUNS.get(noun, ())


def select(play: Play, scope: Frame, target: Node, noun: str = "card") -> list[str]:
    """The cards meant, or all that could be picked. A pronoun means the last `noun` mentioned."""
    match target:
        case ["this"]:
            return [scope["source"]]
        case ["you"]:
            return [you(play, scope)]
        case ["actor"]:
            return [actor(play, scope)]
        case ["pick" | "each" | "random", group, *_]:
            return members(play, scope, group)
        case ["villain" | "main" | "encounter" as card] | ["card", card]:
            return [card]
        case ["topmost", group]:
            return sorted(members(play, scope, group), key=lambda c: _depth(play, c))[:1]
        case ["hero_of", player]:
            return [role for role in select(play, scope, player) if play.is_hero(role)]
        case ["host"]:
            piece = play.pieces.get(scope["source"])
            return [host] if (host := piece.on if piece else scope.get("host")) else []
        case ["named", _, _]:
            return [card for card in play.pieces if fits(play, scope, target, card)]
        case ["both", first, second]:
            both = [*select(play, scope, first, noun), *select(play, scope, second, noun)]
            return list(dict.fromkeys(both))
        case ["that", wanted]:
            return _mentioned(play, scope.get("that", []), wanted)
        case ["it"]:
            return _mentioned(play, scope.get("it", []), noun)
        case ["them"]:
            if noun in ("card", "character") and scope.get("that") and "actor" not in scope:
                return _mentioned(play, scope["that"], noun)
            return [actor(play, scope)]
        case ["first_player"]:
            return [play.position.first]
        case ["engaged_player"]:
            piece = play.known(scope.get("host") or scope["source"])
            return [piece.player] if piece and piece.player else []
        case ["attacked", wanted]:
            attacked = scope.get("struck") or scope.get("trigger", {}).get("objects", [])
            return [card for card in attacked if is_a(play, card, wanted)]
        case ["attacker", wanted]:
            happening = scope.get("trigger", {})
            attack = happening.get("kind") in ("attack", "would_attack")
            cards = [happening["subject"]] if attack else happening.get("objects", [])
            return [card for card in cards if is_a(play, card, wanted)]
        case ["last_discarded"]:
            return list(scope.get("discarded", [])[-1:])
        case ["aimed"]:
            return list(scope.get("aimed", []))
    raise ValueError(f"Unknown target: {target}")


def fits(play: Play, scope: Frame, target: Node, card: str) -> bool:
    """Whether a target could mean this card, which may have just left play."""
    if target[0] == "anything":
        return True
    if target[0] in OF_A_GROUP:
        ranked = any(each[0] == "ranked" for each in target[1][2])
        return (
            card in members(play, scope, target[1])
            if ranked
            else belongs(play, scope, target[1], card)
        )
    if target[0] == "named":
        return bool(play.face(card).title == target[1]) and is_a(play, card, target[2])
    if target[0] == "both":
        return fits(play, scope, target[1], card) or fits(play, scope, target[2], card)
    return card in select(play, scope, target)


def members(play: Play, scope: Frame, group: Node) -> list[str]:
    cards = [card for card in _pool(play, scope, group) if belongs(play, scope, group, card)]
    for qualifier in group[2]:
        if qualifier[0] == "ranked" and cards:
            sizes = [amounts.measure(play, card, qualifier[2]) for card in cards]
            best = max(sizes) if qualifier[1] in ("highest", "most") else min(sizes)
            cards = [card for card, size in zip(cards, sizes, strict=True) if size == best]
    return cards


def face_down(play: Play, scope: Frame, group: Node) -> list[str]:
    """Cards of the group that, for all that anyone has seen, could still be in its deck."""
    places = (each for each in group[2] if each[0] == "in" and "deck" in each[2])
    owners = [owner for place in places for owner in select(play, scope, place[1])]
    piles = [piece.under for piece in play.pieces.values()]
    piles += [
        pile
        for name, pile in play.piles.items()
        if name.startswith("boost.") or name.endswith(".facedown")
    ]
    cards = (card for pile in piles for card in pile if play.owner(card) in owners)
    return sorted(card for card in cards if belongs(play, scope, group, card))


def belongs(play: Play, scope: Frame, group: Node, card: str) -> bool:
    """Whether a card is of the group's kind, wherever it is."""
    if not any(is_a(play, card, noun) for noun in group[1]):
        return False
    tests = (each for each in group[2] if each[0] in _QUALIFIERS)
    return all(_QUALIFIERS[head](play, scope, card, *parts) for head, *parts in tests)


def _pool(play: Play, scope: Frame, group: Node) -> list[str]:
    for qualifier in group[2]:
        match qualifier:
            case ["in", owner, zones]:
                piles = [(each, zone) for each in select(play, scope, owner) for zone in zones]
                return [card for pile in piles for card in _listed(play, *pile)]
            case ["discarded"]:
                return list(scope.get("discarded", ()))
            case ["seen"]:
                decks = [play.pile(owner, "deck") for owner in (*play.content.roles, ENCOUNTER)]
                return [card for card in scope.get("seen", ()) if any(card in d for d in decks)]
            case ["tucked"]:
                piece = play.pieces.get(scope["source"])
                return list(piece.under) if piece else []
    if all(noun in ("player", "identity", "hero", "alter_ego") for noun in group[1]):
        return play.order()
    return list(play.pieces)


def _listed(play: Play, owner: str, zone: str) -> list[str]:
    """A deck is listed in an order that tells nothing of its own."""
    pile = play.pile(owner, zone)
    return sorted(pile) if zone == "deck" and not play.content.stacked else pile


def _depth(play: Play, card: str) -> int:
    discards = play.pile(play.owner(card), "discard")
    return len(discards) - discards.index(card) if card in discards else 0


def _mentioned(play: Play, mentions: list[list[str]], noun: str) -> list[str]:
    """A mention of nothing, as after a failed search, hides those before it."""
    for cards in reversed(mentions):
        found = [card for card in cards if is_a(play, card, noun)]
        if found or (not cards and noun != "player"):
            return found
    return []


def _engaged_with(play: Play, scope: Frame, card: str, player: Node) -> bool:
    piece = play.known(card)
    return bool(
        piece
        and is_a(play, card, "minion")
        and piece.player in select(play, scope, player, "player")
    )


def _without(play: Play, scope: Frame, card: str, name: str) -> bool:
    attached = (other for other, piece in play.pieces.items() if piece.on == card)
    return not any(play.face(other).title == name for other in attached if other != scope["source"])


def _facedown(play: Play, scope: Frame, card: str) -> bool:
    return play.face(card) is kinds.FACEDOWN or any(card in p.under for p in play.pieces.values())


def _other(play: Play, scope: Frame, card: str) -> bool:
    return card != (you(play, scope) if card in play.position.players else scope["source"])


_QUALIFIERS: dict[str, Callable[..., Any]] = {
    "with_trait": lambda play, scope, card, mark: figures.has_trait(play, card, mark),
    "with_icon": lambda play, scope, card, icon: icon in play.face(card).resources,
    "titled": lambda play, scope, card, name: play.face(card).title == name,
    "friendly": lambda play, scope, card: play.controller(card),
    "encounter_card": lambda play, scope, card: not play.controller(card),
    "different": lambda play, scope, card: card not in scope.get("picked", ()),
    "controlled_by": lambda play, scope, card, player: (
        play.controller(card) in select(play, scope, player, "player")
    ),
    "engaged_with": _engaged_with,
    "without": _without,
    "facedown": _facedown,
    "other": _other,
}
