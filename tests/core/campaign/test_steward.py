"""What the campaign tells its host: teams, personal decisions, and the steward's service."""

from datetime import date

import pytest

from quietus_core import assassins
from quietus_core.campaign import GAME
from tests.core.campaign.war import War, prepare

STEWARD = GAME.info.services["steward"]


def test_each_side_is_a_team_and_the_officials_have_none():
    roles = GAME.roles(prepare(players=1, battles="played").options)
    assert [info.team for info in roles.values()] == ["imperium"] * 2 + ["chaos"] * 2 + [""] * 2
    assert [option.name for option in GAME.info.options if option.secret] == ["site"]


def test_a_player_who_changes_sides_changes_teams():
    war = War().muster().play("referee transfer imperium-2")
    teams = GAME.info.teams(war.state)
    assert (teams["imperium-1"], teams["imperium-2"]) == ("imperium", "chaos")


def test_a_word_on_a_battle_is_personal_and_nothing_else_is():
    war, personal = War(players=1), GAME.info.personal
    assert personal(war.state) == []
    assert personal(war.to_battles().state) == ["imperium-1", "chaos-1"]
    assert personal(war.play("chaos-1 report t1b1 draw").state) == ["imperium-1"]
    assert personal(war.play("imperium-1 dispute t1b1").state) == ["referee"]
    assert personal(war.play("referee settle t1b1 draw").state) == []
    played = War(battles="played").to_battles()
    assert personal(played.state) == []
    assert personal(played.play("steward refer t1b1").state) == ["referee"]


def test_a_mission_is_wanted_until_its_battle_has_a_result():
    war = War(battles="played", mission="Warrens", difficulty="hard").to_battles()
    war.play(f"steward {STEWARD.opened('t1b1', 'InVite', 'WatCh')}")
    first, second = STEWARD.tables(war.view("steward"))
    assert (first.role, first.invite, first.title) == ("imperium-1", "InVite", "Battle t1b1")
    assert (second.role, second.invite) == ("imperium-2", "")
    assert first.options == {"mission": "warrens", "difficulty": "hard"}
    war.play("referee settle t1b1 draw", f"steward {STEWARD.ended('t1b2', {})}")
    assert STEWARD.tables(war.view("steward")) == []


def test_each_battle_has_a_new_fortress_which_stays_the_same_while_it_waits():
    war = War(battles="played", mission="generated").to_battles()
    first, second = STEWARD.tables(war.view("steward"))
    assert first.options != second.options
    assert STEWARD.tables(war.play("referee settle t1b1 draw").view("steward")) == [second]
    assassins.GAME.prepare(first.options, date(2030, 1, 1))


@pytest.mark.parametrize("name", ["mission", "difficulty"])
def test_the_host_is_offered_what_the_assassins_have(name):
    ours, theirs = (
        next(option for option in game.info.options if option.name == name)
        for game in (GAME, assassins.GAME)
    )
    assert list(dict(ours.choices)) == list(dict(theirs.choices))


def test_a_campaign_stored_without_mission_options_plays_the_standard_one():
    war = War(battles="played").to_battles()
    war.options = war.options | {"missions": {"costly_deaths": 2}}
    wanted = STEWARD.tables(war.edit(lambda data: None).view("steward"))
    assert wanted[0].options == {"mission": "standard", "difficulty": "standard"}


@pytest.mark.parametrize(
    ("outcome", "drask", "command"),
    [
        ({"ending": "drask", "survivors": ["a"]}, None, "finish 1a won 3 wounded"),
        ({"ending": "ritual", "survivors": list("abcd")}, 1, "finish 1a ritual 0 wounded"),
        ({"ending": "wiped_out", "survivors": []}, 0, "finish 1a deaths 4 unhurt"),
        ({"result": "closed"}, 0, "refer 1a"),
    ],
)
def test_the_steward_reports_a_missions_facts(outcome, drask, command):
    figures = {} if drask is None else {"drask": {"wounds": drask}}
    mission = {"outcome": outcome, "table": {"roles": list("abcd")}, "game": {"figures": figures}}
    assert STEWARD.ended("1a", mission) == command
