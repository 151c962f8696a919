"""The question `why`: the rules' own refusal, without a roll."""

from random import Random

import pytest

from quietus_core.assassins import GAME, model
from quietus_core.assassins.board.schema import ASSASSINS
from quietus_core.assassins.rules.commands import COMMANDS
from quietus_core.dice import RandomDice
from quietus_core.game import Refused
from tests.core.assassins.forecast.test_forecast_truth import crowded
from tests.core.assassins.rules.pictures import position

FAR_OFF = "X> . . . . . . . g>"


@pytest.mark.parametrize(
    ("picture", "first", "asked", "why"),
    [
        (
            FAR_OFF,
            [],
            "culexus attack r1",
            "Autogun cultist Arrek is 8 squares away; the range is 6.",
        ),
        (FAR_OFF, [], "culexus move h1", "The way to h1 is 7 steps long, and Culexus can take 6."),
        (FAR_OFF, [], "culexus shoot", "Culexus can see no renegade in range."),
        (FAR_OFF, [], "culexus fight", "No renegade is adjacent to Culexus."),
        (FAR_OFF, [], "culexus heal", "Culexus has no wound to heal."),
        (FAR_OFF, [], "culexus omegon", "Culexus can see no renegade within 6 squares."),
        (
            "X> g>",
            [],
            "culexus shoot",
            "Culexus cannot shoot while Autogun cultist Arrek is adjacent.",
        ),
        ("X> g>", [], "culexus move", "Culexus has no free square in reach."),
        ("X> C>", ["culexus end"], "culexus face", "Culexus has finished for this round."),
        ("X> .", ["culexus primaris"], "culexus omegon", "Culexus has already used a tactic"),
        (FAR_OFF, ["culexus move g1"], "culexus move", "Culexus has already taken the Move action"),
    ],
)
def test_a_refusal_is_a_sentence(picture, first, asked, why):
    answer = position(picture).play(*first).ask(f"why {asked}")
    assert answer["legal"] is False
    assert answer["why"].startswith(why)


def test_a_legal_command_is_answered_with_its_choice():
    game = position("X> g>\n. .")
    assert game.ask("why culexus attack r1")["choice"] == game.choices("culexus")["fight r1"]
    assert game.ask("Why culexus MOVE a2 b2")["choice"]["label"] == "Move to b2"
    assert game.ask("why culexus face e")["choice"]["label"] == "Face east"
    assert game.ask("why culexus fight") == {"legal": True}
    with pytest.raises(Refused, match="why ID COMMAND"):
        game.ask("why culexus")


def test_the_answer_is_that_of_apply_and_a_verb_is_legal_if_it_is_on_offer():
    for state, _ in (each for seed in range(6) for each in crowded(seed)):
        before = GAME.dump(state)
        words = [*list(state.renegades)[:3], "n", "c2", "r99"]
        for role in ASSASSINS:
            verbs = {command.split()[0] for command in model.commands(state, role)}
            for verb in COMMANDS:
                assert GAME.ask(state, frozenset(), f"why {role} {verb}")["legal"] == (
                    verb in verbs
                )
                for command in (f"{verb} {word}" for word in words):
                    answer = GAME.ask(state, frozenset(), f"why {role} {command}")
                    try:
                        GAME.apply(state, role, command, RandomDice(Random(0)))
                        why = None
                    except Refused as refusal:
                        why = refusal.why
                    assert answer.get("why") == why
        assert GAME.dump(state) == before
