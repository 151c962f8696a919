import pytest


@pytest.fixture
def finish():
    """The holders of every awaited role give their last choice until the game is over."""

    async def play(*wires):
        while "outcome" not in wires[0].view:
            for wire in wires:
                await wire.reach(max(each.seq for each in wires))
                seats = wire.view["table"]["seats"]
                for role in [r for r in wire.view["waiting"] if seats[r] == wire.player][:1]:
                    choices = (await wire.ok("choices", role=role))["choices"]
                    await wire.act(role, choices[-1]["command"])
            await wires[0].reach(max(each.seq for each in wires))
        return wires[0].view["outcome"]

    return play


@pytest.fixture
def begin():
    """A player opens a table, takes these roles or else all, and starts it."""

    async def begun(wire, game, options=None, roles=None, **fields):
        await wire.join(
            table=(await wire.ok("create", game=game, options=options, **fields))["table"]
        )
        await wire.ok("claim", roles=roles or wire.view["table"]["roles"])
        await wire.ok("start", bots=True)
        return wire.table

    return begun
