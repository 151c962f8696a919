"""Which cards a group holds: where they are looked for, and what must be true of each."""

from collections.abc import Callable, Iterable
from typing import Any

from quietus_core.champions.abilities import amounts, targets
from quietus_core.champions.cards import face as kinds
from quietus_core.champions.cards.face import Node
from quietus_core.champions.rules import figures
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import ENCOUNTER, Frame
from quietus_core.champions.text.rewriting import IDENTITY_NOUNS

_MEMORIES = {"stunned": "made stunned", "confused": "made confused"}


def members(play: Play, scope: Frame, group: Node) -> list[str]:
    cards = _belonging(play, scope, group, _pool(play, scope, group))
    for qualifier in group[2]:
        if qualifier[0] == "ranked" and cards:
            sizes = [amounts.measure(play, card, qualifier[2]) for card in cards]
            best = max(sizes) if qualifier[1] in ("highest", "most") else min(sizes)
            cards = [card for card, size in zip(cards, sizes, strict=True) if size == best]
    return cards


def face_down(play: Play, scope: Frame, group: Node) -> list[str]:
    """Cards of the group that, for all that anyone has seen, could still be in its deck."""
    places = (each for each in group[2] if each[0] == "in" and "deck" in each[2])
    owners = [owner for place in places for owner in targets.select(play, scope, place[1])]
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
    return bool(_belonging(play, scope, group, (card,)))


def _belonging(play: Play, scope: Frame, group: Node, cards: Iterable[str]) -> list[str]:
    types, found = targets.types_of(*group[1]), []
    for card in cards:
        if play.face(card).type in types:
            for qualifier in group[2]:
                if not meets(play, scope, card, qualifier):
                    break
            else:
                found.append(card)
    return found


def meets(play: Play, scope: Frame, card: str, qualifier: Node) -> bool:
    test = _QUALIFIERS.get(qualifier[0])
    return test is None or bool(test(play, scope, card, *qualifier[1:]))


def remembered(scope: Frame, qualifier: Node) -> list[str] | None:
    """The cards that were dealt with "this way", if that is what the qualifier says."""
    if qualifier[0] in ("discarded", "done"):
        what: str = qualifier[-1]
        return list(dict.fromkeys(scope.get(_MEMORIES.get(what, what), ())))
    return None


def _pool(play: Play, scope: Frame, group: Node) -> list[str]:
    for qualifier in group[2]:
        match qualifier:
            case ["in", owner, zones]:
                piles = [(o, zone) for o in targets.select(play, scope, owner) for zone in zones]
                return [card for pile in piles for card in _listed(play, *pile)]
            case ["discarded"] | ["done", _]:
                return remembered(scope, qualifier) or []
            case ["seen"]:
                decks = [play.pile(owner, "deck") for owner in (*play.content.roles, ENCOUNTER)]
                return [card for card in scope.get("seen", ()) if any(card in d for d in decks)]
            case ["tucked"]:
                piece = play.pieces.get(scope["source"])
                return list(piece.under) if piece else []
            case ["in_victory"]:
                return list(play.piles["victory"])
            case ["elsewhere"]:
                return _elsewhere(play, scope)
            case ["anywhere"]:
                return [*play.pieces, *_elsewhere(play, scope)]
    if IDENTITY_NOUNS.issuperset(group[1]):
        return play.order()
    return list(play.pieces)


def _elsewhere(play: Play, scope: Frame) -> list[str]:
    """Where a card that is named is fetched from. A player's piles serve only their own cards."""
    piles = [(ENCOUNTER, zone) for zone in ("aside", "deck", "discard")]
    if play.controller(scope["source"]):
        piles += [(targets.actor(play, scope), zone) for zone in ("deck", "discard", "hand")]
    return [card for pile in piles for card in _listed(play, *pile)]


def _listed(play: Play, owner: str, zone: str) -> list[str]:
    """A deck is listed in an order that tells nothing of its own. All share the set-aside area."""
    if (owner, zone) == (ENCOUNTER, "aside"):
        return [card for each in (owner, *play.content.roles) for card in play.pile(each, zone)]
    pile = play.piles.get(f"{owner}.{zone}", [])
    return sorted(pile) if zone == "deck" and not play.content.stacked else pile


def _engaged_with(play: Play, scope: Frame, card: str, player: Node) -> bool:
    piece = play.known(card)
    return bool(
        piece
        and targets.is_a(play, card, "minion")
        and piece.player in targets.select(play, scope, player, "player")
    )


def _engaging(play: Play, scope: Frame, role: str, minion: Node) -> bool:
    return any(targets.fits(play, scope, minion, card) for card in play.engaged(role))


def _controlling(play: Play, scope: Frame, role: str, wanted: Node) -> bool:
    return any(play.controller(card) == role for card in targets.select(play, scope, wanted))


def _attachments(play: Play, card: str) -> list[str]:
    """A card that has just left play still has those that left with it."""
    pieces = play.pieces if card in play.pieces else play.position.gone
    return [other for other, piece in pieces.items() if piece.on == card]


def _without(play: Play, scope: Frame, card: str, name: str) -> bool:
    others = (other for other in _attachments(play, card) if other != scope["source"])
    return not any(play.face(other).title == name for other in others)


def _bearing(play: Play, scope: Frame, card: str, wanted: Node) -> bool:
    return any(targets.fits(play, scope, wanted, other) for other in _attachments(play, card))


