"""Bots obey standing orders in real games, and say what they mean to do."""

from random import Random

import pytest

from quietus_core.assassins import GAME
from quietus_core.assassins.board.schema import ASSASSINS
from quietus_core.assassins.board.space import squares_in
from quietus_core.assassins.orders import ORDERS
from quietus_core.bots import turn_of
from quietus_core.dice import SeededDice
from quietus_core.game import Intent, Refused
from tests.core.assassins.bots.games import opening
from tests.core.assassins.bots.test_positions import in_temple, teleportarium
from tests.core.assassins.rules.pictures import position

both = pytest.mark.parametrize("bot", ["greedy", "planner"])
every = pytest.mark.parametrize("bot", ["random", "greedy", "quick", "planner"])


def ordered(bot, state, dice, orders, rounds=99):
    """The position after each command. Those without an order stand idle."""
    last, chance = state.round + rounds, Random(0)
    while (waiting := GAME.waiting(state)) and state.round < last:
        move = next(((role, "end") for role in waiting if role not in orders), None)
        if not move:
            turn = turn_of(GAME, state, list(orders), chance, orders=orders)
            move = GAME.info.bots[bot]().choose(turn)
        state, _ = GAME.apply(state, move[0], move[1], dice)
        yield state


def after_rounds(bot, game, orders, rounds=1):
    *_, game.state = ordered(bot, game.state, SeededDice("orders"), orders, rounds)
    return game.state


def square_of(state, role):
    return state.fortress.space.names[state.assassins[role].at]


def steps_between(state, one, other):
    space = state.fortress.space
    return space.field(1 << one.at, space.floor).distance(other.at)


def square_at(state, role, steps, among):
    field = state.fortress.space.field(1 << state.assassins[role].at, state.fortress.space.floor)
    square = next(each for each in squares_in(among) if field.distance(each) == steps)
    return state.fortress.space.names[square]


@every
@pytest.mark.parametrize("where", ["revealed", "dark"])
def test_a_bot_told_to_go_somewhere_gets_there_and_stays(bot, where):
    state, dice = opening(1)
    goal = square_at(state, "culexus", 24, getattr(state, where))
    game = ordered(bot, state, dice, {"culexus": f"go {goal}"}, rounds=6)
    squares = [square_of(each, "culexus") for each in game if "culexus" in each.assassins]
    assert set(squares[squares.index(goal) :]) == {goal}


@both
def test_hunters_ahead_and_behind_do_not_keep_it_from_its_square(bot):
    game = position("g>! . E> . g<! . . . . . . . . . . . . . . .")
    assert square_of(after_rounds(bot, game, {"eversor": "go t1"}, 4), "eversor") == "t1"


@both
def test_a_renegade_on_the_square_is_killed_and_a_teammate_is_waited_for(bot):
    game = position("E> . . g> . . X>")
    told = ORDERS.intent(game.state, "eversor", "go d1", bot)
    assert not told.obeys and f"{game.state.renegades['r1'].name} is there" in told.text
    assert square_of(after_rounds(bot, game, {"eversor": "go d1"}, 3), "eversor") == "d1"
    state = after_rounds(bot, game, {"eversor": "go g1"})
    assert square_of(state, "eversor") == "f1"
    assert ORDERS.intent(state, "eversor", "go g1", bot) == Intent(
        "Cannot stand on g1: Culexus is there. Waiting beside it.", obeys=False
    )


@both
def test_the_teleporter_is_not_taken_by_accident(bot):
    game = teleportarium({3: "X<", 4: "V<"}).play("vindicare move c2", "vindicare end")
    after_rounds(bot, game, {"culexus": "follow vindicare"})
    assert in_temple(game) == []


@every
def test_holders_never_move_but_fight_and_the_game_still_ends(bot):
    state, dice = opening(2)
    posts = {role: each.at for role, each in state.assassins.items()}
    for last in ordered(bot, state, dice, dict.fromkeys(ASSASSINS, "hold")):
        assert all(each.at == posts[role] for role, each in last.assassins.items())
    assert GAME.outcome(last).data["stats"]["kills"] > 0


@both
def test_a_follower_keeps_up_with_its_leader(bot):
    state, dice = opening(3)
    goal = square_at(state, "culexus", 20, state.revealed)
    orders = {"vindicare": "follow culexus", "culexus": f"go {goal}"}
    *_, last = ordered(bot, state, dice, orders, rounds=5)
    assert square_of(last, "culexus") == goal
    assert steps_between(last, last.assassins["vindicare"], last.assassins["culexus"]) <= 2


