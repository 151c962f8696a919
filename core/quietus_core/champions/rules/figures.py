"""A card's figures, keywords, traits and statuses, with all that modifies them."""

from typing import Any

from quietus_core.champions.abilities import amounts, targets
from quietus_core.champions.rules.play import Grant, Play
from quietus_core.champions.rules.state import Frame

_LIMITS = {"ally_limit": 3}


def printed(play: Play, card: str, key: str) -> int:
    face = play.face(card)
    number = face.numbers.get(key, 0)
    return number * len(play.content.roles) if number and key in face.scaled else number


def value(play: Play, card: str, key: str, **known: Any) -> int:
    """A figure or a keyword's number as it stands. `known` is for conditions, such as `harmer`."""
    grants = _grants(play)
    total = printed(play, card, key) or _LIMITS.get(key, 0)
    if f"base {key}" in grants:
        total = max(_granted(play, card, grants[f"base {key}"], known), default=total)
    if key in grants:
        total += sum(_granted(play, card, grants[key], known))
    return max(total, 0)


def granted_keys(play: Play) -> list[str]:
    return sorted(_grants(play))


def has_trait(play: Play, card: str, mark: str) -> bool:
    piece = play.known(card)
    if mark in play.face(card).marks or (piece and mark in piece.marks):
        return True
    return value(play, card, f"trait {mark}") > 0


def remaining(play: Play, card: str) -> int:
    piece = play.known(card)
    return max(value(play, card, "health") - (piece.damage if piece else 0), 0)


def icons(play: Play, icon: str) -> int:
    return sum(play.face(card).numbers.get(icon, 0) for card in play.pieces)


def is_permanent(play: Play, card: str, source: str) -> bool:
    """Whether a card is proof against a source. Two cards that have no set do not share one."""
    own = play.face(card).set
    of_its_set = source == card or bool(source and own and play.face(source).set == own)
    return not of_its_set and value(play, card, "permanent") > 0


def has_status(play: Play, card: str, status: str) -> bool:
    """Whether a status is in effect, which on a steady character takes two."""
    held = play.pieces[card].status.count(status) if card in play.pieces else 0
    return held > 0 and held >= _room(play, card, status)


def can_gain(play: Play, card: str, status: str) -> bool:
    if status != "tough" and value(play, card, "stalwart"):
        return False
    return play.pieces[card].status.count(status) < _room(play, card, status)


def spend_status(play: Play, card: str, status: str) -> bool:
    """Remove a status that is in effect, and say whether there was one."""
    if not has_status(play, card, status):
        return False
    piece = play.pieces[card]
    piece.status = [each for each in piece.status if each != status]
    play.tell("status_lost", "{card} is no longer {status}.", card=card, status=status)
    return True


def shed_statuses(play: Play, card: str) -> None:
    """Drop what a character can no longer hold, having gained stalwart or lost steady."""
    piece = play.pieces[card]
    for status in ("stunned", "confused"):
        room = 0 if value(play, card, "stalwart") else _room(play, card, status)
        while piece.status.count(status) > room:
            piece.status.remove(status)
            if status not in piece.status:
                play.tell("status_lost", "{card} is no longer {status}.", card=card, status=status)


def _room(play: Play, card: str, status: str) -> int:
    return 2 if status != "tough" and value(play, card, "steady") else 1


def _granted(play: Play, card: str, grants: list[Grant], known: Frame) -> list[int]:
    found = []
    for grant in grants:
        # A grant may depend on the very figure that it grants, and then does not count itself.
        if (mark := (id(grant), card)) in play.weighing:
            continue
        play.weighing.add(mark)
        scope, target, amount = grant
        if targets.fits(play, scope, target, card):
            found.append(amounts.of(play, scope | known if known else scope, amount))
        play.weighing.discard(mark)
    return found


def _grants(play: Play) -> dict[str, list[Grant]]:
    if play.grants is None:
        play.grants = {}
        for card, piece in play.pieces.items():
            for target, key, amount in play.face(card).grants:
                scope = {"source": card, "you": piece.player}
                play.grants.setdefault(key, []).append((scope, target, amount))
        for each in play.position.lasting:
            grant = each["scope"], each["target"], each["amount"]
            play.grants.setdefault(each["key"], []).append(grant)
    return play.grants


def expire(play: Play, until: str) -> None:
    lasting = play.position.lasting
    if any(each["until"] == until for each in lasting):
        play.position.lasting = [each for each in lasting if each["until"] != until]
        play.changed()
