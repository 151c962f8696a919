"""Orders to bots, the enemy's move, the score, scenery and effects on the assassins' board."""

import re
from importlib.resources import files

import pytest

from quietus_client.games.assassins import scenery, tokens
from quietus_client.games.assassins.effects import flashes
from tests.client.tui.test_board import drawn_on, shows
from tests.support.terminal import LARGE, SMALL

TEAM = list(tokens.TEAM)
MARKUP = "[red]H[/]"


async def test_a_selected_bot_takes_orders_and_nobody_moves(host, terminal):
    ada = await host("assassins", {"mission": "tutorial"}, roles=TEAM[:2], seed="board")
    await ada.seat_bot(*TEAM[2:], bot="greedy")
    await ada.start()
    screen, game = await terminal(ada, SMALL), ada.view["game"]
    await screen.until(lambda: screen.renderer.intents)

    async def ordered(role, order):
        await ada.until(lambda view: view["table"].get("orders", {}).get(role) == order)
        await screen.until(lambda: not screen.renderer.addressed)

    await screen.press("3")
    screen.renderer.point("e3")
    await screen.choose(("Order Eversor  to go to e3", "enter"))
    await ordered("eversor", "go e3")
    await shows(screen, "e3", "»")
    await screen.choose(("» go e3", "4"), ("H hold", "H"))
    await ordered("culexus", "hold")
    await ada.request("instruct", role="culexus", order="follow vindicare")
    await screen.sees("» follow V")
    await screen.press("3", "t")
    await screen.choose(("Order Eversor  to attack Arrek", "enter"))
    await ordered("eversor", "attack r1")
    assert ada.view["game"] == game

    await ada.act("callidus", "move e3")
    await screen.command("fight arrek")
    await screen.sees("× attack")
    assert not re.search(r"\br1\b", screen.text)


@pytest.mark.slow
async def test_the_enemys_move_the_score_and_saving_live_and_in_a_replay(
    host, terminal, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    ada = await host("assassins", {"mission": "tutorial"}, roles=TEAM, seed="board")
    await ada.start()
    await ada.act("callidus", "move e3")
    threats, before = await ada.ask("threats"), await ada.ask("scenario")
    screen = await terminal(ada, LARGE)
    await screen.settled()
    await screen.sees(f"★ {ada.view['game']['score']['total']}")
    assert not screen.renderer.threats
    square = threats["patrols"][0]["squares"][-1]
    await screen.press("k")
    await shows(screen, square, '"')
    await screen.choose(("K enemy's move", "K"), ("Room deck: 2 left", "escape"))
    await screen.choose(("K enemy's move", "dollar_sign"), ("if you win now", "escape"))
    await screen.choose(("K enemy's move", "k"))
    await screen.until(lambda: '"' not in drawn_on(screen, square))

    await ada.act("callidus", "fight r1")
    await screen.settled()
    await screen.choose(("Arrek", "z"), ("REPLAY", "end"), ("REPLAY", "left"))
    await shows(screen, "e5", "~")
    await screen.choose(("Arrek e4", "S"))
    await screen.sees("Saved as")
    assert (tmp_path / before["name"]).read_text("utf-8") == before["text"]


async def test_each_room_attack_and_tactic_has_its_own_mark(host):
    ada = await host("assassins", roles=TEAM, seed="board")
    await ada.start()
    game = ada.view["game"]
    content = game["content"]
    assert len({scenery.look_of(room).sign for room in content["rooms"].values()} - {"·"}) == 12

    def mark(event, kind="autogun"):
        figures = game["figures"] | {"r1": game["figures"]["callidus"] | {"kind": kind}}
        return next(iter(flashes(game | {"figures": figures}, event | {"id": "r1"})[0].values()))

    attacks = [
        mark({"type": "attack", "how": how, "target": "eversor"}, kind)
        for kind in content["figures"]
        for how in ("shoot", "fight")
    ]
    tactics = [mark({"type": "tactic", "tactic": key}) for key in content["tactics"]]
    assert len({shape for shape, _ in attacks + tactics}) == 24


@pytest.mark.slow
async def test_an_owners_kinds_are_drawn_and_their_text_stays_text(host, terminal):
    mission = (files("quietus_core.assassins") / "content/missions/kennels.toml").read_text("utf-8")
    mission = mission.replace('"Hound"', f'"{MARKUP}"')
    ada = await host("assassins", {"mission": mission}, roles=TEAM, seed="board")
    await ada.start()
    screen, game = await terminal(ada, LARGE), ada.view["game"]
    await screen.settled()
    screen.renderer.point(at := game["figures"]["r1"]["at"])
    await screen.sees(f"{MARKUP} Arrek", "no gun")
    await shows(screen, at, tokens.letter(game, "hound"))
    letters = [tokens.letter(game, kind) for kind in game["content"]["figures"]]
    assert len(set(letters)) == 11
    assert all(map(str.isupper, letters))
    await screen.choose(("Arrek", "3"), ("Red rush", "x"))
    await screen.until(lambda: screen.renderer.previewed, "the menu of tactics")
    await screen.press("2")
    await ada.until(lambda view: view["game"]["assassins"]["eversor"]["steps"] == 4)
