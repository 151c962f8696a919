"""The ways in which an attack can end, each played once by the rules."""

from collections.abc import Callable, Iterator
from random import Random
from typing import TypeAlias

from quietus_core.champions.abilities.effects.registry import EFFECTS
from quietus_core.champions.rules import activation, commands, figures
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import ENCOUNTER, copied
from quietus_core.champions.table.forecast.rehearsal import play_on, unreactive
from quietus_core.champions.table.forecast.rounds import End
from quietus_core.champions.table.redeal import Slot, hidden_slots
from quietus_core.champions.text.rewriting import heads
from quietus_core.dice import RandomDice

Pick: TypeAlias = tuple[list[str], float]
"""Boost cards that stand for all that would do the same, and the chance of any of those."""

_MOST_COUNTED = 2
"""The most boost cards for which every pick is counted. Any more are taken as they are dealt."""
_MOST_PICKS = 12
"""Beyond this, the likeliest harmful Boost ability stands for the rest that give as many icons."""
_HARMLESS = {"exhaust", "heal", "status", "facedown_minion", "put_into_play"}


def boosts(play: Play, unseen: list[str]) -> list[Pick]:
    """The boost cards that could be waiting."""
    kind_of = {card: (figures.printed(play, card, "boost"), _harm(play, card)) for card in unseen}
    alike: dict[tuple[int, str], list[str]] = {}
    for card in sorted(unseen):
        alike.setdefault(kind_of[card], []).append(card)
    waiting = play.piles.get(activation.boost_pile(play.position.stack[-1]), ())
    picks: list[Pick] = [([], 1.0)]
    for drawn in range(min(len(waiting), _MOST_COUNTED)):
        picks = [
            ([*pick, rest[0]], chance * len(rest) / (len(unseen) - drawn))
            for pick, chance in picks
            for cards in alike.values()
            if (rest := [card for card in cards if card not in pick])
        ]

    def merged(picks: list[Pick], summary: Callable[[tuple[str, ...]], object]) -> list[Pick]:
        found: dict[object, Pick] = {}
        for pick, chance in sorted(picks, key=lambda each: -each[1]):
            harms = tuple(sorted(kind_of[card][1] for card in pick if kind_of[card][1]))
            key = sum(kind_of[card][0] for card in pick), summary(harms)
            example, so_far = found.get(key, (pick, 0.0))
            found[key] = example, so_far + chance
        return list(found.values())

    picks = merged(picks, tuple)
    return merged(picks, bool) if len(picks) > _MOST_PICKS and len(waiting) > 1 else picks


def _harm(play: Play, card: str) -> str:
    """A card's Boost abilities, if they could change what the attack does."""
    face = play.face(card)
    effects = [each.effect for each in face.abilities if each.kind == "boost"]
    used = heads(effects) & {*EFFECTS, "by_hand"}
    harmless = used <= _HARMLESS and not face.numbers.get("quickstrike")
    return "" if harmless or not effects else str(effects)


def _slots(play: Play) -> list[Slot]:
    """This attack's boost cards come first, though other enemies may have some waiting."""
    own = play.piles.get(activation.boost_pile(play.position.stack[-1]))
    return sorted(hidden_slots(play, ENCOUNTER, frozenset()), key=lambda slot: slot[0] is not own)


def ends(before: Play, answer: str, picks: list[Pick]) -> Iterator[End]:
    """After the answer to a call to defend, with nobody else defending or reacting."""
    start, dice = before.position, RandomDice(Random(0))
    assert start.question
    later = [pile[at] for pile, at in _slots(before)]
    content = unreactive(before.content, start, (card for pick, _ in picks for card in pick))
    for pick, chance in picks:
        play = Play(content, copied(start), dice, True, before.grants)
        deal = [*pick, *(card for card in later if card not in pick)]
        for (pile, at), card in zip(_slots(play), deal, strict=True):
            pile[at] = card
        (tally := play.position.tally).clear()
        commands.carry_out(play, start.question.roles[0], answer)
        play_on(play, len(start.stack) - 1)
        yield End(
            chance,
            {role: tally.get(f"taken {role}", 0) for role in before.order()},
            [card for card in before.pieces if card not in play.pieces],
            tally.get("threat main", 0),
            "completed" in tally,
            play.position.ending[:1] == ["lost"],
        )
