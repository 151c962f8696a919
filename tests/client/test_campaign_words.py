"""What both terminal clients make of a campaign: names, secrets, and decisions on what was seen."""

import pytest

from quietus_client import Client, RequestError
from quietus_client.games.campaign.event_text import folded, named, unfolded
from quietus_client.games.campaign.missions import MISSION_TITLE, STEWARD
from quietus_client.table.seen import act_as_seen
from quietus_core.campaign import steward, terms
from tests.support.campaigns import SEED, STRAIT, advance, in_phase


@pytest.fixture
async def ada_and_bo(server):
    async with Client(server.url, "Ada") as ada, Client(server.url, "Chaos player 2") as bo:
        created = await ada.create("campaign", {"map": STRAIT}, seed=SEED)
        await ada.join(created.invite)
        await bo.join(created.invite)
        await ada.claim("imperium", "imperium-1", "imperium-2", "referee")
        await bo.claim("chaos", "chaos-1", "chaos-2")
        await ada.start()
        await advance([ada, bo], in_phase("battles"))
        yield ada, bo


def test_the_clients_know_the_steward_and_its_tables_by_the_rules_names():
    assert (STEWARD, MISSION_TITLE) == (terms.STEWARD, steward.MISSION_TITLE)


async def test_people_are_named_and_their_armies_told_apart(ada_and_bo):
    ada, _ = ada_and_bo
    await ada.seat_bot("imperium-2")
    text = "The Imperial commander, Imperial player 1, Imperial player 2 and Chaos player 1."
    assert named(text, ada.view) == (
        "Ada (Imperial commander), Ada, Imperial player 2 and Chaos player 2 (Chaos 1)."
    )


@pytest.mark.parametrize(
    "event",
    [
        {"type": "site_edited", "text": "Face 2 reads: hidden"},
        {"type": "site_rolled", "text": "A roll.", "secret": "It shows hidden"},
        {"type": "invited", "text": "Go to hidden", "battle": "t1b1", "invite": "hidden"},
        {"type": "invited", "text": "Go.", "battle": "t1b1", "invite": "hidden"},
    ],
)
def test_a_secret_is_folded_whichever_release_stored_it(event):
    assert folded(event)
    assert "hidden" not in folded(event)
    assert unfolded(event).count("hidden") == 1


async def test_only_a_change_to_its_own_battle_makes_an_answer_stale(ada_and_bo):
    ada, bo = ada_and_bo
    await bo.act("chaos-1", "report t1b1 draw")
    seen, at = bo.view, bo.seq
    await bo.act("chaos-1", "report t1b1 chaos-mission")
    answers = (("imperium-1", "confirm t1b1"), ("imperium-1", "dispute t1b1"))
    for role, command in (*answers, ("referee", "settle t1b1 draw"), ("referee", "roll t1b1")):
        with pytest.raises(RequestError, match="Look again"):
            await act_as_seen(ada, role, command, seen, at)

    seen, at = ada.view, ada.seq
    await bo.act("chaos-2", "report t1b2 draw")
    await act_as_seen(ada, "imperium-1", "confirm t1b1", seen, at)
    assert ada.view["game"]["battles"]["t1b1"]["result"] == "chaos-mission"


async def test_a_price_that_has_changed_is_not_paid(ada_and_bo):
    ada, bo = ada_and_bo
    for command in ("settle t1b1 imperium-mission", "settle t1b2 imperium-mission", "tally"):
        await ada.act("referee", command)
    seen, at = ada.view, ada.seq
    await ada.act("imperium", "build e2 manufactory")
    await bo.act("chaos", "build b1 bastion")
    with pytest.raises(RequestError, match="Look again"):
        await act_as_seen(ada, "imperium", "conquer b1", seen, at)
    await act_as_seen(ada, "imperium", "conquer b1", ada.view, ada.seq)
