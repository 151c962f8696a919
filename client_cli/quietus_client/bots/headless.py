"""A bot at a table: takes its seats, keeps them, and plays to the end."""

import sys
from collections.abc import Callable

from quietus_client.access.joining import asked_roles, assign_as_host, host_token, require_untaken
from quietus_client.bots.faults import checked_move
from quietus_client.failure import Failure
from quietus_client.games.registry import hooks_of
from quietus_client.sdk.client import Client
from quietus_client.sdk.notices import Connected, Notice
from quietus_client.table.lookup import default_roles, free_roles, has_optional_roles
from quietus_client.text import safe
from quietus_core.game import Bot, Move, Role, Turn, View
from quietus_protocol.errors import RequestError

_NONE_FREE = "No role is free. Ask the host to release one, or name a server bot's in --as."


class BotClient(Client):
    @property
    def awaited(self) -> list[Role]:
        """A served role's commands are not the bot's to choose."""
        served = hooks_of(self.view).served_roles(self.view)
        return [role for role in super().awaited if role not in served]


class Guarded:
    """A bot whose faults are reported as sentences."""

    def __init__(self, make: Callable[[], Bot]) -> None:
        self._bot = make()
        self.last = Move("", "")

    def choose(self, turn: Turn) -> Move:
        self.last = checked_move(self._bot, turn, lambda what: Failure(f"Cannot play on: {what}"))
        return self.last


def say(text: str) -> None:
    print(safe(text), flush=True)


def report_connection(notice: Notice) -> None:
    if isinstance(notice, Connected):
        words = "The connection is back." if notice.up else "The connection is lost. Trying again."
        print(words, file=sys.stderr)


async def wanted_seats(client: Client, asked: str | None) -> list[Role]:
    """Those asked for; else those that it had before; else none, which stands for free ones."""
    roles = asked_roles(asked, client) if asked is not None else _kept(client)
    require_untaken(client, roles)
    if roles or free_roles(client.view) or (_unfilled(client) and await host_token(client)):
        return roles
    raise Failure(_NONE_FREE)


async def take_seats(client: Client, roles: list[Role]) -> None:
    table = client.view["table"]
    if not roles:
        await _take_free_seats(client)
        return
    restricted = [
        role
        for role in roles
        if table["role_info"][role]["restricted"] and role not in _kept(client)
    ]
    if open_roles := [role for role in roles if role not in restricted]:
        await client.claim(*open_roles)
    if restricted:
        await _obtain(client, restricted)


async def keep_seats(client: Client) -> None:
    """Takes back what a timer passed to a server bot. Raises once no role is left."""

    def disturbed(view: View) -> bool:
        return "outcome" not in view and (not client.roles or _kept(client) != client.roles)

    while True:
        await client.until(disturbed)
        if not _kept(client):
            raise Failure("The bot's roles have been taken away, so it has nothing to play.")
        try:
            await client.claim(*_kept(client))
        except RequestError:
            if disturbed(client.view) and _kept(client):
                raise


async def _take_free_seats(client: Client) -> None:
    """The restricted ones too, if the host is on this machine to hand them out."""
    if has_optional_roles(client.view) and free_roles(client.view):
        await _take_one_seat(client)
        return
    roles = free_roles(client.view)
    restricted = [role for role in _unfilled(client) if role not in roles]
    if roles:
        await client.claim(*roles)
    if restricted and await assign_as_host(client, restricted):
        await client.until(lambda view: set(restricted) <= view["table"]["seats"].keys())
    elif not roles:
        raise Failure(_NONE_FREE)
    elif restricted:
        say(f"Only the host can hand out {' and '.join(restricted)}.")


async def _take_one_seat(client: Client) -> None:
    """The next, if someone else is quicker."""
    while roles := default_roles(client.view):
        try:
            return await client.claim(*roles)
        except RequestError:
            if default_roles(client.view) == roles:
                raise
    raise Failure(_NONE_FREE)


def _unfilled(client: Client) -> list[Role]:
    table = client.view["table"]
    return [role for role in table["roles"] if role not in table["seats"]]


def _kept(client: Client) -> list[Role]:
    table = client.view["table"]
    owners = table["seats"] | table["covered"]
    return [role for role in table["roles"] if owners.get(role) == client.player]


async def _obtain(client: Client, roles: list[Role]) -> None:
    table = client.view["table"]
    if not await assign_as_host(client, roles):
        host, name = (table["players"][key]["name"] for key in (table["host"], client.player))
        say(
            f"Waiting for the host, {host}, who alone can hand out {' and '.join(roles)}: "
            f"at the table, type `give {','.join(roles)} to {name}`."
        )
    await client.until(lambda view: "outcome" in view or set(roles) <= set(client.roles))
