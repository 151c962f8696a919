"""Both bots finish games in any company, with commands that the rules accept."""

import json
from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from quietus_core.assassins import GAME
from quietus_core.assassins.board.schema import ASSASSINS
from quietus_core.bots import turn_of
from tests.core.assassins.bots.games import choice, ending, opening, play, wins

BOTS = ("greedy", "planner")
SWAPPED = """
base = "tutorial"
[figures]
vindicare = { abilities = ["combat-drugs", "hit-and-run"], primaris = "bio-meltdown" }
callidus = { abilities = [], primaris = "animus-blast", omegon = "frenzon" }
eversor = { abilities = ["deadshot", "acrobat"], primaris = "polymorphine", stamina = 1 }
culexus = { primaris = "turbo-penetrator", omegon = "blind-grenade", resilience = 1 }
autogun = { abilities = ["hypermetabolism", "iron-will"], stamina = 3 }
[events]
reinforcements = 3
warp-terror = 1
"""


def test_the_planner_is_the_default():
    assert GAME.info.default_bot == "planner"


@pytest.mark.parametrize("bot", [*BOTS, "quick"])
@pytest.mark.parametrize(
    "options",
    [
        {"mission": "generated:7", "turns": "together", "chaos_order": "manual"},
        {"mission": "warrens", "difficulty": "nightmare"},
        {"mission": SWAPPED},
    ],
    ids=["generated", "warrens", "swapped abilities"],
)
def test_one_bot_for_each_seat_plays_to_the_end_and_says_why(bot, options):
    for before, move, _ in play([(bot, [role]) for role in ASSASSINS], 1, **options):
        assert move.role in GAME.waiting(before)
        assert move.reason.endswith(".") and len(move.reason) <= 100 and "\n" not in move.reason


@pytest.mark.parametrize("bot", BOTS)
def test_the_tutorial_is_won(bot):
    assert wins(bot, range(2), mission="tutorial") == 2


def test_the_planner_does_the_whole_job_when_the_others_never_move():
    seats = [("planner", ["eversor"]), ("idle", ["vindicare", "callidus", "culexus"])]
    assert ending(seats, 1, mission="tutorial").ending == "drask"


def test_the_planner_plays_beside_others_of_any_skill():
    seats = [("planner", ASSASSINS[:2]), ("greedy", ["eversor"]), ("random", ["culexus"])]
    assert len(ending(seats, 2).rooms) > 6


@pytest.mark.parametrize("bot", BOTS)
def test_a_move_follows_from_the_public_view_and_the_bots_own_dice(bot):
    """Neither the table's dice nor `choices` are at hand, and the view has crossed a wire."""
    veteran = GAME.info.bots[bot]()
    for state, _, _ in islice(play([("greedy", ASSASSINS)], 3), 0, None, 6):
        turn = turn_of(GAME, state, ASSASSINS, Random(0))
        sent = json.dumps(turn.view, sort_keys=True)
        turn = replace(turn, view=json.loads(sent), choices=None)
        assert veteran.choose(turn) == choice(bot, state)
        assert json.dumps(turn.view, sort_keys=True) == sent


def test_a_hint_is_for_the_role_that_asks():
    state, _ = opening(1)
    for role in ASSASSINS:
        turn = replace(turn_of(GAME, state, ASSASSINS, Random(0)), roles=(role,))
        assert GAME.info.bots["planner"]().choose(turn).role == role
