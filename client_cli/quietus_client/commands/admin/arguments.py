"""The arguments and flags of `quietus admin`, and their checks."""

from enum import StrEnum
from typing import Annotated

from typer import Argument, BadParameter, Option

from quietus_protocol.links import Link
from quietus_server.connections.bans import is_player_id, network_of
from quietus_server.table import codes

_LENGTHS_OF_IDS_AND_CODES = (12, 32)


class Status(StrEnum):
    lobby = "lobby"
    playing = "playing"
    over = "over"
    damaged = "damaged"


def player_id(text: str | None) -> str | None:
    if text is None or is_player_id(text):
        return text
    raise BadParameter("That is no player's id. Find one with: quietus admin players --name NAME")


def _bannable(text: str) -> str:
    try:
        return text if is_player_id(text) else str(network_of(text))
    except ValueError:
        why = "Give a player's id, an address, or a network such as 203.0.113.0/24."
        raise BadParameter(why) from None


def _table_id(text: str) -> str:
    """Whoever reports a table has its link, and every code starts with the id."""
    code = text
    if "#" in text:
        try:
            link = Link.parse(text)
        except ValueError as error:
            raise BadParameter(str(error)) from None
        code = link.code or link.table
    return codes.table_of(code).lower() if len(code) in _LENGTHS_OF_IDS_AND_CODES else code


def _days(days: float | None) -> float | None:
    if days is None or 0 <= days < float("inf"):
        return days
    raise BadParameter("Give a number of days, from 0 up.")


TableId = Annotated[
    str, Argument(metavar="TABLE", callback=_table_id, help="A table's id or link.")
]
PlayerId = Annotated[str, Argument(metavar="PLAYER", callback=player_id, help="A player's id.")]
Who = Annotated[
    str, Argument(metavar="PLAYER", callback=_bannable, help="A player's id, address or network.")
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
DryRun = Annotated[bool, Option("--dry-run", help="Say what would happen, and change nothing.")]
Statuses = Annotated[list[Status] | None, Option(help="Only tables in this state. Repeatable.")]
OlderThan = Annotated[
    float | None,
    Option(metavar="DAYS", callback=_days, help="Only tables unchanged for this long."),
]
Game = Annotated[str | None, Option(help="Only tables of this game.")]
Host = Annotated[
    str | None, Option(metavar="PLAYER", callback=player_id, help="Only this host's tables.")
]
