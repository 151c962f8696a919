async def mission(server):
    """The host plays the Vindicare and a guest the Callidus. Bots have the others."""
    host = await server.open_table("assassins", {"difficulty": "easy"}, seed="orders")
    guest = await server.guest(host.invite)
    await host.ok("claim", roles=["vindicare"])
    await guest.ok("claim", roles=["callidus"])
    await host.ok("seat_bot", roles=["eversor", "culexus"], bot="greedy")
    assert await host.refused("instruct", role="eversor", order="hold") == "illegal"
    await host.ok("start")
    return host, guest


async def test_an_order_is_stored_shown_and_obeyed(server):
    host, guest = await mission(server)
    seq = (await guest.ok("instruct", role="eversor", order=" HOLD "))["seq"]
    assert (await guest.ok("instruct", role="eversor", order="hold"))["seq"] == seq
    assert guest.events[-1]["text"].startswith("Guest tells Eversor to ")
    await server.restart()
    host = await server.back(host)
    assert host.view["table"]["orders"] == {"eversor": "hold"}
    intents = (await host.ok("intents"))["intents"]
    assert intents.keys() == {"eversor", "culexus"}
    assert intents["eversor"]["order"] == "hold" and intents["eversor"]["may_instruct"]

    def squares():
        return {role: host.view["game"]["figures"][role]["at"] for role in ("eversor", "culexus")}

    before = squares()
    await host.ok("go_ahead")
    await host.until(lambda view: not {"eversor", "culexus"} & set(view["waiting"]))
    assert [name for name, at in squares().items() if at != before[name]] == ["culexus"]
    await host.ok("instruct", role="eversor", order="free")
    assert "orders" not in host.view["table"]


async def test_only_teammates_give_orders_and_only_bots_take_them(server):
    host, guest = await mission(server)
    watcher, seatless = await server.guest(host.watch), await server.guest(host.invite)
    for wire, role, order, code in (
        (watcher, "eversor", "hold", "forbidden"),
        (seatless, "eversor", "hold", "forbidden"),
        (host, "callidus", "hold", "forbidden"),
        (host, "nobody", "hold", "bad_request"),
        (host, "eversor", "dance", "bad_request"),
        (host, "eversor", "go \x1b[2J", "bad_request"),
    ):
        assert await wire.refused("instruct", role=role, order=order) == code, (role, order)
    assert not (await watcher.ok("intents"))["intents"]["eversor"]["may_instruct"]
    await host.ok("instruct", role="eversor", order="quiet")
    await guest.ok("claim", roles=["eversor"])
    assert "orders" not in guest.view["table"]
    host, _ = await server.running_table()
    assert await host.refused("instruct", role="east", order="hold") == "bad_request"
