"""The typed commands about the table and its people: who is here, chat, links and leaving."""

from quietus_client.games.registry import hooks_of
from quietus_client.table import wording
from quietus_client.table.lookup import (
    refusal,
)
from quietus_client.table.status import read_status
from quietus_client.typed.command import Asked, command
from quietus_protocol.links import Link


@command("who", "Show who plays which role, and who is online.", "anyone")
async def _who(asked: Asked) -> list[str]:
    return [*wording.who(asked.client), (await read_status(asked.client)).text]


@command("dice", "Show the table's commitment to its dice, which verify checks.", "anyone")
async def _dice(asked: Asked) -> list[str]:
    table = asked.table
    origin = "The host chose the seed." if table["chosen_seed"] else "The server drew the seed."
    seed = table.get("seed", "secret until the game ends")
    return [f"Commitment: {table['commitment']}", f"Seed: {seed}", origin]


@command("say TEXT", "Chat.", "anyone")
async def _say(asked: Asked) -> None:
    await asked.client.chat(asked.rest)


@command("ping [BOARD] SQUARE", "Point out a place to everyone.")
async def _ping(asked: Asked) -> list[str]:
    *boards, square = asked.rest.casefold().split() or [""]
    if not square or len(boards) > 1:
        raise refusal("Name a place, such as: ping c4.")
    view = asked.client.view
    board = boards[0] if boards else hooks_of(view).board_of(view, asked.role)
    await asked.client.request("signal", kind="ping", data={"board": board, "square": square})
    return [f"You point at {square}."]


@command("links", "Show the links to this table.", "anyone")
async def _links(asked: Asked) -> list[str]:
    invite = [f"Invite: {asked.client.invite}"] if asked.client.invite else []
    return [*invite, f"Watch:  {asked.client.watch}"]


@command("device link", "Show the link that moves you to another device.")
async def _device_link(asked: Asked) -> list[str]:
    client = asked.client
    if client.access != "player":
        raise refusal("You are watching: the watch link works on any device.")
    link = Link(client.link.base, table=client.table, token=client.token)
    return [f"Whoever opens this link is you, so keep it to yourself: {link}"]


@command("rename NAME", "Change your name at this table.")
async def _rename(asked: Asked) -> None:
    await asked.client.request("rename", name=asked.rest)


@command("leave table", "Give up your roles and your place for good.")
async def _leave(asked: Asked) -> None:
    await asked.client.request("remove", player=asked.client.player)
