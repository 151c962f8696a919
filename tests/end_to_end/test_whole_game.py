"""The main job, with nothing but the commands that a user has."""

import json

from quietus_client import Client
from quietus_client.recording import Recording


async def test_two_bots_and_a_spectator_finish_a_game_across_a_restart(
    spawn_server, launch, beside, tmp_path
):
    server = spawn_server("--no-rate-limits")
    hosted = await beside(
        "host", server.url, "--seed", "whole", "--detach", "--autostart", "--json"
    )
    links = json.loads(hosted.succeeded())
    spectator = await launch("watch", links["watch"])
    spectator.process.stdin.close()
    await spectator.expect("Still free")
    # The second bot thinks for as long as this file exists, so the game cannot end too early.
    (gate := tmp_path / "gate").touch()
    (tmp_path / "gated.py").write_text(GATED_BOT)
    bots = [
        await launch("bot", links["invite"], "--as", "vindicare,callidus", "--bot", "greedy"),
        await launch("bot", links["invite"], "--as", "eversor,culexus", "--bot", "gated:Gated"),
    ]
    await spectator.expect("Round 2 begins.")
    server.kill()
    gate.unlink()
    await spectator.expect("The connection is lost.")
    server.start()

    ends = [await bot.finish() for bot in bots]
    await spectator.expect("The game is over")
    watched = (await spectator.finish()).succeeded()
    async with Client(links["watch"], "Latecomer") as latecomer:
        view = await latecomer.join()
    assert view["outcome"]["result"] in ("won", "lost")
    for end in ends:
        assert end.status == 0 and view["outcome"]["reason"] in end.out
        assert "The connection is back." in end.err
    for number in range(1, view["game"]["round"] + 1):
        assert watched.count(f"Round {number} begins.") == 1
    assert links["invite"].partition("#")[2] not in watched

    (await beside("export", links["watch"], "-o", "game.jsonl")).succeeded()
    assert server.stop() == 0
    assert Recording.read(tmp_path / "game.jsonl")[-1].view == view
    assert "Verified" in (await beside("verify", "game.jsonl")).succeeded()
    assert view["outcome"]["reason"] in (await beside("replay", "game.jsonl")).succeeded()


GATED_BOT = """
import os, time
from quietus_core.assassins import GAME

class Gated:
    bot = GAME.info.bots["greedy"]()

    def choose(self, turn):
        while turn.view["round"] > 1 and os.path.exists("gate"):
            time.sleep(0.02)
        return self.bot.choose(turn)
"""
