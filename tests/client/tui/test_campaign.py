"""The campaign in the terminal, by keys alone."""

import pytest

from quietus_client import Client
from quietus_client.recording import Recording
from tests.support.campaigns import SEED, STRAIT, advance, in_phase
from tests.support.terminal import LARGE, SMALL


@pytest.fixture
def war(host, connect):
    """Ada is the referee and all of the Imperium, and Bo is all of Chaos."""

    async def war(**options):
        options = {"players": 1, "map": STRAIT} | options
        ada = await host("campaign", options, roles=["imperium", "imperium-1"], seed=SEED)
        bo = await connect("Bo", ada.invite)
        await bo.claim("chaos", "chaos-1")
        await ada.claim("referee")
        await ada.start()
        return ada, bo

    return war


async def test_a_turn_with_a_disputed_report_is_played_by_keys(war, terminal):
    ada, bo = await war()
    screen = await terminal(ada, SMALL)
    await screen.sees("The <b>[Strait]", "[S  ]", "<M  >", "[Imperium] 6 power")
    await screen.choose(("enter decide", "enter"), ("Adds 2 CP to income", "3"))
    await screen.choose(("Choose an army.", "enter"), ("Squats", "4"))
    await screen.sees("Ada Squats", "Ada leads the Squats.", "Waiting for Bo")
    await bo.act("chaos", "trait none")
    await bo.act("chaos-1", "army orks")
    await screen.sees("Place the character.")
    await screen.press("right", "right", "right")
    await screen.choose(("enter place", "enter"), ("character on d1 (Spaceport)", "enter"))
    await screen.sees("[S @]")
    await bo.act("chaos", "place b1")
    await screen.choose(("Pair the players.", "enter"), ("Pair everyone", "1"))
    await screen.choose(("Announce the battles.", "enter"), ("Call off Ada v Bo", "1"))
    await screen.sees("t1b1 Ada v Bo")
    await bo.act("chaos", "pass")
    await screen.choose(("Choose a scenario", "enter"), ("Battle 1: Ada v Bo", "1"))
    await screen.choose(("3 Capture", "3"))
    await screen.sees("Capture, Imperium attacks")

    await bo.act("chaos-1", "report t1b1 chaos-mission")
    await screen.choose(("Confirm or dispute", "enter"), ("Dispute the report", "2"))
    await screen.choose(("The referee will then decide", "y"))
    await screen.choose(("Disputed: with the referee", "enter"), ("Bo · disputed", "1"))
    await screen.choose(("Rule: Imperial tie-break win", "2"))
    await screen.choose(("Check the results", "enter"), ("Count income", "1"))

    await screen.sees("7 CP left", "1 Capture waiver")
    await screen.press("left", "left", "left")
    await screen.sees("a1 Caprican Marsh", "Imperium pays 7 CP", "from the Spaceport on d1")
    await screen.choose(("enter conquer", "right"), ("b1 Caprican Marsh", "enter"))
    await screen.choose(("Conquer for 3 CP = 3 (Enemy hex) + 1 (Difficult:", "1"))
    await screen.sees("4 CP left")
    await bo.act("chaos", "pass")
    await screen.press("left")
    await screen.sees("That costs 8 CP, and the Imperium has 4.")
    await screen.choose(("p pass", "right"), ("enter build", "enter"), ("Bastion for 3 CP", "3"))
    await screen.choose(("[M▲ ]", "p"), ("Pass, and lose 1 CP", "enter"))
    await screen.choose(("x excavate", "left"), ("enter bombard", "enter"), ("Bombard a1", "1"))
    await screen.sees("Turn 2/5", "(M  )", "Imperium     6  7")
    await screen.press("s")
    await screen.sees("Imperial commander (Ada) to place the character", "Squats")


@pytest.mark.parametrize("key", ["1", "2"], ids=["confirm", "dispute"])
async def test_a_report_that_changes_under_an_open_menu_is_not_answered(war, terminal, key):
    ada, bo = await war()
    await advance([ada, bo], in_phase("battles"))
    await bo.act("chaos-1", "report t1b1 draw")
    screen = await terminal(ada, LARGE)
    await screen.choose(("Bo says: Draw", "enter"))
    await screen.sees("Confirm battle 1: Draw")
    await ada.until(lambda _: ada.seq == bo.seq)
    await bo.act("chaos-1", "report t1b1 chaos-mission")
    await ada.until(lambda _: ada.seq == bo.seq)
    await screen.press(key)
    if key == "2":
        await screen.choose(("Dispute it", "y"))
    await screen.sees("That changed while you were choosing.")
    assert ada.view["game"]["battles"]["t1b1"]["status"] == "reported"


async def test_the_referee_edits_the_site_and_a_replay_draws_the_map(war, terminal):
    ada, _ = await war()
    screen = await terminal(ada, LARGE)
    await screen.sees("[ PORT ]", "< DROP >")
    await screen.choose(("e more", "e"), ("secret table", "6"))
    await screen.choose(("On a 2: Nothing happens.", "2"), ("gets 1 CP", "4"))
    await ada.until(lambda view: view["game"]["site"]["table"][1]["effect"] == "points 1")
    await screen.sees("The referee edits the Site's table.")
    assert "gets 1 CP" not in screen.text

    replay = await terminal(await Recording.fetch(ada), SMALL)
    await replay.press("end", "s")
    await replay.sees("Chaos commander (Bo) to choose a trait")


async def test_a_player_goes_to_their_mission_and_back(war, terminal):
    ada, bo = await war(battles="played", mission="tutorial")
    await advance([ada, bo], in_phase("battles"))
    campaign, screen = ada.table, await terminal(ada, SMALL)
    await screen.sees("YOUR TURN", "The mission is open")
    invite = ada.view["game"]["battles"]["t1b1"]["invite"]
    assert invite not in screen.text
    await screen.choose(("v play mission", "v"), ("Play battle 1: Ada v Bo", "1"))
    await screen.sees("Round 1")
    assert ada.table != campaign
    assert ada.roles == ada.view["table"]["roles"]
    await screen.command("campaign")
    await screen.sees("v play mission")
    assert ada.table == campaign

    # The referee settles the battle from another device while its mission is on the screen.
    await screen.choose(("v play mission", "v"), ("Play battle 1: Ada v Bo", "1"))
    await screen.sees("Round 1")
    async with Client(ada.link.base, "Ada", token=ada.token) as referee:
        await referee.join(table=campaign)
        await referee.act("referee", "settle t1b1 draw")
    await screen.sees("Back to The Campaign")
