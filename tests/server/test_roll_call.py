"""A node that stands still during a roll call does not take the silence for an answer."""

import asyncio
import time

from quietus_server.live import presence
from quietus_server.live.audience import Audience


class Owner:
    def to_share(self):
        return {}

    def reported(self, *news):
        pass

    shared_with_us = presence_changed = reported


async def test_a_roll_call_is_waited_out_again_after_a_stall():
    loop, owner = asyncio.get_running_loop(), Owner()
    node = presence.Presence("table", Audience(), 10, lambda _: None, loop.time, owner)
    report = {"node": "other", "online": ["ann"], "spectators": 0, "ask": False}

    def stall():
        time.sleep(0.65)
        loop.call_later(0.01, node.hear, report)

    loop.call_soon(stall)
    node.call_roll()
    await node.settled()
    assert node.online() == {"ann"}
