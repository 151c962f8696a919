"""An owner's cards at the command line, and at a server that is later started without them."""

import json

import pytest

from quietus_client import Client
from quietus_core import registry
from quietus_protocol.errors import RequestError
from tests.core.champions.own_cards import packs

OURS = ("--option", "villain=smelter", "--option", "heroes=ferrier,glazier")


@pytest.fixture(autouse=True)
def own_cards():
    """In place of the folder's fixture, since these tests need the shipped content."""
    yield
    registry.use_collection(())


@pytest.fixture
def clone(tmp_path):
    return packs.clone(tmp_path / "clone")


def test_the_check_names_unread_lines_and_counts_reworded_cards_apart(quietus, clone):
    said = quietus("cards", "check", clone, "--words").succeeded()
    assert "kiln.json: 90100 Grit Riddle\n  Printed: Action: Whistle" in said
    assert "“Action: Whistle until the kettle sings.”: reading stopped at “Whistle”" in said
    assert "Deal 4 damage to an enemy.\n  Read as: " in said
    assert "Villain smelter (The Smelter): 6 of 6" in said

    def counts(*paths):
        report = json.loads(quietus("cards", "check", "--json", *paths).succeeded())
        unread = [each["code"] for each in report["unread"]]
        return report["cards"], report["understood"], report["reworded"], unread

    assert counts(clone) == (61, 58, 0, ["90100", "90120", "90140"])
    reworded = '[overrides]\n90100 = "Action: Draw 1 card."\n90104 = "Action: Draw 2 cards."'
    packs.write(clone, {"overrides.toml": reworded})
    assert counts(clone, clone / "pack") == (61, 57, 2, ["90120", "90140"])


def test_the_check_reads_names_across_files_and_fails_for_a_mistake(quietus, tmp_path):
    text = "When Revealed: Put the Cinder Imp minion into play engaged with you."
    call = [packs.foe("91000", "Call", "treachery", "soot", text=text)]
    files = {"a.json": call, "b.json": packs.FOES, "c.json": {"name": "data"}}
    packs.write(tmp_path, files | {"overrides.json": {"1": "Surge.", "91000": {"txet": ""}}})
    assert "11 of 11" in quietus("cards", "check", "a.json", "b.json").succeeded()
    status, said, _ = quietus("cards", "check", "a.json", "c.json", "overrides.json")
    assert status == 1 and "c.json: It holds no cards" in said
    assert "overrides.1: there is no card" in said and "did you mean text?" in said
    assert "no file or folder" in quietus("cards", "check", "d.json").failed()


def test_the_check_says_when_an_obligations_hero_is_missing(quietus, tmp_path):
    cards = [
        packs.foe("91000", "Debt", "obligation", "ferrier", text="Give to the Ines Ford player."),
        packs.foe("91001", "Bailiff", "minion", "ferrier_nemesis"),
        packs.foe("91002", "Eel", "minion", "things_of_the_deep"),
    ]
    packs.write(tmp_path, {"a.json": cards})
    said = quietus("cards", "check", "a.json").succeeded()
    assert "The hero ferrier is not in these files." in said
    assert "(Things of the Deep): 1 of 1 understood." in said


def test_cards_are_refused_for_a_game_that_takes_none(quietus, clone):
    assert "takes no cards" in quietus("play", "--game", "thebes", "--cards", clone).failed()


@pytest.mark.slow
def test_simulate_gives_the_cards_to_its_workers(quietus, clone):
    flags = ("--games", 2, "--jobs", 1, "--bot", "random", "--seed", "a", "--json")
    report = json.loads(quietus("simulate", "--cards", clone, *OURS, *flags).succeeded())
    assert (report["game"], report["games"]) == ("champions", 2)


@pytest.mark.slow
async def test_play_gives_the_cards_to_its_server(launch, clone):
    game = await launch("play", "--cards", str(clone), *OURS, "--seed", "a", "--plain")
    await game.expect("Ines Ford")


async def test_a_host_uploads_files_and_a_player_changes_a_deck(server):
    async with Client(server.url, "Ada") as ada:
        files = {"heroes.json": json.dumps(packs.HEROES)}
        await ada.join(
            table=(await ada.create("champions", {"cards": files, "heroes": "ferrier"})).table
        )
        await ada.claim("p1")
        more = {"cards": {"foes.json": json.dumps(packs.FOES)}}
        await ada.request("configure", options=more)
        await ada.request("configure", options={"villain": "smelter"})
        with pytest.raises(RequestError, match="4 of Grit Rope; the limit is 3"):
            await ada.request("configure", role="p1", options={"deck": packs.DECK + "Grit Rope"})
        await ada.request("configure", role="p1", options={"deck": packs.DECK + "Grit Ram"})
        await ada.start()
        game = (await ada.until(lambda view: "game" in view))["game"]
        assert (game["cards"]["villain"]["name"], game["players"]["p1"]["deck"]) == ("Smelter", 36)


@pytest.mark.slow
async def test_a_table_outlives_the_folder(spawn_server, clone):
    server = spawn_server("--cards", str(clone))
    async with Client(server.url, "Ada") as ada:
        options = {"villain": "smelter", "heroes": "ferrier"}
        table = (await ada.create("champions", options, seed="a")).table
        await ada.join(table=table)
        await ada.claim("p1")
        await ada.start()
    server.stop()
    server.flags = ()
    async with Client(server.start().url, "Ada", token=ada.token) as ada:
        await ada.join(table=table)
        await ada.act("p1", (await ada.hint("p1")).command)
        while ada.view["table"]["status"] == "playing":
            await ada.act("p1", "auto")
        assert len([update async for update in ada.history()]) > 5
        await ada.request("rematch")
        await ada.join(
            table=(await ada.until(lambda v: "rematch" in v["table"]))["table"]["rematch"]["table"]
        )
        if ada.view["table"]["status"] == "lobby":
            await ada.start()
        game = (await ada.until(lambda view: "game" in view))["game"]
        assert (game["cards"]["villain"]["name"], game["cards"]["p1"]["name"]) == (
            "Smelter",
            "Ines Ford",
        )
