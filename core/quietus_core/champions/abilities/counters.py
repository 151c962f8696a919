"""The counters on a card, which are of several kinds. One of no kind counts as any."""

from quietus_core.champions.rules import figures, zones
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import Piece

ANY_KIND = "counters"


def held(piece: Piece, kind: str = ANY_KIND) -> int:
    others = sum(count for other, count in piece.kinds.items() if kind not in (other, ANY_KIND))
    return max(piece.counters - others, 0)


def add(piece: Piece, amount: int, kind: str = ANY_KIND) -> None:
    piece.counters += amount
    if amount and kind != ANY_KIND:
        piece.kinds = {**piece.kinds, kind: piece.kinds.get(kind, 0) + amount}


def place(play: Play, card: str, amount: int, kind: str = ANY_KIND) -> None:
    add(play.pieces[card], amount, kind)
    _tell(play, card, amount)


def remove(play: Play, card: str, amount: int, kind: str = ANY_KIND) -> int:
    """Take off as many as there are, and discard a card whose uses are gone."""
    piece = play.pieces[card]
    removed = min(amount, held(piece, kind))
    piece.counters -= removed
    kinds = dict(piece.kinds)
    if kind in kinds:
        kinds[kind] -= min(removed, kinds[kind])
    for other in kinds:
        surplus = max(sum(kinds.values()) - piece.counters, 0)
        kinds[other] -= min(surplus, kinds[other])
    piece.kinds = {other: count for other, count in kinds.items() if count}
    _tell(play, card, -removed)
    uses = play.face(card).rules.get("counter_kind", ANY_KIND)
    if not held(piece, uses) and figures.value(play, card, "uses"):
        play.tell("discard", "{cards} is used up.", cards=[card])
        zones.retire(play, card)
    return removed


def _tell(play: Play, card: str, change: int) -> None:
    total = play.pieces[card].counters
    play.tell("counters", "Counters on {card}: {total}.", card=card, amount=change, total=total)
