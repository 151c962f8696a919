"""The bots and learners know a mission's tactics, kinds and ranges from its data alone."""

from itertools import islice
from random import Random

import pytest

from quietus_core.assassins import model, rl
from quietus_core.assassins.board.schema import ASSASSINS
from quietus_core.assassins.bots.planner.threats import hunt_from
from tests.core.assassins.bots.games import choice, ending, play
from tests.core.assassins.bots.test_positions import round_of
from tests.core.assassins.missions.random_content import random_mission
from tests.core.assassins.rules.pictures import position

every = pytest.mark.parametrize("bot", ["greedy", "quick", "planner"])


def with_tactic(picture, *steps, temple="#"):
    tactic = {"title": "Trick", "text": "Ours.", "steps": list(steps)}
    mission = {"tactics": {"trick": tactic}, "figures": {"culexus": {"primaris": "trick"}}}
    return position(picture, temple, mission=mission)


@every
def test_a_missions_own_tactic_is_used_against_a_crowd(bot):
    game = with_tactic("m>! m>! X> m<! m<!", {"do": "kill", "who": "renegades", "within": 2})
    assert "culexus primaris" in round_of(bot, game)


def test_the_planner_tries_a_tactic_of_several_steps_on_the_rules():
    steps = {"do": "calm", "who": "renegades"}, {"do": "disguise", "who": "self"}
    assert "culexus primaris" in round_of("planner", with_tactic("m>! m>! X> m<! m<!", *steps))


@pytest.mark.slow
@every
def test_missions_made_at_random_are_played_to_the_end(bot):
    for seed in range(2):
        assert ending([(bot, ASSASSINS)], seed, mission=random_mission(Random(seed))).ending


@every
def test_a_tactic_that_only_does_harm_is_left_alone(bot):
    game = with_tactic("X> V> . . . . . . . g>", {"do": "kill", "who": "assassins", "within": 2})
    assert "culexus primaris" not in round_of(bot, game)


@every
@pytest.mark.parametrize(("reach", "shoots"), [(12, True), (3, False)])
def test_a_gun_has_its_missions_range(bot, reach, shoots):
    figures = {"vindicare": {"shoot": {"range": reach}, "omegon_uses": 0}}
    game = position("#", "V> . . . . . . . . . D>", mission={"figures": figures})
    assert (choice(bot, game.state).command == "shoot drask") == shoots


def test_a_hunter_is_feared_as_far_as_it_can_shoot():
    state = position("g>! . . . . . . . . . X<").state
    hunter, me = state.renegades["r1"], state.assassins["culexus"]
    threats = (hunt_from(state.fortress, hunter.at, hunter.facing, gun) for gun in (0, 6, 10))
    assert [each[me.at].shoot for each in threats] == [0, 0.5, 1]


def test_a_learner_sees_a_missions_own_kinds_as_those_that_they_are_like():
    for state, move, _ in islice(play([("quick", ASSASSINS)], 1, mission="kennels"), 0, None, 8):
        planes = rl.observation_for(model.view(state), move.role)["observation"]
        kinds = [*ASSASSINS, "autogun", "autopistol", "marine", "drask"]
        figures = planes[..., [rl.PLANES.index(kind) for kind in kinds]].sum(axis=2)
        assert ((figures == 1) == (planes[..., rl.PLANES.index("health")] > 0)).all()
