"""The typed commands of a table's host."""

from quietus_client.table.lookup import (
    match_player,
    refusal,
)
from quietus_client.typed.command import Asked, bare, command
from quietus_client.typed.seats import give


@command("start [with bots]", "Start the game, perhaps with bots in the free seats.", "host")
async def _start(asked: Asked) -> None:
    if asked.rest.casefold().split() not in ([], ["with", "bots"]):
        raise refusal("Type start, or start with bots.")
    at = asked.seen.seq if asked.seen else None
    await asked.client.request("start", at=at, bots=bool(asked.rest) or None)


bare("pause", "Stop the moves, the bots and the timer.", "host", "pause", paused=True)
bare("resume", "End a pause.", "host", "pause", paused=False)


@command("hand over PLAYER", "Make another player the host.", "host")
async def _hand_over(asked: Asked) -> None:
    roles, name = asked.split("to")
    if roles and name:
        await give(asked)
    else:
        player = match_player(name or roles, asked.client.view)
        await asked.client.request("hand_over", player=player)


@command("remove PLAYER", "Send a player away, and renew the invite.", "host")
async def _remove(asked: Asked) -> None:
    await asked.client.request("remove", player=match_player(asked.rest, asked.client.view))


@command("renew (invite|watch)", "Replace a link; the old one stops working.", "host")
async def _renew(asked: Asked) -> list[str]:
    if asked.rest.casefold() not in ("invite", "watch"):
        raise refusal("Say which link: renew invite, or renew watch.")
    await asked.client.request("renew", code=asked.rest.casefold())
    return ["Type links to see the new one."]


bare("close table", "End the game for everyone, for good.", "host", "close")
