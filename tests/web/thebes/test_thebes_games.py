"""A whole game of The Seven Gates, played by pointing."""

import random

import pytest
from playwright.async_api import expect

from tests.web.thebes.players import SMALL_PHONE, awaited, choices, play, rivals, solo
from tests.web.visitors import button, sit, status

pytestmark = pytest.mark.slow


async def at_random(wire):
    """Each kind of command is as likely as any other, so that the rare ones are tried."""
    chance, legal = random.Random(wire.seq), await choices(wire)
    kind = chance.choice(sorted({each["kind"] for each in legal}))
    return chance.choice([each for each in legal if each["kind"] == kind])


async def test_a_solo_game_is_played_to_its_ending_on_a_small_phone(server, visit):
    wire = await solo(server)
    page = await sit(visit, server, wire, **SMALL_PHONE)
    while not wire.view.get("outcome"):
        await play(page, wire, await at_random(wire))

    game, ending = wire.view["game"], page.locator("dialog.ending")
    totals = [str(game["scores"][role]["total"]) for role in game["ranking"]]
    await expect(ending.locator(".thebes-score .total td")).to_have_text(totals)
    rows = ending.locator(".thebes-score tbody tr:not(.sum) td:nth-child(2)")
    assert sum(map(int, await rows.all_inner_texts())) == int(totals[0])
    points = await ending.locator(".thebes-chart polyline").first.get_attribute("points")
    assert len(points.split()) == game["rounds"] + 2

    winner = {"p1": "Host", "antigone": "Antigone"}[wire.view["outcome"]["result"]]
    await expect(ending.get_by_role("heading", level=2)).to_have_text(f"{winner} wins")
    await expect(button(ending, "Rematch")).to_be_in_viewport(ratio=1)


async def test_an_ending_between_rivals_names_the_person_who_won(server, visit):
    names = {"p1": "Ann", "p2": "Bo"}
    wires = await rivals(server, *names.values())
    while (turn := await awaited(wires))[0]:
        role, wire = turn
        command = (await choices(wire, role))[-1]["command"]
        await wire.ok("act", role=role, command=command, at=wire.seq)

    page = await sit(visit, server, wires["p1"], "Ann", **SMALL_PHONE)
    won = f"{names[wires['p1'].view['outcome']['result']]} wins"
    await expect(page.get_by_role("dialog", name=won).locator(".reason")).to_contain_text(won)
    await expect(status(page)).to_contain_text(won)
