import asyncio
import json
import signal

from tests.client.test_simulate import OWN_BOT

SCRIPTED = ("--detach", "--autostart", "--json")


async def test_an_own_bot_takes_every_free_role_and_exits_at_the_end(server, launch, tmp_path):
    (tmp_path / "mine.py").write_text(OWN_BOT)
    host = await server.open_table("tally", {"goal": 5}, settings={"autostart": True})
    bot = await launch("bot", f"{server.url}#{host.invite}", "--bot", "mine:Ones")
    printed = (await bot.finish()).succeeded()
    assert printed.startswith("Playing north, east.") and printed.count("thinking") == 5
    assert printed.endswith("The game is over (won). The goal is reached.\n")


async def test_a_bot_takes_a_restricted_role_only_from_a_host_on_this_machine(server, beside):
    hosted = await beside("host", server.url, "--game", "tally", "--option", "judge=on", *SCRIPTED)
    printed = (await beside("bot", json.loads(hosted.succeeded())["invite"])).succeeded()
    assert printed.startswith("Playing north, east, judge.")

    host = await server.open_table("tally", {"judge": True}, settings={"autostart": True})
    bot = asyncio.create_task(beside("bot", f"{server.url}#{host.invite}"))
    view = await host.until(lambda view: view["table"]["seats"])
    assert view["table"]["seats"].keys() == {"north", "east"}
    await host.ok("claim", roles=["judge"])
    assert "Only the host can hand out judge.\nPlaying north, east." in (await bot).succeeded()


async def test_a_restarted_bot_has_its_roles_again(server, launch):
    host = await server.open_table("tally", {"goal": 2}, settings={"autostart": True})
    command = ("bot", f"{server.url}#{host.invite}", "--as", "east")
    bot = await launch(*command)
    await bot.expect("Playing east.")
    assert (await bot.stop(signal.SIGINT))[::2] == (130, "")
    await host.ok("claim", roles=["north"])
    await host.act("north", "add 1")
    (await (await launch(*command)).finish()).succeeded()
    view = await host.until(lambda view: "outcome" in view)
    assert len(view["table"]["players"]) == 2


async def test_a_bot_that_fails_says_how(server, beside):
    host = await server.open_table(settings={"autostart": True})
    link = f"{server.url}#{host.invite}"
    fault = await beside("bot", link, "--bot", "faulty")
    assert fault.status == 1 and "a fault in a bot (tally.py" in fault.err.splitlines()[-1]
    assert 'in choose\n    raise RuntimeError("a fault in a bot")' in fault.err
    assert "'add 100' was refused" in (await beside("bot", link, "--bot", "cheat")).failed()


async def test_a_bot_waits_for_a_restricted_role_and_stops_when_it_is_taken_away(server, launch):
    host = await server.open_table("tally", {"judge": True})
    bot = await launch("bot", f"{server.url}#{host.invite}", "--as", "judge")
    await bot.expect("type `give judge to Judge bot`")
    view = await host.until(lambda view: len(view["table"]["players"]) == 2)
    (player,) = view["table"]["players"].keys() - {host.player}
    await host.ok("assign", roles=["judge"], player=player)
    await bot.expect("Playing judge.")
    await host.ok("release", roles=["judge"])
    assert "taken away" in (await bot.finish()).failed()


async def test_a_bot_gives_up_on_a_server_when_its_patience_ends(server, launch):
    host = await server.open_table()
    bot = await launch("bot", f"{server.url}#{host.invite}", "--patience", 0)
    await bot.expect("Playing")
    await server.stop()
    result = await bot.finish()
    assert result.status == 1
    assert f"No Quietus server can be reached at {server.url}" in result.err
