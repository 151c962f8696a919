"""By-hand commands that move a card, or that look at, search, shuffle or discard from a deck."""

from quietus_core.champions.by_hand import stops
from quietus_core.champions.by_hand.changes import effect, on
from quietus_core.champions.by_hand.edit import Edit
from quietus_core.champions.cards.face import ENCOUNTER_DECK_TYPES, FACEDOWN
from quietus_core.champions.rules import entering, zones
from quietus_core.champions.rules.happenings import respond, trigger
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import ENCOUNTER
from quietus_core.game import Role

_IN_A_DECK = ("top", "bottom", "shuffle")
_NEVER_IN_PLAY = ("event", "resource")


def is_unseen(play: Play, card: str) -> bool:
    """Whether a card lies where some of the table cannot see it."""
    zone = zones.place_of(play, card).rpartition(".")[2]
    return zone in ("deck", "under") or (zone == "hand" and play.content.closed)


def _why_fixed(play: Play, card: str) -> str:
    if play.face(card) is FACEDOWN:
        return "A face-down minion can only be discarded, or engage another player."
    if card not in play.content.owners:
        return f"{play.name(card)} cannot be moved."
    if play.owner(card) != ENCOUNTER and play.owner(card) not in play.pieces:
        return f"{play.name(card)} belongs to a player who is out of the game."
    return ""


def _pile(play: Play, card: str, place: str) -> str:
    zone = "deck" if place in _IN_A_DECK else place
    return zone if zone in ("removed", "victory") else f"{play.owner(card)}.{zone}"


def _why_not_moved(play: Play, role: Role, card: str, place: str) -> str:
    if play.face(card) is FACEDOWN and place == "discard":
        return ""
    if place == "hand" and play.owner(card) == ENCOUNTER:
        return "An encounter card cannot go to a hand."
    if place not in _IN_A_DECK and zones.place_of(play, card) == _pile(play, card, place):
        return f"{play.name(card)} is already there."
    return _why_fixed(play, card)


def _stays_unseen(play: Play, role: Role, card: str, place: str) -> bool:
    hides = place in _IN_A_DECK or (place == "hand" and play.content.closed)
    return hides and is_unseen(play, card)


def _move(play: Play, role: Role, card: str, place: str) -> None:
    if play.face(card) is FACEDOWN:
        under = list(play.pieces[card].under)
        play.tell("discard", "Face-down cards are discarded: {cards}.", True, cards=under)
    zones.move(play, card, pile := _pile(play, card, place))
    look = stops.look_of(play, role)
    if card in look.get("seen", ()):
        others = [each for each in look["seen"] if each != card]
        look["seen"] = [card, *others] if place == "top" else others
    if place == "top":
        play.piles[pile].insert(0, play.piles[pile].pop())
    elif place == "shuffle":
        _shuffle(play, role, play.owner(card))


def _why_not_put(play: Play, role: Role, card: str, player: Role) -> str:
    face, piece = play.face(card), play.pieces.get(card)
    if piece and piece.player and card not in play.position.players:
        return f"{play.name(card)} is already theirs." if piece.player == player else ""
    if piece:
        return f"{play.name(card)} is already in play."
    if face.type == "attachment" or "attach" in face.rules:
        return f"{face.name} enters play by being attached to a card."
    return _why_kept_out(play, card)


def _why_kept_out(play: Play, card: str) -> str:
    if play.face(card).type in _NEVER_IN_PLAY:
        return f"{play.name(card)} is not a card that can be in play."
    if card not in play.pieces and (other := entering.namesake(play, card)):
        return f"{play.name(card)} is unique, and {play.name(other)} is already in play."
    return _why_fixed(play, card)


def _put(play: Play, role: Role, card: str, player: Role) -> None:
    if not (piece := play.pieces.get(card)):
        play.call("arrival", card=card, after=entering.enter(play, card, player))
        return
    piece.player = player
    play.changed()
    if play.face(card).type == "minion":
        piece.engaged = play.next_serial()
        play.call("quickstrike", card=card)
        respond(play, [trigger("engage", card, player, player=player)])


def _why_not_borne(play: Play, card: str, host: str) -> str:
    while host:
        if host == card:
            return "A card cannot go on itself, or on a card that is attached to it."
        host = play.pieces[host].on
    return ""


def _why_not_attached(play: Play, role: Role, card: str, host: str) -> str:
    if play.face(card).type in ("minion", "side_scheme", "player_side_scheme"):
        return f"{play.name(card)} is not a card that can be attached."
    if card in play.pieces and play.pieces[card].on == host:
        return f"{play.name(card)} is already there."
    return _why_kept_out(play, card) or _why_not_borne(play, card, host)


