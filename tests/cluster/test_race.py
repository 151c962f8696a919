import asyncio
from collections import Counter

import pytest

from tests.cluster.tables import history, moved

RACES = 1000


@pytest.mark.slow
async def test_two_nodes_that_race_for_a_move_have_one_winner_every_time(spawn_server):
    one, other = spawn_server("--no-rate-limits"), spawn_server("--no-rate-limits")
    host = await one.open_table(options={"goal": 10**6})
    await host.ok("claim", roles=["north", "east"])
    await host.ok("start")
    rivals, began, amounts = [(1, host), (2, await moved(host, other))], host.seq, []
    for race in range(RACES):
        # Nothing but the other's move can get either refused: both are legal when sent.
        role, seq = ("north", "east")[race % 2], began + race
        await asyncio.gather(*(wire.reach(seq) for _, wire in rivals))
        rivals = rivals[::-1] if race % 3 else rivals
        replies = await asyncio.gather(
            *(wire.request("act", role=role, command=f"add {n}", at=seq) for n, wire in rivals)
        )
        outcomes = [reply.get("seq") or reply["code"] for reply in replies]
        assert Counter(outcomes) == {seq + 1: 1, "stale": 1}, f"race {race}"
        amounts.append(rivals[outcomes.index(seq + 1)][0])
    stored = [update["events"][0]["text"][-2] for update in (await history(host))[began:]]
    assert stored == [str(amount) for amount in amounts]
    assert set(amounts) == {1, 2}
