"""What the bots do in small positions."""

import pytest

from quietus_core.assassins import GAME
from quietus_core.assassins.board.schema import ASSASSINS
from quietus_core.dice import SeededDice
from tests.core.assassins.bots.games import choice
from tests.core.assassins.rules.pictures import position, room, site

both = pytest.mark.parametrize("bot", ["greedy", "planner"])

PAD = ["oo.", "oo."]
ARRIVALS = {"arrivals": ["a1", "b1", "c1", "d1"]}
THRONE = ". . . . . . . . . . . D>"


def round_of(bot, game, held=ASSASSINS):
    """Play the held roles until the round ends, and list what they did."""
    lines, dice, began = [], SeededDice("positions"), game.state.round
    while game.state.round == began and set(held) & set(game.waiting):
        role, command, _ = choice(bot, game.state, held)
        game.state, _ = GAME.apply(game.state, role, command, dice)
        lines.append(f"{role} {command}")
    return lines


def corridor(cells, length):
    """A passage below a room's site at a1:c2, with figures by column."""
    row = " ".join(cells.get(x, ".") for x in range(length))
    return f". . . {'# ' * (length - 3)}\n" * 2 + row


def teleportarium(cells, length=30, **changes):
    """The pad is found at a1:b2, and the control bank is on."""
    sites, rooms = [site("a1:c2")], [room(12, PAD)]
    game = position(corridor(cells, length), THRONE, in_temple=ARRIVALS, sites=sites, rooms=rooms)
    game.state.rooms, game.state.room_deck, game.state.control = {0: 12}, (), True
    for name, value in changes.items():
        setattr(game.state, name, value)
    game.state.survey()
    return game


def in_temple(game):
    return [name for name in game.state.assassins if game.figure(name)["board"] == "temple"]


@both
def test_a_hunter_in_reach_is_attacked(bot):
    assert choice(bot, position("E> g<!").state).command == "fight r1"


@both
def test_a_wound_is_healed_in_a_quiet_moment(bot):
    assert choice(bot, position("X>1 . .").state).command == "heal"


@both
def test_a_dark_room_is_found_and_its_control_bank_switched_on(bot):
    game = position(corridor({5: "X>"}, 8), sites=[site("a1:c2")], rooms=[room(11, PAD)])
    round_of(bot, game)
    assert game.view["control"]


@both
def test_the_teleporter_is_used(bot):
    game = teleportarium({3: "X<", 4: "V<"})
    round_of(bot, game)
    assert in_temple(game) == ["vindicare", "culexus"]


@both
def test_poisoned_blades_are_kept_for_drask(bot):
    assert "callidus omegon" not in round_of(bot, position("C> m<!"))
    lines = round_of(bot, position("#", "C> D>"))
    assert lines.index("callidus omegon") < lines.index("callidus fight drask")


@both
def test_the_chaos_phase_is_left_in_table_order(bot):
    game = position("X< # g> . g> .", chaos_order="manual").play("culexus end")
    assert choice(bot, game.state).command == "auto"


def test_vindicare_stands_still_for_his_best_shot():
    lines = round_of("planner", position("#", "V> . . . . . . . D>"))
    assert lines[:2] == ["vindicare omegon", "vindicare shoot drask"]


def test_a_crowd_that_would_kill_is_stunned():
    game = position("m>! m>! X>1 m<! m<!")
    assert "culexus primaris" in round_of("planner", game)


def test_eversor_melts_down_when_it_is_the_last_chance():
    game = position("C< # .", "E> D<1")
    game.state.ritual = 15
    game.state.assassins["eversor"].actions = game.state.assassins["eversor"].primaris = 0
    assert choice("planner", game.state, ["eversor"]).command == "omegon"


def test_the_team_splits_up_to_search():
    hall = ". . . " + "# " * 19 + ". . .\n"
    game = position(
        hall * 2 + ". " * 11 + "X^ . C^ " + ". " * 11,
        sites=[site("a1:c2"), site("w1:y2")],
        rooms=[room(11, PAD), room(12, PAD)],
    )
    round_of("planner", game)
    round_of("planner", game)
    assert sorted(game.view["rooms"]) == ["0", "1"]


@pytest.mark.parametrize(("numerals", "first"), [((3, 1), "0"), ((1, 3), "1")])
def test_the_high_numeral_is_opened_first_to_thin_the_deck(numerals, first):
    hall = ". . . " + "# " * 7 + ". . .\n"
    game = position(
        hall * 2 + ". " * 6 + "X^ " + ". " * 6,
        sites=[site("a1:c2", "s", numerals[0]), site("k1:m2", "s", numerals[1])],
        rooms=[room(1), room(12, PAD)],
    )
    round_of("planner", game)
    assert next(iter(game.view["rooms"])) == first


def test_a_longer_way_is_taken_to_slip_past_a_patrol():
    picture = """
        . . . # # # # #
        . . . . . . . X<
        # # . # . # . #
        # # . # m^ # . #
        # # . # # # . #
        # # . . . . . #
    """
    game = position(picture, sites=[site("a1:c2")], rooms=[room(11, PAD)])
    culexus = game.state.assassins["culexus"]
    game.state.rooms, culexus.actions, culexus.steps = {0: 11}, 0, 14
    game.state.survey()
    move = choice("planner", game.state)
    game.play(f"culexus {move.command}")
    assert "e6" in game.told("move")[0]["route"]
    assert game.on_alert == []


def test_the_first_at_the_pad_waits_for_the_rest():
    game = teleportarium({3: "X<", 14: "V<"})
    round_of("planner", game)
    assert in_temple(game) == []
    round_of("planner", game)
    assert in_temple(game) == ["vindicare", "culexus"]


def test_nobody_waits_when_time_is_short():
    game = teleportarium({3: "X<", 14: "V<"}, ritual=12)
    round_of("planner", game)
    assert in_temple(game) == ["culexus"]


def test_a_person_who_steps_on_the_pad_is_followed():
    game = teleportarium({3: "X<", 4: "C<", 14: "V<"}).play("culexus move b2", "culexus end")
    round_of("planner", game, ["callidus", "vindicare"])
    assert in_temple(game) == ["callidus", "culexus"]


def test_the_familiars_next_square_is_left_free():
    game = position("#", ". . . .\nX> . . D>\n. . . .", in_temple={"track": ["c2", "a3"]})
    round_of("planner", game)
    assert game.view["ritual"] == 1


def test_a_reason_names_the_target_and_the_odds():
    move = choice("planner", position("E> g>~").state)
    assert move.reason == "Strike Autogun cultist Arrek before it wakes: 88% to kill."
