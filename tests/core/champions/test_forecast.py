"""The forecast, against the rules themselves playing out every deal."""

from collections import Counter
from datetime import date
from itertools import permutations
from random import Random

import pytest

from quietus_core.champions import GAME, model
from quietus_core.champions.rules import figures
from quietus_core.champions.table import choices
from quietus_core.champions.table.redeal import redeal
from quietus_core.dice import RandomDice
from tests.core.champions.scenes import CARDS, scene, worded

NOBODY = frozenset()
TRICKS = {
    "lunge": worded("treachery", "When Revealed: The villain attacks you.", boost=1),
    "rush": worded("treachery", "Surge. Incite 1."),
    "spite": worded("treachery", "Boost: Place 2 threat on the main scheme.", boost=1),
    "wasp": worded("minion", "Quickstrike.", health=1, attack=2, boost=3),
    "ruin": worded("main_scheme", "When Revealed: Each player takes 1 damage.", threat=2),
    "ogre": CARDS["ogre"]
    | {"text": "Forced Response: After the villain attacks, place 1 threat on the main scheme."},
}


def table(encounter, **changes):
    laid = scene("support", "", cards=TRICKS, **changes)
    laid.file["encounter"] = encounter
    return laid.state()


def played(state, dice):
    """The table once the round is over, with every answer the default."""
    play = model.fork(state, dice)
    while play.position.question and play.position.round == state.position.round:
        role = play.position.question.roles[0]
        model.advance(play, role, choices.default(play, role))
    return play


def every_deal(state):
    for deal in permutations(list(state.position.piles["encounter.deck"])):
        state.position.piles["encounter.deck"] = list(deal)
        yield played(state, RandomDice(Random(0)))


def summary(ends, before):
    def grown(what):
        return [end.position.tally.get(what, 0) - before.get(what, 0) for end in ends]

    def share(those):
        return Counter(map(bool, those))[True] / len(ends)

    roles = ends[0].content.roles
    spans = [[min(n), max(n)] for n in map(grown, [*(f"taken {r}" for r in roles), "threat main"])]
    defeats = [share(role not in end.pieces for end in ends) for role in roles]
    lost = share(end.position.ending[:1] == ["lost"] for end in ends)
    return spans, [*defeats, share(grown("completed")), lost]


def forecast_of(state):
    told = GAME.ask(state, NOBODY, "forecast")
    spans = [*told["damage"].values(), told["threat"]]
    return spans, [*told["defeat"].values(), told["completed"], told["lost"]]


@pytest.mark.parametrize(
    ("encounter", "changes"),
    [
        (["lunge", "gale", "hex", "calm", "calm"], {"damage": 2}),
        (["rush", "spite", "wasp", "gale", "calm"], {"damage": 3, "main": {"threat": 17}}),
        (["lunge", "gale", "hex", "wasp", "calm"], {"damage": 6, "status": ["tough"]}),
        (["hex", "gale", "wasp", "calm"], {"damage": 6, "villain": {"status": ["stunned"]}}),
        (
            ["rush", "spite", "hex", "gale", "calm"],
            {"identity": "squire", "damage": 5, "main": {"threat": 16, "later": ["ruin"]}},
        ),
    ],
)
def test_a_round_alone_is_counted_exactly(encounter, changes):
    state = table(encounter, **changes)
    spans, chances = forecast_of(state)
    true_spans, true_chances = summary(list(every_deal(state)), {})
    assert spans == true_spans
    assert chances == pytest.approx(true_chances, abs=0.001)
    assert 0 < max(chances) < 1


def test_cards_after_the_last_come_from_the_discards():
    state = table(["calm"], damage=3, encounter_discard=["hex", "hex", "calm", "calm"])
    assert forecast_of(state)[0][0] == [3, 7]


def test_two_boost_cards_are_counted_exactly():
    text = "Forced Interrupt: When the villain attacks, give the villain 1 additional boost card."
    laid = scene("environment", text, damage=3, encounter=["gale", "gale"])
    state, _ = GAME.apply(laid.state(), "p1", "end", RandomDice(Random(0)))
    odds = GAME.ask(state, NOBODY, "forecast")["answers"]["pass"]
    assert (odds["damage"], odds["defeat"]) == ({"p1": [3, 7]}, {"p1": round(2 / 10 / 9, 3)})


@pytest.mark.slow
@pytest.mark.parametrize("villain", ["tidewright", "bellfounder", "widow"])
def test_a_team_s_forecast_is_close_to_playing_the_round_out(villain):
    asked = {"villain": villain, "heroes": "diver,magpie"}
    random = Random(villain)
    state, _ = GAME.start(GAME.prepare(asked, date(2026, 1, 1)).options, dice := RandomDice(random))
    for role, command in (("p1", "mulligan"), ("p2", "mulligan"), ("p1", "form")):
        state, _ = GAME.apply(state, role, command, dice)
    play = model.reading(state)
    left = figures.value(play, "villain", "attack") + 2
    state.position.pieces["p1"].damage = figures.remaining(play, "p1") - left
    ends = [played(redeal(state, NOBODY, random), dice) for _ in range(300)]
    true_chances = summary(ends, state.position.tally)[1]
    assert forecast_of(state)[1] == pytest.approx(true_chances, abs=0.12)
    assert 0.15 < true_chances[0] < 0.95
