from copy import copy
from datetime import date
from itertools import islice
from random import Random

import pytest

from quietus_core.bots import turn_of
from quietus_core.dice import SeededDice
from quietus_core.thebes import GAME
from tests.core.thebes.positions import Table, random_game


def choose(state, role, bot="planner", seed=0):
    return GAME.info.bots[bot]().choose(turn_of(GAME, state, [role], Random(seed)))


def wins(rival, games):
    options, won = GAME.prepare({"houses": 2}, date(2030, 1, 1)).options, 0
    for seed in range(games):
        bots = {"p1": GAME.info.bots["planner"](), "p2": GAME.info.bots[rival]()}
        dice, random = SeededDice(str(seed)), Random(seed)
        state, _ = GAME.start(options, dice)
        while waiting := GAME.waiting(state):
            move = bots[waiting[0]].choose(turn_of(GAME, state, waiting, random))
            assert move.reason
            state, _ = GAME.apply(state, move.role, move.command, dice)
        won += GAME.outcome(state).result == "p1"
    return won


@pytest.mark.slow
def test_the_planner_beats_random_play():
    assert wins("random", 2) == 2


@pytest.mark.slow
def test_the_planner_mostly_beats_the_greedy_bot():
    assert wins("greedy", 20) >= 13


def test_the_planner_gathers_with_both_steps_to_fulfil_a_contract_in_its_last_turn():
    table = Table(round=10, prosperity="fair", p1={"hand": ["green10"], "purse": {"grape": 1}})
    while table.asked == "p1":
        table.play(choose(table.state, "p1").command)
    assert table.house()["fulfilled"] == ["green10"]


def test_the_planner_guards_a_gate_that_is_about_to_be_attacked():
    table = Table(round=3, p1={"hoplites": ["5"]})
    while table.asked == "p1":
        table.play(choose(table.state, "p1").command)
    assert table.view["gates"]["1"]["defence"]["p1"]["chance"] > 0.6


def test_a_hint_is_the_same_whatever_is_hidden():
    for state, role, *_ in islice(random_game(1, houses=3), 0, None, 12):
        assert choose(state, role, seed=1) == choose(state, role, seed=2)


def test_the_planner_thinks_again_when_its_plan_was_not_followed():
    table, bot = Table(), GAME.info.bots["planner"]()
    bot.choose(turn_of(GAME, table.state, ["p1"], Random(0)))
    table.play("place citizen1 bottom1")
    assert bot.choose(turn_of(GAME, table.state, ["p1"], Random(0))) == choose(table.state, "p1")


def test_the_planner_thinks_again_when_a_tile_was_built_elsewhere():
    table, bot = Table(round=2).play("place citizen1 middle1"), GAME.info.bots["planner"]()
    planned = bot.choose(turn_of(GAME, table.state, ["p1"], Random(0))).command.split()
    choices = table.choices
    alike = [
        command
        for command, choice in choices.items()
        if command.split()[:2] == planned[:2]
        and choice.get("gain") == choices[" ".join(planned)].get("gain")
        and command.split()[2] != planned[2]
    ]
    assert alike
    for command in alike:
        state, _ = GAME.apply(table.state, "p1", command, table.dice)
        assert copy(bot).choose(turn_of(GAME, state, ["p1"], Random(0))) == choose(state, "p1")
