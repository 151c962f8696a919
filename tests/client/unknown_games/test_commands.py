"""Typed commands, the line-by-line client, `play`, `bot` and `export`, for a third party's game."""

import sys

import pytest

from quietus_client import Link
from quietus_client.recording import Recording
from quietus_client.typed import run_line


def device(client):
    return Link(client.link.base, table=client.table, token=client.token)


async def test_options_are_typed_and_a_choice_says_how_to_vary_it(shop, host):
    ada = await host("shop", roles=["buyer"])
    await run_line(ada, "options haggle=on wares=salt,tea")
    assert await run_line(ada, "options") == "haggle: on\nwares: Sea salt, Green tea"
    await run_line(ada, "start")
    assert "`pay` and 1 to 2 of: gold (Gold coin), silver" in await run_line(ada, "choices")


async def test_one_optional_seat_is_claimed_and_set_up(host):
    ada = await host("auction")
    await run_line(ada, "claim")
    assert "Set up P1: type options p1" in await run_line(ada, "menu")
    assert "options p1 motto=TEXT" in await run_line(ada, "options p1")
    await run_line(ada, "options p1 motto='Never fold'")
    who = await run_line(ada, "who")
    assert "(Motto: Never fold)" in who and "p2: free, optional" in who


async def test_a_turn_is_undone(trio):
    ada, _ = trio
    for line in ("raise", "raise", "undo turn"):
        await run_line(ada, line)
    assert ada.view["game"]["pot"] == 0


async def test_two_prompts_are_read_out_and_both_answered(trio, launch):
    ada, bo = trio
    plain = await launch("join", device(bo), "--plain", terminal=True)
    await plain.expect("pot: 0")
    await ada.act("p1", "call")
    await plain.expect("P2: Match the call?\r\n  match: Match\r\n  pass: Pass")
    await plain.expect("P3: Match the call?")
    plain.type("p3 match", "match")
    await ada.until(lambda view: view["game"]["pot"] == 2)


async def test_a_late_answer_does_not_hit_the_next_prompt(shop, host, launch):
    ada = await host("shop", roles=["buyer"])
    await ada.start()
    slow_reader = (
        "from quietus_client import cli; from quietus_client.plain import narrator; "
        "narrator._READING_SECONDS = 600; cli.main()"
    )
    program = [sys.executable, "-c", slow_reader]
    plain = await launch("join", device(ada), "--plain", terminal=True, program=program)
    await plain.expect("Buyer: Pay 5?")
    await ada.act("buyer", "pay gold")
    await plain.expect("The question to buyer has closed.")
    await plain.expect("Buyer: Pay 5?")
    plain.type("pay gold copper")
    await plain.expect("Refused: ")
    plain.type("pay silver copper")
    await plain.expect("Scores: Buyer (Ada) 2.5.")
    assert (await ada.until(lambda v: "outcome" in v))["game"]["paid"] == ["gold", "silver copper"]


@pytest.mark.parametrize(("flags", "seats"), [((), 2), (("--players", 3), 3)])
async def test_play_seats_one_person_and_as_few_bots_as_it_may(launch, flags, seats):
    game = await launch("play", "--game", "auction", "--bot", "reporter", *flags)
    lines = ("call", "pass", "call") if seats == 2 else ("call", "pass", "pass")
    printed = (await game.finish(*lines, "who")).succeeded()
    assert "Refused" not in printed and "Scores: P" in printed and " wins). " in printed
    assert ("p3: " in printed) == (seats == 3)


@pytest.mark.parametrize(("players", "why"), [(1, "It takes two"), (4, "at most 3")])
def test_play_refuses_a_number_that_the_game_does(quietus, players, why):
    assert why in quietus("play", "--game", "auction", "--players", players).failed()


async def test_a_bot_takes_one_of_the_optional_seats(host, launch):
    ada = await host("auction", roles=["p1"])
    await (await launch("bot", ada.invite)).expect("Playing p2.")


async def test_secrets_are_exported_only_on_request_and_opened_at_the_end(trio, beside, tmp_path):
    ada, bo = trio

    async def stakes(link, *flags):
        assert (await beside("export", link, "-o", "game.jsonl", *flags)).status == 0
        recording = Recording.read(tmp_path / "game.jsonl")
        told = [
            event for update in recording for event in update.events if event["type"] == "stake"
        ]
        known = recording[-1].view["game"]["stakes"]
        assert len(told) == len(known)
        return known

    assert await stakes(ada.watch, "--private") == {}
    assert await stakes(device(ada), "--private") == ada.view["game"]["stakes"] != {}
    assert await stakes(device(ada)) == {}
    while "outcome" not in ada.view:
        for client in (ada, bo):
            for role in client.awaited[:1]:
                await client.act(role, "pass" if role in client.view.get("prompts", {}) else "call")
            await client.request("status")
    assert await stakes(ada.watch) == {}
    assert (
        await stakes(ada.watch, "--private", "--profile", "other") == ada.view["outcome"]["scores"]
    )
    assert (await beside("verify", "game.jsonl")).succeeded().startswith("Verified:")
    replayed = (await beside("replay", "game.jsonl")).succeeded()
    assert replayed.count("Your stake is") == 3 and "Scores: " in replayed
