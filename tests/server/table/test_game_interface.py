"""How a table carries the optional parts of the game interface."""

import pytest
from msgspec import structs

from quietus_core.game import Choice, Event, Outcome
from quietus_core.registry import find_game
from quietus_protocol.patch import merge
from tests.support.servers import http_get


async def auction(server, players=3, **fields):
    host = await server.open_table("auction", **fields)
    wires = [host] + [await server.guest(host.invite, name) for name in ("Bo", "Cy")[: players - 1]]
    for number, wire in enumerate(wires, 1):
        await wire.ok("claim", roles=[f"p{number}"])
    await host.ok("start")
    for wire in wires:
        await wire.reach(host.seq)
    return wires


async def test_empty_optional_roles_drop_out_and_are_back_for_a_rematch(server):
    host = await server.open_table("auction")
    assert await host.refused("start", bots=True) == "illegal"
    await host.ok("claim", roles=["p3"])
    assert (await host.status())["text"] == "It takes two to play."
    assert list(await host.offers()) == ["seat_bot"]
    await host.ok("seat_bot", roles=["p2"])
    await host.accept("start")
    assert host.view["table"]["roles"] == ["p2", "p3"]
    await server.restart()
    host = await server.back(host)
    await host.until(lambda view: "prompts" in view)
    await host.ok("close")
    await host.ok("rematch")
    await host.accept("visit")
    assert host.view["table"]["roles"] == ["p1", "p2", "p3"]


async def test_a_seats_holder_and_nobody_else_sets_its_options(server):
    host = await server.open_table("auction")
    guest = await server.guest(host.invite)
    assert await guest.refused("configure", role="p2", options={"motto": "x"}) == "forbidden"
    await guest.ok("claim", roles=["p2"])
    await guest.ok("configure", role="p2", options={"motto": "Onward"})
    assert guest.events[-1]["text"] == "Guest sets up P2: Motto: Onward."
    await host.ok("configure", role="p3", options={"motto": "Beep"})
    assert host.view["table"]["role_options"] == {
        "p2": {"motto": "Onward"},
        "p3": {"motto": "Beep"},
    }
    assert await host.refused("configure", role="p2", options={"motto": "x"}) == "forbidden"
    assert await host.refused("configure", options={"seats": None}) == "forbidden"
    assert await guest.refused("configure", role="p2", options={"luck": 9}) == "bad_request"
    assert await guest.refused("configure", role="p2", settings={"timer": 9}) == "forbidden"


async def test_only_those_asked_see_a_private_prompt_and_answers_do_not_race(server):
    host, bo, cy = await auction(server)
    watcher = await server.guest(host.watch)
    before, asked = host.seq, (await host.act("p1", "call"))["seq"]
    for wire in (bo, cy, watcher):
        await wire.reach(asked)
    assert (bo.view["waiting"], list(bo.view["prompts"])) == (["p2"], ["p2"])
    assert (await bo.status())["text"] == "Your turn: P2. Match the call?"
    assert (await host.status())["text"] == "Waiting for an answer."
    assert await bo.refused("act", role="p2", command="pass", at=before) == "stale"
    await cy.act("p3", "pass", at=asked)
    await server.restart()
    bo = await server.back(bo)
    await bo.act("p2", "pass", at=asked)
    assert await bo.refused("act", role="p2", command="call", at=asked) == "stale"
    assert watcher.view["waiting"] == host.view["waiting"] == []
    assert b"Match the call" not in watcher.bytes + host.bytes


async def test_the_timer_gives_a_prompts_default_and_takes_no_seat(server):
    host, bo, _ = await auction(server, settings={"timer": 60})
    await host.act("p1", "call")
    server.clock.ahead += 61
    await host.until(lambda view: view["waiting"] == ["p2"])
    await bo.reach(host.seq)
    assert (host.view["game"]["pot"], host.view["table"]["covered"]) == (0, {})
    assert b"Time is up" in bo.bytes
    assert b"Time is up" not in host.bytes


async def test_a_bot_reacts_out_of_turn_and_knows_what_its_seat_knows(server):
    host = await server.open_table("auction")
    await host.ok("claim", roles=["p1"])
    await host.ok("seat_bot", roles=["p2"])
    await host.ok("start")
    await host.act("p1", "call")
    await host.until(lambda view: "prompts" in view)
    hint = await host.ok("hint")
    assert hint["reason"] == repr([["call", "match", "call"], ["p1"], ["p2"]])


