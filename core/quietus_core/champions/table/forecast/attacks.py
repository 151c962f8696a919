"""The ways in which an attack can end, each played once by the rules."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from quietus_core.champions.rules import activation, commands, figures
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import ENCOUNTER, copied
from quietus_core.champions.table.forecast.rehearsal import play_on, unreactive
from quietus_core.champions.table.forecast.rounds import End
from quietus_core.champions.table.redeal import hidden_slots
from quietus_core.dice import RandomDice

_MOST_COUNTED = 2
"""The most boost cards for which every pick is counted. Any more are taken as they are dealt."""


def boosts(play: Play, unseen: list[str]) -> list[tuple[list[str], float]]:
    """The boost cards that could be waiting, one pick for all that do the same, with its chance."""
    alike: dict[tuple[int, str], list[str]] = {}
    for card in sorted(unseen):
        face = play.face(card)
        acts = any(each.kind == "boost" for each in face.abilities)
        alike.setdefault((figures.printed(play, card, "boost"), face.code * acts), []).append(card)
    kind_of = {card: kind for kind, cards in alike.items() for card in cards}
    waiting = play.piles.get(activation.boost_pile(play.position.stack[-1]), ())
    picks: list[tuple[list[str], float]] = [([], 1.0)]
    for drawn in range(min(len(waiting), _MOST_COUNTED)):
        picks = [
            ([*pick, rest[0]], chance * len(rest) / (len(unseen) - drawn))
            for pick, chance in picks
            for cards in alike.values()
            if (rest := [card for card in cards if card not in pick])
        ]
    chances: dict[object, float] = Counter()
    examples = {}
    for pick, chance in picks:
        icons = sum(kind_of[card][0] for card in pick)
        key = icons, *sorted(filter(None, (kind_of[card][1] for card in pick)))
        examples[key] = pick
        chances[key] += chance
    return [(pick, chances[key]) for key, pick in examples.items()]


def ends(before: Play, answer: str, picks: list[tuple[list[str], float]]) -> Iterator[End]:
    """After the answer to a call to defend, with nobody else defending or reacting."""
    start, dice = before.position, RandomDice(Random(0))
    assert start.question
    slots = hidden_slots(before, ENCOUNTER, frozenset())
    later = [pile[at] for pile, at in slots]
    content = unreactive(before.content, start, (card for pick, _ in picks for card in pick))
    for pick, chance in picks:
        play = Play(content, copied(start), dice, quiet=True)
        deal = [*pick, *(card for card in later if card not in pick)]
        for (pile, at), card in zip(hidden_slots(play, ENCOUNTER, frozenset()), deal, strict=True):
            pile[at] = card
        play.position.tally = tally = {}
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
