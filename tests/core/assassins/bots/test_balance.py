"""The standard mission is neither a walkover nor hopeless, and skill tells."""

import pytest

from tests.core.assassins.bots.games import wins

pytestmark = pytest.mark.slow


def test_greedy_wins_between_15_and_50_games_in_a_hundred():
    assert 30 <= wins("greedy", range(200)) <= 100


def test_the_bot_for_playouts_wins_more_often_than_not():
    assert wins("quick", range(30)) > 15


def test_random_play_loses():
    assert wins("random", range(20)) == 0


def test_the_planner_wins_at_least_three_games_in_four():
    assert wins("planner", range(20)) >= 15