async def test_a_program_is_given_states_with_the_secrets_dealt_afresh(server):
    host, _ = await auction(server, 2)
    stakes = [(await host.ok("imagine"))["state"]["stakes"] for _ in range(30)]
    assert {each["p1"] for each in stakes} == {host.view["game"]["stakes"]["p1"]}
    assert len({each["p2"] for each in stakes}) > 1
    assert (await host.ok("imagine", options=True))["options"] == {"playing": ["p1", "p2"]}
    assert await (await server.guest(host.watch)).refused("imagine") == "forbidden"


async def test_undo_takes_back_a_whole_turn(server):
    host, _ = await auction(server, 2)
    for _ in range(3):
        await host.act("p1", "raise")
    await host.ok("undo")
    await host.ok("undo", turn=True)
    assert (host.view["game"]["pot"], "undo" in host.view) == (0, False)
    await server.restart()
    assert await (await server.back(host)).refused("undo") == "illegal"


async def replayed(wire, **fields):
    """The last game view that the history gives, and the types of its events."""
    view, overlays, events = {}, {}, []
    for update in (await wire.ok("history", **fields))["updates"]:
        view, overlays = merge(view, update["patch"]), overlays | update.get("private", {})
        events += [event["type"] for event in update["events"]]
    game = view["game"]
    for overlay in overlays.values():
        game = merge(game, overlay)
    return game, events


async def test_a_replay_has_my_secrets_and_after_the_end_all_if_the_game_says_so(server):
    host, bo = await auction(server, 2)
    watcher = await server.guest(host.watch)
    assert (await replayed(bo, private=True))[0] == bo.view["game"]
    assert (await replayed(watcher, private=True))[0]["stakes"] == {}
    await host.ok("close")
    game, events = await replayed(watcher, private=True)
    assert game["stakes"] == host.view["game"]["stakes"] | bo.view["game"]["stakes"]
    assert events.count("stake") == 2
    game, events = await replayed(watcher)
    assert (game["stakes"], events.count("stake")) == ({}, 0)


async def test_secrets_stay_shut_after_the_end_by_default(server):
    host, guest = await server.running_table()
    await guest.act("east", "note treasure")
    await host.ok("close")
    assert (await replayed(guest, private=True))[0]["notes"] == {"east": "treasure"}
    await replayed(host, private=True)
    assert b"treasure" not in host.bytes


async def test_a_private_viewer_who_resumes_gets_what_only_they_may_see(server):
    _, guest = await server.running_table()
    seen, seq = guest.view, guest.seq
    await guest.act("east", "note treasure")
    again = await server.connect("Guest", guest.token)
    again.view, again.seq = seen, seq
    await again.join(table=guest.table, since=seq)
    assert again.view["game"]["notes"] == {"east": "treasure"}


async def test_a_game_that_raises_its_version_migrates_and_an_older_one_refuses(
    server, monkeypatch
):
    game, (host, _) = find_game("tally"), await server.running_table()
    await host.act("north", "add 2")
    with monkeypatch.context() as patch:
        patch.setattr(game, "info", structs.replace(game.info, version=2))
        patch.setattr(
            game, "load", lambda _, data, version: data | {"goal": 99} if version == 1 else data
        )
        await server.restart()
        host = await server.back(host)
        await host.act("north", "shout")
        assert (host.view["game"]["goal"], host.view["game"]["total"]) == (99, 2)
    await server.restart()
    again = await server.connect("Host", host.token)
    assert await again.refused("join", table=host.table) == "unavailable"


async def test_a_game_brings_its_own_files_for_the_browser(server):
    assert (await http_get(f"{server.url}games/auction/note.js"))[0] == 200
    games = {game["name"]: game for game in (await (await server.connect()).ok("games"))["games"]}
    assert games["campaign"]["renderer"] == "games/campaign/renderer.js"
    assert "renderer" not in games["auction"]


@pytest.mark.parametrize(
    ("kind", "keys"),
    [(Event, ("type", "text")), (Choice, ("command", "label")), (Outcome, ("result", "reason"))],
)
def test_data_never_overwrites_a_reserved_key(kind, keys):
    assert kind("a", "b", dict.fromkeys(keys, "data")).plain() == dict(zip(keys, "ab", strict=True))
