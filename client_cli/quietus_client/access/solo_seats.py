"""Seats the one person of `quietus play`, and bots around them."""

from typing import NamedTuple

from quietus_client.access.joining import asked_roles, playable_roles
from quietus_client.failure import Failure
from quietus_client.game_options import game_entry
from quietus_client.sdk.client import Client
from quietus_client.table.lookup import has_optional_roles, required_first
from quietus_core.game import Role
from quietus_protocol.errors import RequestError


class Seating(NamedTuple):
    """The flags `--as`, `--bot` and `--players`."""

    roles: str | None
    bot: str | None
    players: int | None


async def take_seats(client: Client, seating: Seating, *, start: bool = True) -> None:
    """Also starts a game that has seats to spare: with the fewest players it takes, by default."""
    view, (asked, bot, players) = client.view, seating
    info, playable = view["table"]["role_info"], required_first(view, playable_roles(view))
    one_seat = asked is None and (players is not None or has_optional_roles(view))
    if bot and asked is None and not one_seat:
        raise Failure("--bot plays the roles that you leave to it, so name yours with --as.")
    if bot and bot not in (known := (await game_entry(client))["bots"]):
        raise Failure(f"There is no bot called {bot!r}. Choose from: {', '.join(known)}.")
    mine = playable[:1] if one_seat else asked_roles(asked or "all", client)
    in_lobby = view["table"]["status"] == "lobby"
    others = [role for role in playable if role not in mine]
    spare = [role for role in others if in_lobby and info[role].get("optional")]
    others = [role for role in others if role not in spare]
    spare = [role for role in spare if info[role]["bots"]]
    if players is not None:
        least = sum(not info[role]["restricted"] for role in (*mine, *others))
        others, spare = others + _for_players(players, least, spare), []
    # A role that no bot may play stays with the person.
    await client.claim(*mine, *(role for role in others if not info[role]["bots"]))
    if others := [role for role in others if info[role]["bots"]]:
        await client.seat_bot(*others, bot=bot)
    while start and client.view["table"]["status"] == "lobby":
        try:
            await client.start()
        except RequestError:
            if not spare:
                raise
            await client.seat_bot(spare.pop(0), bot=bot)


def _for_players(players: int, least: int, spare: list[Role]) -> list[Role]:
    if not least <= players <= least + len(spare):
        bounds = f"at least {least}" if players < least else f"at most {least + len(spare)}"
        raise Failure(f"--players must be {bounds} here, and not {players}.")
    return spare[: players - least]
