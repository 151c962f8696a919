import json

import pytest

from quietus_core.campaign import GAME
from quietus_core.campaign.views.draw import draw_view
from tests.core.campaign.war import War, conquest, prepare


def activation(*characters, **position):
    return conquest(*characters, **position).pass_all()


def next_conquest(war):
    return war.place().announce().pass_all().tally()


def test_teams_activate_one_hex_each_in_the_order_of_income():
    war = activation(chaos="b6")
    assert "no Control Centre" in war.refusal("chaos bombard a3")
    assert war.play("chaos excavate", dice=[2]).waiting == ["imperium"]
    assert "no Archaeological Site" in war.refusal("imperium excavate")
    assert war.play("imperium bombard a2").view()["turn"] == 2


def test_the_control_centre_neutralises_a_hex_with_its_building_and_character():
    war = activation(buildings={"a1": "bastion"})
    assert "special" in war.refusal("imperium bombard b1")
    place = war.play("imperium bombard a1").hex("a1")
    assert place["owner"] == "neutral"
    assert not {"building", "character"} & set(place)
    assert war.team("chaos")["character"]["status"] == "fled"


def test_on_a_1_a_random_plain_hex_of_the_team_turns_neutral():
    war = activation(chaos="b6 e5").play("chaos excavate", dice=[1, 2])
    assert (war.hex("b2")["owner"], war.hex("e5")["owner"]) == ("chaos", "neutral")


@pytest.mark.parametrize(("face", "position"), [(2, {}), (1, {"imperium": "b2"})])
def test_nothing_happens_on_a_2_or_with_no_plain_hex_to_lose(face, position):
    war = activation(chaos="b6", **position)
    before = war.view()
    after = war.play("chaos excavate", dice=[face]).view()
    assert (after["hexes"], after["teams"]) == (before["hexes"], before["teams"])


@pytest.mark.parametrize(("face", "points", "waivers"), [(3, 5, 0), (4, 5, 0), (5, 3, 1)])
def test_the_sites_gifts_last_for_the_next_turn_alone(face, points, waivers):
    war = next_conquest(activation().play("imperium excavate", dice=[face]))
    team = war.team("imperium")
    assert (team["points"], team["waivers"]["capture"]) == (points, waivers)
    team = next_conquest(war.pass_all().pass_all()).team("imperium")
    assert (team["points"], team["waivers"]["capture"]) == (3, 0)


def test_on_a_6_the_site_acts_as_the_control_centre():
    war = activation(chaos="b6").play("chaos excavate", dice=[6])
    assert "already active" in war.refusal("chaos excavate")
    assert war.play("chaos bombard e5").hex("e5")["owner"] == "neutral"
    assert war.view()["awaited"] == {"imperium": "activate a special hex or pass"}


def test_the_referee_edits_the_site_out_of_turn():
    war = activation().play("referee site 2 Points 7")
    assert [event.audience for event in war.events] == [{"referee"}]
    assert war.view("referee")["site"]["table"][1]["effect"] == "points 7"
    assert "not an effect" in war.refusal("referee site 2 points 70")
    assert "not a face" in war.refusal("referee site 7 nothing")
    war.refusal("imperium site 2 nothing", "not_your_turn")
    assert war.play("imperium excavate", dice=[2]).team("imperium")["next_turn"]["points"] == 7


def test_others_receive_the_same_bytes_whatever_the_sites_table_is():
    def received(table, face):
        """Both tables hold the effect that comes up, but on different faces."""
        setup = prepare(site=table)
        war = War(site=table).to_battles().tally().pass_all()
        seen = [setup.shown, setup.preview, war.refusal("chaos site 1 nothing", "not_your_turn")]
        for role in set(GAME.roles(war.options)) - {"referee"}:
            seen += [war.view(role), [choice.plain() for choice in GAME.choices(war.state, role)]]
        seen.append(GAME.ask(war.state, frozenset(), "prices"))
        war.play("referee site 3 bombard", "imperium excavate", dice=[face])
        seen += [war.view(), [event.plain() for event in war.events if event.audience is None]]
        return json.dumps(seen), war.view("referee")["site"]

    one, secret = received("points 4, nothing, nothing, nothing, nothing, nothing", 1)
    other, another = received("collapse, collapse, points 9, bombard, collapse, points 4", 6)
    assert one == other
    assert secret != another


def test_neither_the_rulebook_nor_the_catalogue_nor_a_drawing_gives_the_table_away():
    public = GAME.info.rules() + repr(GAME.info.options) + draw_view(War().view())
    for face in War().view("referee")["site"]["table"]:
        assert face["text"] not in public
    assert "collapse" not in public
    assert "plain hex of the team" not in public
