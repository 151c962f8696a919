"""Which cards of a hand to play, which to pay with, and which to throw away."""

from collections.abc import Collection
from itertools import combinations
from typing import NamedTuple

from quietus_core.champions.bots.judge import Judge
from quietus_core.champions.rules import commands, payment
from quietus_core.champions.rules.play import Play
from quietus_core.game import Choice, Role

_MOST_BUYS = 8
_MOST_SOURCES = 10


class Step(NamedTuple):
    """A choice, its `gain` with the payment left out of account, and the position `after` it."""

    choice: Choice
    gain: float
    after: Play

    @property
    def card(self) -> str:
        return str(self.choice.data["card"])

    @property
    def price(self) -> int:
        return len(self.choice.data.get("price", ()))


def affordable(steps: list[Step]) -> list[Step]:
    """The set of steps, one for each card, that gains the most and can be paid for."""
    best: dict[str, Step] = {}
    for step in sorted(steps, key=lambda each: -each.gain):
        best.setdefault(step.card, step)
    spent = [s for s in best.values() if s.price or s.choice.data["kind"] == "play"]
    free = [s for s in best.values() if not s.price and s.choice.data["kind"] != "play"]
    gives: dict[str, int] = {}
    for step in spent:
        for source, resources in step.choice.data.get("gives", {}).items():
            gives[source] = min(gives.get(source, len(resources)), len(resources))
    purse = sum(gives.values())
    sets = (
        chosen
        for count in range(1, 5)
        for chosen in combinations(spent[:_MOST_BUYS], count)
        if count == 1 or sum(s.price + gives.get(s.card, 0) for s in chosen) <= purse
    )
    return [*free, *max(sets, key=lambda each: sum(s.gain for s in each), default=())]


def paid(play: Play, role: Role, judge: Judge, choice: Choice, kept: Collection[str] = ()) -> str:
    """The choice's command with the payment that is missed least, sparing `kept` if it can."""
    if not choice.vary or "price" not in choice.data:
        return choice.command
    price, gives, hand = choice.data["price"], choice.data["gives"], play.pile(role, "hand")
    loss = {
        card: judge.in_hand(play.face(card)) + 5 * (card in kept) if card in hand else 0.4
        for card in gives
        if card in hand or (card in play.pieces and not play.pieces[card].exhausted)
    }
    sources = sorted(loss, key=loss.__getitem__)[:_MOST_SOURCES]
    best = suggested = tuple(choice.data["pay"])
    least = sum(loss.get(card, 99) for card in suggested) - 0.15
    for count in range(1, len(price) + 1):
        for cards in combinations(sources, count):
            cost = sum(loss[card] for card in cards)
            if cost < least and not payment.shortfall([r for c in cards for r in gives[c]], price):
                best, least = cards, cost
    return " ".join([choice.vary.stem, *best])


def unwanted(play: Play, role: Role, judge: Judge, verb: str) -> list[str]:
    """The cards to give up in a `mulligan` or a `discard`: those worse than a fresh one."""
    hand = sorted(play.pile(role, "hand"), key=lambda card: judge.promise(play.face(card)))
    own = [card for card, owner in play.content.owners.items() if owner == role]
    promises = sorted(judge.promise(play.face(card)) for card in own)
    usual = promises[len(promises) // 2] if promises else 0
    poor = sum(judge.promise(play.face(card)) < usual - 0.3 for card in hand)
    return hand[: max(poor, commands.least_to_discard(play, role) if verb == "discard" else 0)]
