"""Who the command line is on a server: links that carry a player, the club's key, and erasure."""

import json

import pytest

from quietus_client import Client, Link, RequestError
from quietus_client.access import profiles
from quietus_client.access.identity import connect
from quietus_client.typed import Erased, run_line

HOST = ("--game", "tally", "--detach", "--json")


async def player(link, profile=None):
    """Whom a command with this link would be, and what it would say about that."""
    notes = []
    async with connect(Link.parse(link), None, profile, say=notes.append) as client:
        return client.player, " ".join(notes)


async def test_a_friends_device_link_is_announced_and_leaves_a_way_back(server, beside):
    friend = await server.open_table()
    device = f"{server.url}#{friend.table}~{friend.token}"
    me, _ = await player(server.url)

    borrowed, note = await player(device)
    assert borrowed == friend.player
    assert "another player" in note and f"quietus profile use {server.url} linked-1" in note
    assert await player(server.url) == (me, "")
    assert await player(device, "linked-1") == (friend.player, "")
    await player(device)
    assert (await beside("profile", "list", server.url)).succeeded() == "default\nlinked-1\n"

    for expected in (friend.player, me):
        (await beside("profile", "use", server.url, "linked-1")).succeeded()
        assert await player(server.url) == (expected, "")
    assert "default, linked-1" in (await beside("profile", "use", server.url, "lost")).failed()


@pytest.mark.slow
async def test_a_recovery_link_brings_a_player_to_a_new_machine(
    server, beside, launch, monkeypatch, tmp_path
):
    assert "no player" in (await beside("profile", "link", server.url)).failed()
    (await beside("host", server.url, *HOST, "--as", "north", "--name", "Ada")).succeeded()
    link = (await beside("profile", "link", server.url)).succeeded().strip()
    me, _ = await player(server.url)

    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "laptop"))
    printed = (await (await launch("join", f"{link}.")).finish("tables 1", "who")).succeeded()
    assert "now this machine's player" in printed and "north: Ada (you, host)" in printed
    assert await player(server.url) == (me, "")


@pytest.mark.parametrize("way", ["flag", "variable", "link", "link in a sentence"])
async def test_the_clubs_key_is_given_once_and_remembered(serve, beside, monkeypatch, way):
    server = await serve(key="open sésame")
    assert "--key" in (await beside("host", server.url, *HOST)).failed()
    assert "not this server's key" in (await beside("host", server.url, "--key", "x")).failed()
    link = str(Link(server.url, key="open sésame"))
    given = {"flag": [server.url, "--key", "open sésame"], "link": [link], "variable": [server.url]}
    with monkeypatch.context() as patch:
        if way == "variable":
            patch.setenv("QUIETUS_KEY", "open sésame")
        (await beside("host", *given.get(way, [f"({link})."]), *HOST)).succeeded()
    mistyped = await beside("host", server.url, "--key", "x", *HOST)
    assert mistyped.status == 0 and "not this server's key" in mistyped.err
    links = json.loads((await beside("host", server.url, *HOST)).succeeded())
    async with Client(links["invite"], "Guest") as guest:
        await guest.join()
        assert not guest.may_create


async def test_a_program_keeps_its_key_through_a_restart(serve):
    server = await serve(key="sesame")
    async with Client(server.url, "A") as plain, Client(server.url, "B", key="sesame") as member:
        with pytest.raises(RequestError) as refusal:
            await plain.create("tally")
        assert refusal.value.code == "forbidden"
        assert await plain.use_key("sesame")
        await server.restart()
        assert (await plain.create("tally")).table != (await member.create("tally")).table


@pytest.mark.parametrize("way", ["command", "typed"])
async def test_a_person_erases_themselves_and_is_forgotten_here(server, beside, way):
    host = await server.open_table()
    async with connect(Link(server.url, host.invite), "Zebedee", None) as client:
        await client.join()
        await client.chat("my secret")
        if way == "typed":
            with pytest.raises(RequestError, match="cannot be undone"):
                await run_line(client, "erase myself")
            with pytest.raises(Erased, match="from 1 table "):
                await run_line(client, "erase myself for good")
    if way == "command":
        assert "--yes" in (await beside("erase", server.url)).failed()
        assert "from 1 table " in (await beside("erase", server.url, "--yes")).succeeded()
    assert profiles.profiles_for(server.url) == []
    history = json.dumps(await host.ok("history"))
    assert "Zebedee" not in history and "my secret" not in history


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("bot --as c", "could mean callidus or culexus"),
        ("bot --as nobody", "no role 'nobody'"),
        ("bot --as callidus,eversor", "taken by Host"),
        ("bot --bot genius", "no bot called"),
        ("bot --bot absent:Bot", "Cannot load"),
        ("bot --name \u200b", "name"),
        ("join --as c", "could mean"),
        ("join --as vindicare,eversor --name Bo", "taken by Host"),
        ("join --as ,", "needs a role"),
    ],
)
async def test_a_mistaken_command_leaves_the_table_unchanged(server, beside, arguments, cause):
    host = await server.open_table("assassins", {"mission": "tutorial"})
    before = (await host.ok("claim", roles=["eversor"]))["seq"]
    command, *flags = arguments.split()
    assert cause in (await beside(command, f"{server.url}#{host.invite}", *flags)).failed()
    assert (await host.ok("history"))["seq"] == before


async def test_looking_by_an_invite_leaves_no_trace(server, beside):
    host = await server.open_table("tally", {"judge": True})
    invite = f"{server.url}#{host.invite}"
    (await beside("export", invite)).succeeded()
    assert "Only the host" in (await beside("join", invite, "--as", "judge")).failed()
    watch = f"{server.url}#{host.watch}"
    assert "for watching" in (await beside("join", watch, "--as", "north")).failed()
    assert (await host.ok("history"))["seq"] == 1


@pytest.mark.slow
async def test_a_bots_original_command_works_after_the_invite_is_renewed(server, launch, beside):
    host = await server.open_table("tally", {"goal": 2}, settings={"autostart": True})
    command = ("bot", f"{server.url}#{host.invite}", "--as", "east")
    bot = await launch(*command)
    await bot.expect("Playing east.")
    await bot.stop()
    await host.ok("renew", code="invite")
    await host.ok("claim", roles=["north"])
    await host.act("north", "add 1")
    assert "The game is over (won)" in (await beside(*command)).succeeded()
    assert "not valid" in (await beside(*command, "--profile", "stranger")).failed()


async def test_a_player_keeps_their_name_until_they_are_erased(server):
    async def called(name, profile=None):
        async with connect(Link(server.url), name, profile) as client:
            await client.join((await client.create("tally")).invite)
            return client.view["table"]["players"][client.player]["name"]

    assert [await called("Cy"), await called(None), await called(None, "Di")] == ["Cy", "Cy", "Di"]
    profiles.forget(profiles.token_for(server.url, profiles.DEFAULT))
    assert list(profiles.data_folder().rglob("*.name")) == []
