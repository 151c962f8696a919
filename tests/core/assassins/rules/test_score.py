"""The score, the headline and what follows the tutorial."""

from itertools import pairwise

from quietus_core.assassins import GAME, model
from quietus_core.dice import SeededDice
from quietus_core.game import Headline
from tests.core.assassins.rules.pictures import position
from tests.core.assassins.rules.test_whole_games import played, prepare


def points(view):
    return {item["id"]: item["points"] for item in view["score"]["items"]}


def started(**asked):
    return GAME.start(prepare(**asked).options, SeededDice("a"))[0]


def test_a_win_is_itemised_and_drasks_own_alert_is_free():
    game = position("E> D<1 # g>").play("eversor fight drask", dice=[6, 1, 1])
    assert game.on_alert == ["drask"] and not game.view["score"]["final"]
    game.play("eversor fight drask", dice=[6, 1, 1])
    items = {"victory": 500, "unseen": 5000, "speed": 375, "survivors": 100, "difficulty": 0}
    assert points(game.view) == items
    assert game.outcome.data["score"] == game.view["score"]["total"] == 5975
    assert game.outcome.data["score_items"] == game.view["score"]["items"]


def test_being_seen_costs_and_a_cards_alert_does_not():
    seen = position("E> . . g<").play("eversor move b1")
    assert (seen.on_alert, points(seen.view)["unseen"]) == (["r1"], 4250)
    alarmed = position("E> . . . . . . . . g>", events=["alarm"]).play("eversor end", dice=[1])
    assert (alarmed.on_alert, points(alarmed.view)["unseen"]) == (["r1"], 5000)
    woken = position("E> # g>~").play("eversor end")
    assert (woken.on_alert, points(woken.view)["unseen"]) == (["r1"], 4900)


def test_the_score_never_rises_and_every_loss_is_below_the_worst_win():
    for seed in range(3):
        totals = [model.view(state)["score"]["total"] for state, _, _ in played(seed)]
        assert all(later <= earlier for earlier, later in pairwise(totals))
    worst = started(difficulty="easy")
    worst.noticed, worst.round, worst.control, worst.arrived = 500, 16, True, True
    worst.assassins, worst.fallen = {"eversor": worst.assassins["eversor"]}, worst.assassins
    worst.renegades["drask"].wounds = 1
    win = model.view(worst)["score"]["total"]
    worst.ending = "ritual"
    assert (win, model.outcome(worst).data["score"]) == (420, 250)


def test_difficulty_counts_unless_it_changes_nothing():
    assert points(model.view(started(difficulty="hard")))["difficulty"] == 3765
    assert points(model.view(started(mission="tutorial", difficulty="hard")))["difficulty"] == 0


def test_a_game_that_release_1_saved_takes_its_difficulty_from_its_options():
    saved = GAME.dump(started(difficulty="hard")) | {"stats": {"alerts": 2, "cards": 0}}
    del saved["difficulty"], saved["noticed"], saved["seen"]
    view = model.view(GAME.load(prepare(difficulty="hard").options, saved, 1))
    assert (view["difficulty"], view["noticed"]) == ("hard", 2)


def test_the_tutorial_leads_on_to_a_real_mission():
    state = started(mission="tutorial")
    state.ending = "drask"
    assert prepare(**GAME.outcome(state).data["next"]["options"]).shown["mission"] == "standard"
    assert "next" not in GAME.outcome(played(0)[-1][0]).data


def test_only_the_daily_fortress_has_a_date_and_each_difficulty_is_its_own_mission():
    daily, headline = prepare(mission="daily", difficulty="hard"), GAME.info.headline
    assert headline(daily.shown, {}) == Headline(f"{daily.shown['title']} (Hard)", 0, "2030-01-01")
    assert not headline(prepare(mission="generated:daily-2030-01-01").shown, {}).daily
    assert headline(prepare().shown, model.view(started())) == Headline("The Hollow Basilica", 1)


def test_the_words_say_what_an_alert_costs_and_what_a_loss_lacked():
    seen = position("E> . . g<").play("eversor move b1").view["score"]["items"][1]
    assert seen["detail"] == "Seen or heard by 1 (each costs 15%)"
    [lost] = position("E>", ritual=15).play("eversor end").view["score"]["items"]
    assert lost["detail"] == "The first points are for the control bank"
