"""`quietus host`, `join` and `watch`, line by line."""

import json
import re
import signal

import pytest

from quietus_core.campaign.config import shipped
from tests.support.relay import relay_to


async def test_a_detached_host_prints_its_links_as_json(server, beside):
    flags = "--game tally --option goal=9 --timer 60 --autostart --seed s --detach --json"
    links = json.loads((await beside("host", server.url, *flags.split())).succeeded())
    assert links["roles"] == ["north", "east"]
    guest = await server.guest(links["invite"].partition("#")[2])
    await guest.ok("claim", roles=links["roles"])
    table = guest.view["table"]
    assert (table["id"], table["status"]) == (links["table"], "playing")
    assert (table["options"]["goal"], table["settings"]["timer"]) == (9, 60)
    assert table["chosen_seed"]
    assert links["watch"] == f"{server.url}#{guest.watch}"


async def test_a_host_sends_a_file_as_its_text(server, beside, tmp_path):
    text = shipped("noctis-prime.toml").replace("Noctis Prime", "Zoë's World")
    (tmp_path / "map.toml").write_bytes(text.encode("utf-16"))
    flags = ["--game", "campaign", "--option", "map=@map.toml", "--detach"]
    printed = (await beside("host", server.url, *flags)).succeeded()
    spectator = await server.guest(printed.rpartition("#")[2].strip())
    assert spectator.view["preview"]["map"]["name"] == "Zoë's World"


async def test_a_host_opens_a_mission_from_a_file(server, beside, tmp_path):
    generated = (await beside("mission", "generate", "--seed", 7)).succeeded()
    (tmp_path / "mine.toml").write_text(re.sub(r"(?m)^title = .*", 'title = "Mine"', generated))
    flags = ["--mission", "mine.toml", "--difficulty", "hard", "--detach"]
    printed = (await beside("host", server.url, *flags)).succeeded()
    options = (await server.guest(printed.rpartition("#")[2].strip())).view["table"]["options"]
    assert (options["title"], options["difficulty"]) == ("Mine", "hard")


async def test_wrong_links_and_roles_are_named(server, beside):
    host, _ = await server.running_table()
    invite, watch = (f"{server.url}#{code}" for code in (host.invite, host.watch))
    assert "no such table" in (await beside("join", f"{server.url}#abcdefgh")).failed()
    assert "north, east" in (await beside("join", invite, "--as", "up")).failed()
    assert "Host" in (await beside("join", invite, "--as", "north")).failed()
    assert "needs the invite link" in (await beside("bot", watch)).failed()
    assert "No role is free" in (await beside("bot", invite)).failed()


async def test_two_people_play_and_a_spectator_follows_to_the_end(server, launch):
    flags = "--game tally --option goal=3 --as north --autostart --name Ada"
    ada = await launch("host", server.url, *flags.split())
    invite = (await ada.expect("\n")).split()[-1]
    watcher = await launch("watch", invite, "--profile", "cy")
    await watcher.expect("Still free: East.")
    bo = await launch("join", invite, "--as", "east", "--profile", "Bo")
    await ada.expect("Your turn: North.")
    ada.type("add 7", "add 2")
    await ada.expect("Refused: The commands are add 1, add 2 and roll.")
    await bo.expect("North adds 2.\n")
    await bo.expect("total: 2")
    bo.type("add 1")
    for program in (ada, bo, watcher):
        await program.expect("The game is over (won).")
    (await bo.finish("quit")).succeeded()
    assert invite not in (await watcher.finish("links")).succeeded()


async def test_a_profile_keeps_its_seat_and_finds_its_table(server, launch):
    host = await server.open_table()
    link = f"{server.url}#{host.invite}"
    (await (await launch("join", link, "--as", "east", "--name", "Bo")).finish()).succeeded()
    back = await (await launch("join", server.url)).finish("tables 1", "who")
    assert "east: Bo (you)" in back.succeeded()


async def test_what_others_write_is_only_text(server, launch):
    host = await server.open_table(settings={"title": "[red]Title"})
    guest = await launch("join", f"{server.url}#{host.invite}", "--plain", terminal=True)
    await guest.expect("([red]Title)")
    await host.ok("signal", kind="ping", data={"square": "\x1b[2J\nNorth wins"})
    await guest.expect("[ping] Host points at \ufffd[2J North wins.")
    await host.ok("chat", text="[b]hi[/b]" + " " * 80 + "North adds 6.")
    await guest.expect("[chat] Host: [b]hi[/b] North adds 6.")
    assert (await guest.stop(signal.SIGINT))[::2] == (130, "")
    assert "\x1b" not in guest.out


async def test_a_player_hears_of_an_outage_the_turn_and_a_dismissal(server, launch):
    host = await server.open_table(settings={"autostart": True})
    link = f"{server.url}#{host.invite}"
    guest = await launch("join", link, "--as", "east", "--plain", terminal=True)
    await guest.expect("Still free: North.")
    await server.restart()
    await guest.expect("The connection is lost.")
    await guest.expect("The connection is back.")
    again = await server.connect("Host", host.token)
    await again.join(table=host.table)
    await again.ok("claim", roles=["north"])
    await guest.expect("\a")
    await guest.expect("east> ")
    await again.ok("remove", player=again.view["table"]["seats"]["east"])
    assert "no longer a player" in (await guest.finish()).failed()


async def test_a_line_typed_on_a_stalled_screen_is_refused_as_stale(server, launch):
    host = await server.open_table(options={"goal": 30}, settings={"autostart": True})
    await host.ok("claim", roles=["north"])
    async with relay_to(server) as relay:
        link = f"{relay.url}#{host.invite}"
        guest = await launch("join", link, "--as", "east", "--plain", terminal=True)
        await guest.expect("east> ")
        relay.lose_next(lambda message: message["type"] == "update")
        await host.act("north", "add 2")
        guest.type("add 1")
        await guest.expect("moved on")
        assert "total: 3" not in (await guest.finish("quit")).succeeded()


@pytest.mark.sqlite
@pytest.mark.slow
async def test_a_player_hears_of_a_restore_and_plays_on(server, launch, beside, tmp_path):
    host = await server.open_table(options={"goal": 30}, settings={"autostart": True})
    await host.ok("claim", roles=["north"])
    link = f"{server.url}#{host.invite}"
    guest = await launch("join", link, "--as", "east", "--plain", terminal=True)
    await guest.expect("east> ")
    (await beside("backup", tmp_path / "copy.db", "--db", server.store)).succeeded()
    guest.type("add 2")
    await guest.expect("East adds 2.")
    await server.stop()
    server.store = str(tmp_path / "copy.db")
    await server.start()
    await guest.expect("was restored or edited")
    await guest.expect("total: 0")
    await guest.expect("east> ")
    guest.type("add 1")
    await guest.expect("East adds 1.")
