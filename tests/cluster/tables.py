"""Tables whose players sit on different nodes."""


async def split_table(one, other, goal=1000, **fields):
    """Tally under way: the host plays north on one node, and a guest east on the other."""
    host = await one.open_table("tally", {"goal": goal}, **fields)
    guest = await other.guest(host.invite)
    await host.ok("claim", roles=["north"])
    await guest.ok("claim", roles=["east"])
    await host.ok("start")
    await guest.reach(host.seq)
    return host, guest


async def moved(wire, node, **fields):
    """The same player at the same table, resuming on this node."""
    again = await node.connect("Again", wire.token)
    again.view, again.seq, again.epoch = wire.view, wire.seq, wire.epoch
    await again.join(**{"table": wire.table, "since": wire.seq, "epoch": wire.epoch} | fields)
    return again


def adders(updates):
    events = [event for update in updates for event in update["events"]]
    return [event["text"].split()[0] for event in events if event["type"] == "add"]


async def history(wire):
    updates = []
    while page := (await wire.ok("history", after=len(updates), limit=500))["updates"]:
        updates += page
    return updates
