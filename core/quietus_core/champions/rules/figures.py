"""A card's figures, keywords, traits and statuses, with all that modifies them."""

from collections.abc import Container, Sequence
from typing import Any

from quietus_core.champions.abilities import amounts, targets
from quietus_core.champions.cards.face import Node
from quietus_core.champions.rules.happenings import respond, trigger
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import Frame, Grant, Grants
from quietus_core.champions.text.rewriting import heads

_LIMITS = {"ally_limit": 3}
_THIS = ["this"]
_BASE, _LOSES = "base ", "loses "


def printed(play: Play, card: str, key: str) -> int:
    face = play.face(card)
    return face.numbers.get(key, 0) * (len(play.content.roles) if key in face.scaled else 1)


def value(play: Play, card: str, key: str, **known: Any) -> int:
    """A figure or a keyword's number as it stands. `known` is for conditions, such as `harmer`."""
    face, grants = play.face(card), grants_in(play) if play.grants is None else play.grants
    total = face.numbers.get(key) or _LIMITS.get(key, 0)
    if key in face.scaled:
        total = printed(play, card, key)
    if altered := key in grants:
        if bases := grants.get(_BASE + key):
            total = max(_granted(play, card, bases, known), default=total)
        total += sum(_granted(play, card, grants[key], known))
    if face.grants and card not in play.pieces:
        total += _own(play, card, key, known)
    lost = altered and total and grants.get(_LOSES + key)
    return 0 if total <= 0 or (lost and any(_granted(play, card, lost, known))) else total


def _own(play: Play, card: str, key: str, known: Frame) -> int:
    """What a card that is not in play grants itself, such as a lower cost."""
    own = [
        amount for target, each, amount in play.face(card).grants if (target, each) == (_THIS, key)
    ]
    scope = {"source": card, "you": play.controller(card), "grantee": card, **known} if own else {}
    return sum(amounts.of(play, scope, amount) for amount in own)


def is_barred(play: Play, card: str, act: str, against: str = "") -> bool:
    """Whether some card says that this one "cannot" do something, or do it to another."""
    key = f"cannot {act}"
    return key in grants_in(play) and value(play, card, key, against=against) > 0


def granted_keys(play: Play) -> list[str]:
    return sorted([key for key, grants in grants_in(play).items() if grants])


def varying(play: Play) -> Container[str]:
    """The cards in play whose figures may change even while their faces and the grants do not."""
    found: set[str] = set()
    for grants in grants_in(play).values():
        for grant in grants:
            if grant.target[0] in targets.OF_A_GROUP:
                found.update(play.in_play(*targets.types_of(*grant.target[1][1])))
            elif grant.bearers is None and grant.target[0] != "named":
                return play.pieces
            elif not isinstance(grant.amount, int):
                found.update(play.pieces if grant.bearers is None else grant.bearers)
    return found


def has_trait(play: Play, card: str, mark: str) -> bool:
    piece = play.known(card)
    if mark in play.face(card).marks or (piece and mark in piece.marks):
        return True
    return value(play, card, f"trait {mark}") > 0


def remaining(play: Play, card: str) -> int:
    piece = play.known(card)
    return max(value(play, card, "health") - (piece.damage if piece else 0), 0)


def icons(play: Play, icon: str) -> int:
    return sum(value(play, card, icon) for card in showing(play, icon))


def showing(play: Play, icon: str) -> list[str]:
    """The cards in play that have an icon or a keyword, printed or gained."""
    grants, codes = grants_in(play).get(icon, ()), play.content.with_number.get(icon, ())
    given: set[str] = set()
    for grant in grants:
        given.update(play.pieces if grant.bearers is None else grant.bearers)
    cards = [card for card, piece in play.pieces.items() if piece.face in codes or card in given]
    if grants:
        return [card for card in cards if value(play, card, icon)]
    return [card for card in cards if icon in play.face(card).numbers]


def is_permanent(play: Play, card: str, source: str) -> bool:
    """Whether a card is proof against a source. Two cards that have no set do not share one."""
    own = play.face(card).set
    of_its_set = source == card or bool(source and own and play.face(source).set == own)
    return not of_its_set and value(play, card, "permanent") > 0


