"""What is played out ends in the position that follows it."""

import random

import pytest

from quietus_client.games.thebes import playback
from quietus_client.sdk.notices import Update


def board(game):
    tiles = {
        cell: (tile["kind"], tile["roofs"], tile.get("owner"))
        for cell, tile in game["city"]["tiles"].items()
    }
    houses = {
        role: (house["archon"], house["altars"], house.get("purse"), game["scores"][role]["vp"])
        for role, house in game["houses"].items()
    }
    return tiles, game["city"]["dice"], houses


@pytest.mark.slow
async def test_every_update_of_a_solo_game(host):
    ada = await host("thebes", {"houses": "1"}, roles=["p1"], seed="playback")
    await ada.start()
    await ada.until(lambda view: "game" in view)
    heard, whim = [], random.Random(1)
    with ada.listening(heard.append):
        while "outcome" not in ada.view:
            await ada.act("p1", whim.choice(await ada.choices("p1")).command)
    updates = [notice for notice in heard if isinstance(notice, Update)]
    assert len(updates) > 30
    for update in updates:
        game = playback.staged(update.before["game"])
        for event in update.events:
            list(playback.frames(game, event))
        assert board(game) == board(update.view["game"]), update.events
