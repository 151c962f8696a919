"""The typed commands that take, free and hand over roles."""

from quietus_client.table.lookup import (
    default_roles,
    free_roles,
    match_player,
    refusal,
)
from quietus_client.typed.command import Asked, command


@command("claim [ROLES]", "Take roles: by default yours that a bot minds, or free ones.")
async def _claim(asked: Asked) -> None:
    client = asked.client
    minded = [role for role, owner in asked.table["covered"].items() if owner == client.player]
    free = free_roles(client.view) if asked.rest else default_roles(client.view)
    await client.claim(*asked.roles(asked.rest, minded or free))


@command("release [ROLES]", "Free roles: by default all of yours.")
async def _release(asked: Asked) -> None:
    await asked.client.release(*asked.roles(asked.rest, asked.client.roles))


@command("give [ROLES] to PLAYER", "Hand roles to another player.")
async def give(asked: Asked) -> None:
    roles, name = asked.split("to")
    if not name:
        raise refusal("Say what and to whom: give ROLES to PLAYER.")
    player = match_player(name, asked.client.view)
    await asked.client.request(
        "assign", roles=asked.roles(roles, asked.client.roles), player=player
    )


@command("bot [ROLES] [as BOT]", "Seat a bot: by default on the free roles.")
async def _bot(asked: Asked) -> None:
    roles, bot = asked.split("as")
    free = [
        role for role in free_roles(asked.client.view) if asked.table["role_info"][role]["bots"]
    ]
    await asked.client.seat_bot(*asked.roles(roles, free), bot=bot.casefold() or None)


@command("step away [ROLES]", "Let a bot play for you until you claim your seats again.")
async def _step_away(asked: Asked) -> None:
    roles = asked.roles(asked.rest, asked.client.roles)
    await asked.client.request("seat_bot", roles=roles, keep=True)