def _attached_to(play: Play, scope: Frame, card: str, host: Node) -> bool:
    piece = play.known(card)
    return bool(piece and piece.on and targets.fits(play, scope, host, piece.on))


def _facedown(play: Play, scope: Frame, card: str) -> bool:
    return play.face(card) is kinds.FACEDOWN or any(card in p.under for p in play.pieces.values())


def _other(play: Play, scope: Frame, card: str) -> bool:
    """On a card that is no character, "other" characters are other than yours."""
    source = scope["source"]
    yours = card == targets.you(play, scope) and play.face(source).type not in kinds.CHARACTERS
    return card != source and not yours


def _another(play: Play, scope: Frame, card: str) -> bool:
    """Other than what the ability has spoken of, or else than its own card."""
    happening = scope.get("trigger", {})
    spoken = [*scope.get("picked", ()), happening.get("subject"), *happening.get("objects", ())]
    return card not in (scope["source"], scope.get("host"), *spoken)


def _of_the_set_of(play: Play, card: str, types: frozenset[str], name: str = "") -> bool:
    own = play.face(card).set
    leads = (face for face in play.content.faces.values() if face.type in types)
    return bool(own) and any(face.set == own and name in ("", face.title) for face in leads)


def _called(play: Play, scope: Frame, card: str, name: str) -> bool:
    """A hero's name before a type of card means their own cards."""
    return play.face(card).title == name or _of_the_set_of(play, card, kinds.IDENTITIES, name)


def _nemesis_of(play: Play, scope: Frame, card: str, player: Node) -> bool:
    """Of a set's several minions, the nemesis is the one that says so."""
    roles = targets.select(play, scope, player, "player")
    for cards in (play.content.nemeses.get(role, []) for role in roles):
        marked = [each for each in cards if "nemesis" in play.content.card_faces[each].rules]
        if card in (marked if marked and targets.is_a(play, card, "minion") else cards):
            return True
    return False


def _akin(play: Play, scope: Frame, card: str, target: Node) -> bool:
    others = targets.select(play, scope, target)
    gained = [key[6:] for key in figures.granted_keys(play) if key.startswith("trait ")]
    marks = [
        mark for mark in (*play.face(card).marks, *gained) if figures.has_trait(play, card, mark)
    ]
    return any(figures.has_trait(play, other, mark) for other in others for mark in marks)


def _has_status(play: Play, scope: Frame, card: str, status: str) -> bool:
    return figures.has_status(play, card, status)


def _measuring(sign: int) -> Callable[..., bool]:
    def test(play: Play, scope: Frame, card: str, how: Node, amount: Any) -> bool:
        return sign * (amounts.measure(play, card, how) - amounts.of(play, scope, amount)) >= 0

    return test


_QUALIFIERS: dict[str, Callable[..., Any]] = {
    "with_trait": lambda play, scope, card, *marks: any(
        figures.has_trait(play, card, mark) for mark in marks
    ),
    "with_keyword": lambda play, scope, card, *words: any(
        figures.value(play, card, word) for word in words
    ),
    "with_icon": lambda play, scope, card, *icons: set(icons) & set(play.face(card).resources),
    "titled": lambda play, scope, card, *names: play.face(card).title in names,
    "of_aspect": lambda play, scope, card, aspect: play.face(card).faction.lower() == aspect,
    "of_form": lambda play, scope, card, form: play.face(card).type == form,
    "friendly": lambda play, scope, card: play.controller(card),
    "encounter_card": lambda play, scope, card: not play.controller(card),
    "different": lambda play, scope, card: card not in scope.get("picked", ()),
    "unpicked": lambda play, scope, card: card not in scope.get("picked", ()),
    "held_by": lambda play, scope, card, player: (
        play.holder(card) in targets.select(play, scope, player, "player")
    ),
    "controlled_by": lambda play, scope, card, player: (
        play.controller(card) in targets.select(play, scope, player, "player")
    ),
    "identity_specific": lambda play, scope, card: _of_the_set_of(play, card, kinds.IDENTITIES),
    "of_a_nemesis": lambda play, scope, card: any(card in n for n in play.content.nemeses.values()),
    "exhausted": lambda play, scope, card: card in play.pieces and play.pieces[card].exhausted,
    "wounded": lambda play, scope, card: card in play.pieces and play.pieces[card].damage,
    "unique": lambda play, scope, card: play.face(card).unique,
    "permanent": lambda play, scope, card: figures.value(play, card, "permanent"),
    "other_player": lambda play, scope, card: card != targets.you(play, scope),
    "lacking": lambda play, scope, card, qualifier: not meets(play, scope, card, qualifier),
    "among": lambda play, scope, card, *groups: any(belongs(play, scope, g, card) for g in groups),
    "done": lambda play, scope, card, what: card in (remembered(scope, ["done", what]) or ()),
    "measuring_at_least": _measuring(1),
    "measuring_at_most": _measuring(-1),
    "with_status": _has_status,
    "akin": _akin,
    "called": _called,
    "nemesis_of": _nemesis_of,
    "engaged_with": _engaged_with,
    "engaging": _engaging,
    "controlling": _controlling,
    "attached_to": _attached_to,
    "bearing": _bearing,
    "without": _without,
    "facedown": _facedown,
    "other": _other,
    "another": _another,
}
