"""The typed commands about a player's games on a server: lists, the record and the daily ladder."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from quietus_client.sdk.client import Client
from quietus_client.table import listing, onward
from quietus_client.table.lookup import refusal
from quietus_client.table.standing import DAILY_TERMS
from quietus_client.typed.command import Asked, command
from quietus_client.typed.learning import show_past
from quietus_core.game import View

_PAGE = 10
_WAYS = "Add replay, export or again to a number, as in: tables 1 replay."


@dataclass
class _Shown:
    """The tables that a client was last shown, whose order changes with every move."""

    rows: list[View] = field(default_factory=list)
    next: str | None = None

    def add(self, rows: list[View], now: float, lead: str = "") -> list[str]:
        numbered = enumerate(rows, len(self.rows) + 1)
        self.rows += rows
        return [f"  tables {number}: {lead}{listing.line(row, now)}" for number, row in numbered]

    def add_finished(self, reply: View) -> list[str]:
        lines = self.add(reply.get("finished", []), reply.get("now", 0))
        self.next = reply.get("next")
        more = ["Type tables more for earlier games."] if self.next else []
        return ["Finished:", *lines, _WAYS, *more] if lines else []


_shown: WeakKeyDictionary[Client, _Shown] = WeakKeyDictionary()


@command(
    "tables [NUMBER|more]",
    "List your tables and the public ones, or go to one. Add replay, export or again.",
    "tableless",
)
async def _tables(asked: Asked) -> list[str] | None:
    client, words = asked.client, asked.rest.casefold().split()
    if not words:
        return await _list(client)
    shown = _shown.get(client, _Shown())
    if words == ["more"]:
        if not shown.next:
            raise refusal("There are no more. Type tables for the list.")
        return shown.add_finished(await client.request("tables", before=shown.next, limit=_PAGE))
    rows = {str(number): row for number, row in enumerate(shown.rows, 1)}
    if words[0] not in rows:
        raise refusal("Type tables for the list, and then tables with a number from it.")
    row = rows[words[0]]
    match words[1:]:
        case []:
            await client.join(table=row["table"])
        case ["again"]:
            await onward.play_again(client, row["table"])
        case ["export"]:
            return [f"Saved as {await onward.export(client, row['watch'])}"]
        case ["replay"]:
            await client.join(table=row["table"])
            return await show_past(client, "first")
        case _:
            raise refusal(_WAYS)
    return None


async def _list(client: Client) -> list[str]:
    reply = await client.request("tables", limit=_PAGE)
    shown = _shown[client] = _Shown()
    mine, now = {row["table"] for row in reply["mine"]}, listing.time_of(reply)
    public = [row for row in reply["public"] if row["table"] not in mine]
    lines = shown.add(listing.my_turn_first(reply["mine"]), now) + shown.add(public, now, "watch ")
    lines = lines or ["You have no unfinished table here, and none is public."]
    return lines + shown.add_finished(reply)


@command("record", "Show your wins, streak and best scores in each game.", "tableless")
async def _record(asked: Asked) -> list[str]:
    records = await listing.read_records(asked.client)
    return listing.record_lines(records) or ["You have not finished a game here yet."]


async def _daily_game(client: Client) -> str:
    """The game at this table if it has a daily challenge, or else the first that has."""
    names: list[str] = [
        g["name"] for g in (await client.request("games"))["games"] if g.get("daily")
    ]
    if not names:
        raise refusal("No game on this server has a daily challenge.")
    here: str = client.view.get("table", {}).get("game", "")
    return here if here in names else names[0]


@command("daily [alone|lobby]", "Play today's challenge, alone or from a lobby.", "tableless")
async def _daily(asked: Asked) -> list[str] | None:
    game, how = await _daily_game(asked.client), asked.rest.casefold()
    if how not in ("alone", "lobby"):
        return [DAILY_TERMS, "Type daily alone to play every seat, or daily lobby to have company."]
    await onward.open_daily(asked.client, game, alone=how == "alone")
    return None


@command("ladder [DAY]", "Show the daily ladder: today's, yesterday's, or a date's.", "tableless")
async def _ladder(asked: Asked) -> list[str]:
    client, day = asked.client, asked.rest.casefold()
    game = await _daily_game(client)
    if day == "yesterday":
        day = listing.shifted((await client.request("ladder", game=game))["day"], -1)
    reply = await client.request("ladder", game=game, day=None if day in ("", "today") else day)
    lines = [
        line
        for ladder in reply["ladders"]
        for line in (ladder["mission"], *map(listing.ladder_row, ladder["rows"]))
    ]
    return [f"The daily ladder of {reply['day']}:", *(lines or [listing.NO_ENTRIES])]


@command("export", "Save this game in the working folder, as a spectator saw it.", "anyone")
async def _export(asked: Asked) -> list[str]:
    if asked.rest:
        raise refusal("Type export with nothing after it.")
    return [f"Saved as {await onward.export(asked.client, asked.client.watch.code)}"]


@command(
    "next mission",
    "Go on to the game that this one leads to.",
    lambda client: "next" in client.view.get("outcome", {}),
)
async def _next_mission(asked: Asked) -> None:
    await onward.go_to_next(asked.client)