def _attach(play: Play, role: Role, card: str, host: str) -> None:
    if card in play.pieces:
        play.pieces[card].on = host
        play.changed()
    else:
        player = play.controller(card) or play.addressee()
        play.call("arrival", card=card, after=entering.enter(play, card, player, host))


def _why_not_tucked(play: Play, role: Role, card: str, host: str) -> str:
    return _why_fixed(play, card) or _why_not_borne(play, card, host)


def _tuck(play: Play, role: Role, card: str, host: str) -> None:
    zones.lift(play, card)
    play.pieces[host].under.append(card)


def _why_not_revealed(play: Play, role: Role, card: str, player: Role) -> str:
    if zones.place_of(play, card) in ("play", "resolving"):
        return f"{play.name(card)} is already face up on the table."
    if play.face(card).type not in ENCOUNTER_DECK_TYPES:
        return f"{play.name(card)} is not an encounter card."
    return ""


def _reveal(play: Play, role: Role, card: str, player: Role) -> None:
    play.call("reveal", card=card, player=player, from_deck=card in play.pile(ENCOUNTER, "deck"))


def _size(play: Play, role: Role, owner: str) -> int:
    return len(play.pile(owner, "deck"))


def _why_empty(play: Play, role: Role, owner: str, amount: int = 1) -> str:
    return "" if _size(play, role, owner) else "That deck is empty."


def _why_busy(play: Play) -> str:
    looking = play.position.stack[-1]["do"] == "look"
    return "Some cards are being looked at already." if looking else ""


def _why_not_looked_into(play: Play, role: Role, owner: str, amount: int = 1) -> str:
    return _why_busy(play) or _why_empty(play, role, owner)


def _why_nothing_under(play: Play, role: Role, card: str) -> str:
    return _why_busy(play) if play.pieces[card].under else f"Nothing lies under {play.name(card)}."


def _open_look(play: Play, role: Role, **where: object) -> None:
    play.call("look", player=role, **{"for": stops.unread_cards(play, role)[0]}, **where)


def _look(play: Play, role: Role, owner: str, amount: int) -> None:
    _open_look(play, role, into=owner, seen=play.pile(owner, "deck")[:amount])


def _look_under(play: Play, role: Role, card: str) -> None:
    _open_look(play, role, under=card, seen=list(play.pieces[card].under))


def _search(play: Play, role: Role, owner: str) -> None:
    """The shuffle comes first, so that a card that is found can be left on top."""
    _shuffle(play, role, owner)
    _open_look(play, role, into=owner, whole=True)


def _shuffle(play: Play, role: Role, owner: str) -> None:
    zones.shuffle(play, play.pile(owner, "deck"))
    for frame in play.position.stack:
        if frame["do"] == "look" and frame.get("into") == owner:
            frame.pop("seen", None)


# fmt: off
OF_CARDS = (
    Edit("move", "CARD PLACE", "Move", "Move it {1}", "moves {0} {1}",
         _why_not_moved, _move, veiled=_stays_unseen),
    Edit("put", "CARD PLAYER", "Move", "Put it in play with {1}", "puts {0} in play with {1}",
         _why_not_put, _put),
    Edit("reveal", "CARD PLAYER", "Move", "{1} reveals it", "has {1} reveal {0}",
         _why_not_revealed, _reveal),
    Edit("look-under", "TARGET", "Move", "Look at the cards under it",
         "looks at the cards under {0}", _why_nothing_under, _look_under),
    Edit("attach", "CARD TARGET", "Attach to", "{1}", "attaches {0} to {1}",
         _why_not_attached, _attach),
    Edit("tuck", "CARD TARGET", "Put face down under", "{1}", "puts {0} face down under {1}",
         _why_not_tucked, _tuck, veiled=lambda play, role, card, host: is_unseen(play, card)),
)

OF_DECKS = (
    Edit("look", "DECK N", "{0}", "Look at the top cards", "looks at the top {1} of {0}",
         _why_not_looked_into, _look, _size),
    Edit("search", "DECK", "{0}", "Search and shuffle", "searches and shuffles {0}",
         _why_not_looked_into, _search),
    Edit("discard-top", "DECK N", "{0}", "Discard the top cards", "discards the top {1} of {0}",
         _why_empty, effect(on("mill"), "")[1], _size),
    Edit("shuffle", "DECK", "{0}", "Shuffle", "shuffles {0}", _why_empty, _shuffle),
)
# fmt: on

LOOKS = ("look", "look-under", "search")
"""The verbs that show hidden cards to their player."""
