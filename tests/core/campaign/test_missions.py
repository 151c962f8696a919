import json

import pytest

from quietus_core.campaign import GAME
from tests.core.campaign.war import War

INVITE, WATCH = "https://club.example/games/#InV-1te_Xy", "https://club.example/games/#WaTcH9"
OPEN = f"steward OPEN T1B1 {INVITE} {WATCH}"


@pytest.fixture
def war():
    return War(battles="played").to_battles()


def test_battles_visibly_wait_for_the_steward(war):
    assert war.events[-1].irreversible
    assert war.waiting == ["steward"]
    assert war.battle()["status"] == "awaiting_steward"
    assert war.battle()["text"] == "Waiting for the steward to open a mission for battle 1."
    war.refusal("imperium-1 report t1b1 imperium-mission", "not_your_turn")
    war.refusal(OPEN.replace("steward", "referee"), "not_your_turn")


def test_the_invite_reaches_its_player_and_the_steward_alone(war):
    war.play(OPEN)
    for role, info in GAME.roles(war.options).items():
        roles = frozenset([role] if info.private else [])
        heard = [e.plain() for e in war.events if e.audience is None or role in e.audience]
        choices = [choice.plain() for choice in GAME.choices(war.state, role)]
        seen = json.dumps([war.view(*roles), heard, choices, GAME.ask(war.state, roles, "prices")])
        assert ("InV-1te_Xy" in seen) == (role in ("imperium-1", "steward"))
        assert WATCH in seen
    assert war.battle("t1b1", "imperium-1")["invite"] == INVITE


def test_each_step_happens_once_and_cannot_be_undone(war):
    assert "no mission yet" in war.refusal("steward finish t1b1 won 0 wounded")
    assert any(event.irreversible for event in war.play(OPEN).events)
    assert "already has a mission" in war.refusal(OPEN)
    war.play("steward finish t1b1 won 0 wounded")
    assert any(event.irreversible for event in war.events)
    assert "already has a result" in war.refusal("steward finish t1b1 won 0 wounded")
    assert "already has a result" in war.refusal(OPEN)
    assert war.battle()["watch"] == WATCH


@pytest.mark.parametrize(
    ("facts", "result"),
    [
        ("won 0 wounded", "imperium-mission"),
        ("won 1 wounded", "imperium-mission"),
        ("won 2 wounded", "imperium-tiebreak"),
        ("won 4 wounded", "imperium-tiebreak"),
        ("ritual 1 wounded", "draw"),
        ("deaths 4 wounded", "draw"),
        ("ritual 3 unhurt", "chaos-tiebreak"),
        ("deaths 4 unhurt", "chaos-mission"),
    ],
)
def test_the_rules_derive_the_result_from_the_facts(war, facts, result):
    battle = war.play(OPEN, f"steward finish t1b1 {facts}").battle()
    assert (battle["result"], battle["source"]) == (result, "mission")
    assert battle["mission"]["dead"] == int(facts.split()[1])


@pytest.mark.parametrize("facts", ["lost 0 unhurt", "won 5 wounded", "won 0 dead", "won 0"])
def test_unknown_facts_are_refused(war, facts):
    war.play(OPEN).refusal(f"steward finish t1b1 {facts}")


@pytest.mark.parametrize("link", ["aB3_x-9", "http://[::1]:8470/#Code", "HTTPS://a.example#Code"])
def test_links_and_bare_codes_are_kept_as_written(war, link):
    assert war.play(f"steward open t1b1 {INVITE} {link}").battle()["watch"] == link


@pytest.mark.parametrize(
    "link", ["javascript:alert(1)", "ftp://a/#b", "http://", "http://a/<b>", "a\x1bb", "InV-1te_Xy"]
)
def test_other_links_are_refused_without_being_repeated(war, link):
    assert link not in war.refusal(f"steward open t1b1 {INVITE} {link}")


def test_the_referee_can_settle_a_battle_without_the_steward(war):
    war.play(OPEN, "referee settle t1b1 unplayed")
    assert "already has a result" in war.refusal("steward finish t1b1 won 0 wounded")
    assert war.play("referee roll t1b2", dice=[2, 1]).waiting == ["referee"]


def test_the_steward_can_leave_a_lost_mission_to_the_referee(war):
    war.play(OPEN, "steward refer t1b1")
    assert war.events[0].irreversible
    assert war.waiting == ["referee", "steward"]
    assert "with the referee" in war.refusal("steward refer t1b1")
