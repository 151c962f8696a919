from collections import Counter
from random import Random

import pytest

from quietus_core.bots import turn_of
from quietus_core.campaign import GAME
from quietus_core.campaign.views.draw import draw_view
from quietus_core.dice import SeededDice
from tests.core.campaign.war import War, conquest, prepare


def positions(options, seed, bots=lambda role: "commander"):
    """Every state of a game that bots play."""
    dice, random = SeededDice(str(seed)), Random(seed)
    state, _ = GAME.start(options, dice)
    for _ in range(5_000):
        yield state
        if GAME.outcome(state):
            return
        role = GAME.waiting(state)[0]
        move = GAME.info.bots[bots(role)]().choose(turn_of(GAME, state, [role], random))
        state, _ = GAME.apply(state, move.role, move.command, dice)
    pytest.fail("The campaign does not end.")


def result(options, seed, **bots):
    *_, last = positions(options, seed, **bots)
    return GAME.outcome(last).result


def backwards(data):
    """The same plain data with every map in the opposite order, as a store may return it."""
    if isinstance(data, dict):
        return {key: backwards(data[key]) for key in reversed(data)}
    return [backwards(item) for item in data] if isinstance(data, list) else data


@pytest.mark.parametrize("bot", ["commander", "random"])
@pytest.mark.parametrize(
    "asked",
    [
        {"battles": "reported", "players": 3, "chaos_players": 2},
        {"battles": "played", "players": 1},
        {"battles": "rolled", "players": 12},
        {"map": {"map": "."}, "players": 1},
    ],
    ids=["reported", "played", "rolled", "one hex"],
)
def test_bots_finish_the_campaign_and_every_position_can_be_drawn(bot, asked):
    for state in positions(prepare(**asked).options, 1, lambda role: bot):
        view = GAME.view(state, frozenset({"referee"}))
        assert view["phase_label"] in draw_view(view)
    assert sorted(view["history"]) == ["0", "1", "2", "3", "4", "5"]


def test_the_order_of_stored_maps_means_nothing():
    options = prepare().options
    for state in list(positions(options, 2))[::3]:
        loaded = GAME.load(backwards(options), backwards(GAME.dump(state)), GAME.info.version)
        view = GAME.view(state, frozenset())
        assert GAME.view(loaded, frozenset()) == view
        assert draw_view(backwards(view)) == draw_view(view)
        for role in GAME.waiting(state):
            assert GAME.choices(loaded, role) == GAME.choices(state, role)


@pytest.mark.parametrize("battles", ["reported", "played", "rolled"])
def test_a_key_says_when_a_role_that_is_not_awaited_has_no_choices_or_the_same(battles):
    options, dice, random = prepare(battles=battles, players=2).options, SeededDice("1"), Random(1)
    (state, _), known, reused = GAME.start(options, dice), {}, 0
    for _ in range(120):
        offered = {role: GAME.choices(state, role) for role in GAME.roles(options)}
        keys = GAME.view(state, frozenset())["choice_keys"]
        assert keys.keys() == offered.keys() - GAME.waiting(state)
        for role, key in keys.items():
            reused += (role, key) in known
            assert offered[role] == (known.setdefault((role, key), offered[role]) if key else [])
        if not (able := [role for role, choices in offered.items() if choices]):
            break
        role = random.choice(able + GAME.waiting(state) * 3)
        state, _ = GAME.apply(state, role, random.choice(offered[role]).command, dice)
    assert reused > 50


def test_what_a_command_leaves_alone_is_the_same_object_in_the_next_view_and_dump():
    war = War().to_battles()
    view, dump = war.view(), GAME.dump(war.state)
    war.play("chaos-1 report t1b1 draw")
    for key in ("hexes", "legend", "teams", "players"):
        assert war.view("referee")[key] is view[key]
    assert war.battle("t1b2") is view["battles"]["t1b2"]
    assert GAME.dump(war.state)["battles"]["t1b2"] is dump["battles"]["t1b2"]
    assert (view["battles"]["t1b1"]["reports"], war.battle()["reports"]) == ({}, {"chaos": "draw"})


def advice(war, role):
    return GAME.info.bots["commander"]().choose(turn_of(GAME, war.state, [role], Random(0))).command


def test_the_bot_agrees_to_dice_vouches_for_nothing_and_leaves_disputes_to_the_dice():
    war = War(players=1).to_battles()
    assert advice(war, "chaos-1") == "report t1b1 roll"
    assert advice(war.play("imperium-1 report t1b1 roll"), "chaos-1") == "confirm t1b1"
    assert advice(war.play("imperium-1 report t1b1 imperium-mission"), "chaos-1") == "dispute t1b1"
    assert advice(war.play("chaos-1 dispute t1b1"), "referee") == "roll t1b1"


@pytest.mark.parametrize("bot", GAME.info.bots)
def test_no_bot_confirms_invents_or_rewrites_a_result(bot):
    war = War(players=3).to_battles()
    war.play("imperium-1 report t1b1 imperium-mission", "imperium-2 report t1b2 draw")
    war.play("chaos-2 confirm t1b2", "chaos-3 report t1b3 draw", "imperium-3 dispute t1b3")
    for role, honest in (
        ("chaos-1", {"dispute t1b1", "report t1b1 roll"}),
        ("referee", {"roll t1b3"}),
    ):
        turns = (turn_of(GAME, war.state, [role], Random(seed)) for seed in range(60))
        picked = {GAME.info.bots[bot]().choose(turn).command for turn in turns}
        assert {command for command in picked if "t1b" in command} <= honest
        assert picked & honest


def test_the_bot_goes_for_power():
    assert advice(conquest(chaos="d1").fund("chaos", 5), "chaos") == "conquer e1"
    war = conquest(buildings={"a2": "bastion"}).pass_all()
    assert advice(war, "imperium") == "bombard a2"


def test_a_drawing_shows_characters_buildings_reports_and_who_is_awaited():
    war = War().given(buildings={"a1": "bastion"}).to_battles().play("chaos-1 report t1b1 draw")
    text = draw_view(war.view())
    for shown in ("<Mb@>", "[F @]", "Chaos player 1 reports: Draw", "Imperial player 1 to confirm"):
        assert shown in text


def test_secrets_are_drawn_and_worded_only_when_asked_for():
    war = War(battles="played").to_battles()
    war.play("steward open t1b1 InVite WatCh", "referee site 2 points 7")
    view = war.view("referee", "imperium-1")
    for secret in ("InVite", "gets 7 CP"):
        assert secret in GAME.info.draw_secrets(view)
        assert secret not in draw_view(view) + "".join(event.text for event in war.events)


@pytest.mark.parametrize(("side", "enemy"), [("imperium", "chaos"), ("chaos", "imperium")])
def test_the_bot_beats_random_play_with_either_side(side, enemy):
    options = prepare(battles="rolled").options
    results = [
        result(options, seed, bots=lambda role: "random" if role == enemy else "commander")
        for seed in range(8)
    ]
    assert results.count(side) >= 7


@pytest.mark.slow
def test_with_even_battles_neither_side_wins_more_than_65_percent():
    options = prepare(battles="rolled").options
    results = Counter(result(options, seed) for seed in range(1_000))
    assert max(results.values()) <= 650