def blank_out(play: Play) -> None:
    """Note whose text boxes are blank, judging by every card's text as it is printed."""
    position, before = play.position, play.position.blanked
    position.blanked, play.grants = [], None
    found = [
        card
        for card, piece in play.pieces.items()
        for grant in grants_in(play).get("blank", ())
        if piece.face in play.content.blanks
        and any(_granted(play, card, [grant], {}))
        and not is_permanent(play, card, grant.scope["source"])
    ]
    position.blanked, play.grants = list(dict.fromkeys(found)), None
    position.unsettled |= position.blanked != before


def has_status(play: Play, card: str, status: str) -> bool:
    """Whether a status is in effect, which on a steady character takes two."""
    held = play.pieces[card].status.count(status) if card in play.pieces else 0
    return held > 0 and held >= _room(play, card, status)


def can_gain(play: Play, card: str, status: str) -> bool:
    if _is_proof(play, card, status):
        return False
    return play.pieces[card].status.count(status) < _room(play, card, status)


def spend_status(play: Play, card: str, status: str) -> bool:
    """Remove a status that is in effect, and say whether there was one."""
    if not has_status(play, card, status):
        return False
    piece = play.pieces[card]
    piece.status = [each for each in piece.status if each != status]
    tell_status_lost(play, card, status)
    return True


def tell_status_lost(play: Play, card: str, status: str) -> None:
    play.tell("status_lost", "{card} is no longer {status}.", card=card, status=status)
    respond(play, [trigger("status_lost", card, **{status: True})])


def _is_proof(play: Play, card: str, status: str) -> bool:
    stalwart = status != "tough" and value(play, card, "stalwart")
    return bool(stalwart) or is_barred(play, card, f"be {status}")


def shed_statuses(play: Play, card: str) -> None:
    """Drop what a character can no longer hold, having gained stalwart or lost steady."""
    piece = play.pieces[card]
    for status in ("stunned", "confused"):
        room = 0 if _is_proof(play, card, status) else _room(play, card, status)
        while piece.status.count(status) > room:
            piece.lose(status)
            if status not in piece.status:
                play.tell("status_lost", "{card} is no longer {status}.", card=card, status=status)


def _room(play: Play, card: str, status: str) -> int:
    return 2 if status != "tough" and value(play, card, "steady") else 1


def _granted(play: Play, card: str, grants: Sequence[Grant], known: Frame) -> list[int]:
    found = []
    for grant in grants:
        if grant.bearers is not None and card not in grant.bearers:
            continue
        # A grant may depend on the very figure that it grants, and then does not count itself.
        if (mark := (id(grant), card)) in play.weighing:
            continue
        play.weighing.add(mark)
        scope, amount = grant.scope, grant.amount
        if grant.bearers or targets.fits(play, scope, grant.target, card):
            if not isinstance(amount, int):
                amount = amounts.of(play, {**scope, **known, "grantee": card}, amount)
            found.append(amount)
        play.weighing.discard(mark)
    return found


def grants_in(play: Play) -> Grants:
    """They are found once for as long as the cards in play stay the same, and never changed."""
    if play.grants is not None:
        return play.grants
    found: dict[str, list[Grant]] = {}

    def add(scope: Frame, target: Node, key: str, amount: Any) -> None:
        grant = Grant(scope, target, amount, targets.settled(play, scope, target))
        found.setdefault(key, []).append(grant)
        if key.startswith((_BASE, _LOSES)):
            found.setdefault(key.partition(" ")[2], [])

    for card in play.pieces:
        for target, key, amount in play.face(card).grants:
            # What a card of nobody's forbids "you", it forbids every player.
            holder = play.holder(card)
            bans_all = not holder and key.startswith("cannot") and "you" in heads(target)
            for role in play.content.roles if bans_all else [holder]:
                add({"source": card, "you": role}, target, key, amount)
    for each in play.position.lasting:
        add(each["scope"], each["target"], each["key"], each["amount"])
    play.grants = found
    return found


def expire(play: Play, until: str) -> None:
    lasting = play.position.lasting
    if lasting and any(each["until"] == until for each in lasting):
        play.position.lasting = [each for each in lasting if each["until"] != until]
        play.changed()
