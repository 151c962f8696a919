"""What `play_bot` shows a bot, and when."""

import asyncio

from auction import Reporter

from quietus_client import Client, play_bot
from quietus_client.concurrency import first


async def test_a_bot_reacts_at_once_with_its_events_prompts_and_imagined_states(host, server):
    ada, shown = await host("auction", roles=["p1", "p3"]), asyncio.Queue()
    loop = asyncio.get_running_loop()

    class Spy(Reporter):
        def choose(self, turn):
            move = super().choose(turn)
            loop.call_soon_threadsafe(shown.put_nowait, move.reason)
            return move

    async def people():
        await ada.act("p1", "raise")
        await ada.chat("Hello.")
        await ada.act("p1", "call")
        assert await shown.get() == "[['stake', 'raise', 'call'], ['p2'], ['p1', 'p3']]"
        await ada.until(lambda view: view["game"]["pot"] == 2)
        await ada.act("p3", "match")
        assert await shown.get() == "[['match', 'match'], [], ['p1', 'p3']]"

    async with Client(ada.invite, "Bot", bot=True) as client:
        await client.join()
        await client.claim("p2")
        await ada.start()
        assert await first(play_bot(client, Spy()), people()) is None


async def test_a_choice_carries_how_to_vary_it(shop, host):
    ada = await host("shop", roles=["buyer"])
    await ada.start()
    varied, fixed = await ada.choices("buyer")
    assert (varied.vary.stem, varied.vary.chosen, varied.data, fixed.vary) == (
        "pay",
        ("gold",),
        {},
        None,
    )