@both
def test_a_follower_teleports_with_its_leader(bot):
    game = teleportarium({3: "X<", 4: "V<"}).play("culexus move b2", "culexus end")
    after_rounds(bot, game, {"vindicare": "follow culexus"})
    assert in_temple(game) == ["vindicare", "culexus"]


@every
def test_the_target_of_an_order_is_hunted_down(bot):
    state, dice = opening(4)
    me = state.assassins["eversor"]
    guards = [each for each in state.renegades.values() if not state.in_temple(each)]
    target = max(guards, key=lambda each: steps_between(state, me, each)).id
    order = f"attack {target}"
    game = ordered(bot, state, dice, {"eversor": order}, rounds=8)
    last = next(each for each in game if target not in each.renegades)
    assert last.assassins["eversor"].stats.kills
    told = ORDERS.intent(last, "eversor", order, bot)
    assert not told.obeys and told.text.startswith("Its target is dead or gone. ")


@pytest.mark.slow
@both
def test_a_quiet_bot_alerts_fewer_than_a_free_one(bot):
    def alerts(order):
        games = (ordered(bot, *opening(n), dict.fromkeys(ASSASSINS, order), 2) for n in range(4))
        return sum(list(game)[-1].alerts for game in games)

    assert alerts("quiet") < alerts("free")


@pytest.mark.slow
@every
def test_a_game_ends_under_any_orders_and_every_position_has_a_line(bot):
    state, dice = opening(5, turns="together", chaos_order="manual")
    orders = {
        "vindicare": "follow callidus",
        "callidus": "follow vindicare",
        "eversor": "attack drask",
        "culexus": "quiet",
    }
    for last in ordered(bot, state, dice, orders):
        for role, order in orders.items():
            line = ORDERS.intent(last, role, order, bot, ASSASSINS, orders).text
            assert line.endswith(".") and len(line) < 160
    assert last.ending


@pytest.mark.parametrize(
    ("order", "stored", "words"),
    [
        (" GO  to C1 ", "go c1", "go to c1"),
        ("go a1 temple", "go a1 temple", "go to a1 in the Temple"),
        ("Follow Culexus", "follow culexus", "follow Culexus"),
        ("hold", "hold", "hold its square"),
    ],
)
def test_an_order_is_stored_in_one_form(order, stored, words):
    state = position("E> X> . # g>", ". D>").state
    assert ORDERS.check(state, "eversor", order) == (stored, words)
    assert ORDERS.check(state, "eversor", stored) == (stored, words)


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("", "not an order"),
        ("dance", "not an order"),
        ("go", "one more word"),
        ("go 4c", "not a square"),
        ("go d1", "not a floor square"),
        ("go zz999", "not a floor square"),
        ("go e1", "no way"),
        ("hold on", "nothing after it"),
        ("follow eversor", "another assassin"),
        ("follow r1", "not an assassin"),
        ("attack culexus", "your side"),
        ("attack r9", "no renegade"),
        ("attack r1", "no way"),
    ],
)
def test_nonsense_is_refused_with_a_reason(order, why):
    with pytest.raises(Refused, match=why):
        ORDERS.check(position("E> X> . # g>").state, "eversor", order)


@both
def test_a_bot_says_why_it_cannot_obey_and_what_it_does_instead(bot):
    game = teleportarium({3: "X<", 20: "V<"}).play("culexus move b2", "culexus end")
    after_rounds(bot, game, {"vindicare": "hold"})

    def line(role, order):
        told = ORDERS.intent(game.state, role, order, bot)
        assert not told.obeys
        return told.text

    assert line("vindicare", "follow culexus").startswith("Cannot follow Culexus, who has telep")
    assert "teleportarium" in line("vindicare", "follow culexus")
    assert line("culexus", "go e3").startswith("Cannot go to e3: there is no way back")
    game.state.fallen = {"culexus": game.state.assassins.pop("culexus")}
    assert line("vindicare", "follow culexus").startswith("Cannot follow Culexus, who is dead.")


def test_the_planner_opens_the_room_that_it_names():
    state, dice = opening(1)
    line = ORDERS.intent(state, "eversor", "", "planner", ["eversor"]).text
    assert line.startswith("Going to search the dark room at ")
    game = ordered("planner", state, dice, {"eversor": "free"})
    opened = next(each for each in game if each.rooms).rooms
    corners = [state.fortress.space.names[min(state.fortress.sites[n].squares)] for n in opened]
    assert line.rstrip(".").split()[-1] in corners
