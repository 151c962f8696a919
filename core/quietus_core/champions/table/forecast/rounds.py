"""The ways in which the rest of a round can end, added up from a rehearsal's notes."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from quietus_core.champions.rules import figures
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import ENCOUNTER
from quietus_core.champions.table.forecast.rehearsal import REVEAL, Notes, Rehearsal
from quietus_core.game import Role

Drawn = tuple[int, Notes]
"""A card's boost icons, if it is drawn as a boost, and its harm, from last to first."""
Draw = Callable[[str, Role, bool], Drawn]
"""From the code of a deal's next card, if it has one: a player's boost card, or one to reveal."""

_NO_CARD: Drawn = (0, ())
_DEALS = 96
_MOST_DRAWS = 40
_MOST_COUNTED = 2
"""The most draws in a round for which every order of cards is counted."""
_RARE = 0.003
"""A run of cards less likely than this is followed down one branch only."""


class End(Struct, frozen=True):
    """One way to end. With a `chance` of 0 it only widens the range."""

    chance: float
    damage: dict[Role, int]
    defeated: list[str]
    threat: int
    completed: bool
    lost: bool


class Round:
    def __init__(self, play: Play, unseen: list[str]) -> None:
        self.rehearsal = rehearsal = Rehearsal(play)
        self._health = {role: figures.remaining(play, role) for role in play.order()}
        piles = sorted(unseen), play.pile(ENCOUNTER, "discard")
        copy = {play.face(card).code: card for pile in piles[::-1] for card in pile}
        self._unseen, self._discards = ([play.face(card).code for card in pile] for pile in piles)

        @cache
        def drawn(code: str, role: Role, boost: bool) -> Drawn:
            if not code:
                return _NO_CARD
            card = copy[code]
            icons, notes = (
                rehearsal.boost(card, role) if boost else (0, rehearsal.reveal(card, role))
            )
            return icons, notes[::-1]

        self._drawn = drawn
        self._stage, self._last_first = rehearsal.stage(0), rehearsal.round[::-1]

    def ends(self) -> list[End]:
        draws = sum(boosts + (target == REVEAL) for _, target, _, boosts in self.rehearsal.round)
        return list(self._counted() if draws <= _MOST_COUNTED else self._dealt())

    def _counted(self) -> Iterator[End]:
        """Every run of cards, where cards that would do the same are one branch."""
        at, chance, reshuffled = 0, 1.0, False
        path: list[Drawn] = []
        left: dict[str, float] = dict(Counter(self._unseen))
        paths = [(path, chance, left, reshuffled)]

        def draw(dealt: str, role: Role, boost: bool) -> Drawn:
            nonlocal at, chance, left, reshuffled
            at += 1
            if at <= len(path):
                return path[at - 1]
            if not left and not reshuffled:
                left, reshuffled = dict(Counter(self._discards)), True
            alike: dict[Drawn, list[str]] = {}
            for code in left:
                alike.setdefault(self._drawn(code, role, boost), []).append(code)
            if not alike:
                path.append(_NO_CARD)
                return _NO_CARD
            total, branches = sum(left.values()), []
            for result, codes in alike.items():
                copies = sum(left[code] for code in codes)
                branches.append(([*path, result], copies / total, _less_one(left, codes, copies)))
            if chance < _RARE:
                branches = [max(branches, key=lambda each: each[1])]
            whole = sum(share for _, share, _ in branches)
            paths.extend((p, chance * s / whole, rest, reshuffled) for p, s, rest in branches)
            longer, chance, left, _ = paths.pop()
            path[:] = longer
            return path[-1]

        while paths:
            at, (path, chance, left, reshuffled) = 0, paths.pop()
            yield replace(self._played([], draw), chance=chance)

    def _dealt(self) -> Iterator[End]:
        """Rotations of a few shuffles, so that each card is equally often in each place."""
        random, cards, deals = Random(0), list(self._unseen), list[list[str]]()
        while len(deals) < _DEALS:
            random.shuffle(cards)
            later = random.sample(self._discards, len(self._discards))
            deals += [cards[at:] + cards[:at] + later for at in range(len(cards) or 1)]
        for deal in deals:
            yield self._played(deal, self._drawn, 1 / len(deals))
        first = next(iter(self._health))
        cards.sort(key=lambda code: (self._drawn(code, first, True)[0], code))
        for deal in (cards, cards[::-1]):
            yield self._played(deal + self._discards, self._drawn)

    def _played(self, deal: list[str], draw: Draw, chance: float = 0) -> End:
        out: list[str]
        health, number, stage = self._health, 0, self._stage
        damage, out = dict.fromkeys(health, 0), []
        level, threat, draws, lost = stage.threat, 0, 0, False
        waiting, cards = list(self._last_first), iter(deal)
        while waiting and not lost and draws < _MOST_DRAWS:
            player, target, amount, boosts = waiting.pop()
            if out and (player in out or target in out):
                continue
            if target == REVEAL:
                waiting += draw(next(cards, ""), player, False)[1]
                draws += 1
                continue
            while boosts:
                icons, notes = draw(next(cards, ""), player, True)
                amount, draws, boosts = amount + icons, draws + 1, boosts - 1
                waiting += notes
            if target == "main":
                level, threat = level + amount, threat + amount
                if 0 < stage.limit <= level:
                    number, lost = number + 1, stage.last
                    if not lost:
                        stage = self.rehearsal.stage(number)
                        level = stage.threat
                        waiting += stage.notes[::-1]
            elif target:
                damage[target] += amount
                if damage[target] >= health[target]:
                    out.append(target)
                    lost = len(out) == len(health)
        return End(chance, damage, out, threat, number > 0, lost)


def _less_one(left: dict[str, float], codes: list[str], copies: float) -> dict[str, float]:
    """The copies to be expected of each card, once some one of `codes` has been drawn."""
    rest = dict(left)
    for code in codes:
        if copies > 1.001:
            rest[code] *= 1 - 1 / copies
        else:
            del rest[code]
    return rest
