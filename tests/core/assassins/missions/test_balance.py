"""Every mission can be won, and none is much harder or easier than the standard one."""

from datetime import date
from random import Random

import pytest

from quietus_core.assassins import GAME, model
from quietus_core.bots import turn_of
from quietus_core.dice import RandomDice


def greedy_wins(mission, seed):
    return wins("greedy", seed, mission=mission)


def wins(name, seed, **asked):
    options, random = GAME.prepare(asked, date(2030, 1, 1)).options, Random(seed)
    state, _ = GAME.start(options, dice := RandomDice(random))
    bot, roles = GAME.info.bots[name](), list(GAME.roles(options))
    while not (outcome := model.outcome(state)):
        role, command, _ = bot.choose(turn_of(GAME, state, roles, random))
        model.advance(state, role, command, dice)
    return outcome.result == "won"


def test_greedy_wins_some_games_on_nine_generated_maps_in_ten():
    won = [any(greedy_wins(f"generated:{n}", seed) for seed in range(20)) for n in range(10)]
    assert sum(won) >= 9


@pytest.mark.slow
@pytest.mark.parametrize("mission", ["causeway", "warrens", "generated:{}"])
def test_greedy_wins_as_often_as_it_should_on_the_standard_mission(mission):
    won = sum(greedy_wins(mission.format(seed), seed) for seed in range(200))
    assert 0.15 <= won / 200 <= 0.5


@pytest.mark.slow
def test_the_planner_can_win_the_kennels_and_can_lose_them():
    assert any(wins("planner", seed, mission="kennels") for seed in range(8))
    assert not all(
        wins("planner", seed, mission="kennels", difficulty="nightmare") for seed in range(8)
    )
