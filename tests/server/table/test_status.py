"""An answer that says it can be used again is the one that the server would give."""

import pytest

from tests.support.past_games import fix_the_day


def lasting(status):
    return {key: value for key, value in status.items() if key not in ("id", "seq", "recheck")}


@pytest.mark.parametrize("game", ["assassins", "thebes"])
async def test_a_reusable_status_depends_only_on_who_is_awaited(server, game):
    host = await server.open_table(game, seed="status")
    guest = await server.guest(host.invite)
    first, *others = host.view["table"]["roles"]
    await host.ok("claim", roles=[first])
    await guest.ok("claim", roles=others)
    await host.ok("start")
    known, reused = {}, 0
    for _ in range(24):
        for wire in (host, guest):
            status = await wire.status()
            view = wire.view
            key = repr([wire.player, *map(view.get, ("waiting", "personal", "prompts", "table"))])
            reused += key in known
            assert status["reusable"] and known.setdefault(key, lasting(status)) == lasting(status)
        role = guest.view["waiting"][0]
        mover = host if role == first else guest
        await mover.act(role, (await mover.ok("choices", role=role))["choices"][-1]["command"])
    assert reused


async def test_a_status_is_not_reusable_while_time_or_absence_could_change_it(server):
    host, guest = await server.running_table()
    assert "reusable" in await host.status()
    await host.ok("configure", settings={"timer": 600})
    assert "reusable" not in await host.status()
    await host.ok("configure", settings={"timer": 0})
    await host.see_leave(guest)
    assert "reusable" not in await host.status()


async def test_a_daily_challenge_s_status_is_not_reusable_since_a_hint_changes_it(server):
    fix_the_day(server)
    host = await server.open_table("assassins", {"mission": "daily"})
    await host.ok("claim", roles=list(host.view["table"]["roles"]))
    await host.ok("start")
    status = await host.status()
    assert "daily" in status and "reusable" not in status
