"""What a teammate and a spectator receive of a closed hand in The Champions, byte for byte."""

import re
from random import Random

import pytest

CARD_ID = re.compile(r"[\w-]+\.\d+")
MOVES = 40


def ids(wire):
    return set(CARD_ID.findall(wire.bytes.decode()))


async def pry(wire, code):
    """Makes every read that could tell of the first seat's cards."""
    for kind in ("choices", "hint"):
        await wire.request(kind, role="p1")
    await wire.request("ask", question="forecast")
    await wire.ok("history")
    await wire.join(code=code)


@pytest.mark.parametrize("hands", ["closed", "open"])
async def test_others_receive_the_cards_of_a_hand_only_if_it_is_open(server, hands):
    ann = await server.open_table("champions", {"hands": hands}, seed="secrets")
    codes = (ann.invite, ann.watch)
    others = [await server.guest(code, codec="json") for code in codes]
    players = {"p1": ann, "p2": others[0]}
    for role, wire in players.items():
        await wire.ok("claim", roles=[role])
    await ann.ok("start")
    random, drawn, held, leaked = Random(1), set(), set(), set()
    for move in range(MOVES):
        latest = max(wire.seq for wire in players.values())
        for wire in (ann, *others):
            await wire.reach(latest)
        if move % 10 == 0:
            for wire, code in zip(others, codes, strict=True):
                await pry(wire, code)
        # A card that was once played or discarded is no secret, even if it returns to the hand.
        game = ann.view["game"]
        hand = set(game["hands"]["p1"])
        fresh, drawn = hand - drawn, drawn | hand
        held = fresh | (held & hand)
        leaked |= held & (ids(others[0]) | ids(others[1]))
        if "outcome" in ann.view:
            break
        role, wire = next(each for each in players.items() if each[0] in each[1].view["waiting"])
        choices = (await wire.ok("choices", role=role))["choices"]
        await wire.act(role, random.choice(choices)["command"])
    assert len(drawn) > 10
    assert leaked == (set() if hands == "closed" else drawn)
