"""Which cards a target means. A player and their identity are the same id."""

from functools import lru_cache

from quietus_core.champions.abilities import amounts, groups
from quietus_core.champions.cards import face as kinds
from quietus_core.champions.cards.face import Node
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import Frame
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
OF_A_GROUP = frozenset({"pick", "each", "random", "topmost", "bottommost", "earliest"})
_SETTLED = frozenset({"this", "host", "card", "villain", "main"})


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


@lru_cache(maxsize=1024)
def types_of(*nouns: str) -> frozenset[str]:
    """The types of card that these nouns cover."""
    return frozenset(nouns).union(*(NOUNS.get(noun, ()) for noun in nouns))


def is_a(play: Play, card: str, noun: str) -> bool:
    return play.face(card).type in types_of(noun)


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
            return groups.members(play, scope, group)
        case ["villain" | "main" | "encounter" as card] | ["card", card]:
            return [card]
        case ["topmost", group]:
            return sorted(groups.members(play, scope, group), key=lambda c: _depth(play, c))[:1]
        case ["bottommost" | "earliest", group]:
            return groups.members(play, scope, group)[:1]
        case ["top_of", owner, amount]:
            count = max(amounts.of(play, scope, amount), 0)
            decks = (play.piles.get(f"{each}.deck", []) for each in select(play, scope, owner))
            return [card for deck in decks for card in deck[:count]]
        case ["alter_ego_of", player]:
            return [role for role in select(play, scope, player) if not play.is_hero(role)]
        case ["hero_of", player]:
            return [role for role in select(play, scope, player) if play.is_hero(role)]
        case ["host"]:
            piece = play.pieces.get(scope["source"])
            return [host] if (host := piece.on if piece else scope.get("host")) else []
        case ["named", _, _]:
            return [card for card in play.pieces if fits(play, scope, target, card)]
        case ["both", *several]:
            both = (card for each in several for card in select(play, scope, each, noun))
            return list(dict.fromkeys(both))
        case ["that", "player"]:
            mentions = scope.get("that", [])
            cards = _mentioned(play, scope.get("it", []), "card")
            return _mentioned(play, mentions, "player") or _holders(play, cards)
        case ["controller", cards]:
            return _holders(play, select(play, scope, cards))
        case ["defeater"]:
            role = scope.get("defeater") or scope.get("trigger", {}).get("player")
            return [role] if role else []
        case ["defender", wanted]:
            card = play.nearest("attack").get("defender")
            return [card] if card and is_a(play, card, wanted) else []
        case ["grantee"]:
            return [scope["grantee"]]
        case ["selected"]:
            return list(scope.get("selected", []))
        case ["that", wanted]:
            return _mentioned(play, scope.get("that", []), wanted)
        case ["it"]:
            mentions = scope.get("it", [])
            found = _mentioned(play, mentions, noun)
            # A card of any type can hold threat.
            return found or (mentions[-1] if mentions and noun == "scheme" else [])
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
            attack = play.nearest("attack")
            attacked = scope.get("struck") or scope.get("trigger", {}).get("objects", [])
            attacked = attacked or ([attack.get("defender") or attack["player"]] if attack else [])
            return [card for card in attacked if is_a(play, card, wanted)]
        case ["attacker", wanted]:
            happening = scope.get("trigger", {})
            cards = happening.get("objects", [])
            if happening.get("kind") in ("attack", "would_attack", "scheme", "would_scheme"):
                cards = [happening["subject"]]
            elif not happening and (activation := play.nearest("attack", "scheme")):
                cards = [activation["enemy"]]
            return [card for card in cards if is_a(play, card, wanted)]
        case ["last_discarded"]:
            return list(scope.get("discarded", [])[-1:])
        case ["aimed"]:
            return list(scope.get("aimed", []))
    raise ValueError(f"Unknown target: {target}")


def settled(play: Play, scope: Frame, target: Node) -> list[str] | None:
    """The cards meant, if those can change only when the cards in play do."""
    inner = target[1] if target[0] in ("hero_of", "alter_ego_of") else target
    stays = inner[0] in _SETTLED or (inner[0] == "you" and scope.get("you"))
    return select(play, scope, target) if stays else None


def fits(play: Play, scope: Frame, target: Node, card: str) -> bool:
    """Whether a target could mean this card, which may have just left play."""
    if target[0] == "anything":
        return True
    if target[0] in OF_A_GROUP:
        ranked = any(each[0] == "ranked" for each in target[1][2])
        return (
            card in groups.members(play, scope, target[1])
            if ranked
            else groups.belongs(play, scope, target[1], card)
        )
    if target[0] == "named":
        return bool(play.face(card).title == target[1]) and is_a(play, card, target[2])
    if target[0] == "both":
        return any(fits(play, scope, each, card) for each in target[1:])
    return card in select(play, scope, target)


def _holders(play: Play, cards: list[str]) -> list[str]:
    return [role for role in dict.fromkeys(map(play.holder, cards)) if role]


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
