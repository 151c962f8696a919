"""A player's tables, record and ladders in words. What these return is not yet safe to print."""

import time
from collections.abc import Iterable, Mapping
from datetime import date, timedelta

from quietus_client.sdk.client import Client
from quietus_client.table.wording import game_title
from quietus_client.text import counted
from quietus_core.game import View
from quietus_protocol.errors import RequestError

NO_ENTRIES = "Nobody has entered a result for this day."
_BEST = 3
_LONGEST_PAGE = 100


async def read_tables(client: Client, finished: int) -> View:
    """The reply to `tables`, in the order for a list, and with up to so many finished games."""
    first = page = await client.request("tables", limit=min(max(finished, 1), _LONGEST_PAGE))
    rows = page.get("finished", [])
    while "next" in page and len(rows) < finished:
        limit = min(finished - len(rows), _LONGEST_PAGE)
        page = await client.request("tables", before=page["next"], limit=limit)
        rows = rows + page["finished"]
    lists = {"mine": my_turn_first(first["mine"]), "public": first["public"], "finished": rows}
    return lists | {"now": time_of(first)} | ({"next": page["next"]} if "next" in page else {})


def time_of(reply: View) -> float:
    """By the server's clock, if it tells."""
    return float(reply.get("now") or time.time())


def my_turn_first(rows: Iterable[View]) -> list[View]:
    return sorted(rows, key=lambda row: (not row.get("my_turn"), -row["updated"]))


def last_played(row: View) -> float:
    return float(row["ended"] if "ended" in row else row["updated"])


def state(row: View) -> str:
    """Whose turn it is, or how it ended. An older server does not say."""
    return str(row.get("text") or ("In the lobby" if row["status"] == "lobby" else "Playing"))


def facts(row: View, now: float) -> list[str]:
    """All else that tells a table from the others, most telling first."""
    roles = row.get("role_labels", [])
    told = [
        row.get("mission") != row["title"] and row.get("mission"),
        row.get("fork") and "a fork",
        "score" in row and f"score {row['score']:,.10g}",
        row.get("round") and f"round {row['round']}",
        roles and f"as {', '.join(roles)}",
        (len(row["players"]) > 1 or not roles) and f"with {', '.join(row['players'])}",
        ago(now - last_played(row)),
    ]
    return [str(fact) for fact in told if fact]


def line(row: View, now: float) -> str:
    title = f" ({row['title']})" if row["title"] else ""
    told = "; ".join(facts(row, now))
    return f"{game_title(row['game'])}{title}: {state(row).rstrip('.')} ({told})"


def ago(seconds: float) -> str:
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return f"{counted(int(seconds // length), unit)} ago"
    return "just now"


async def read_records(client: Client) -> dict[str, View]:
    """By game. A server that is older than this request has none."""
    try:
        records: dict[str, View] = (await client.request("record"))["records"]
    except RequestError as refusal:
        if refusal.code != "bad_request":
            raise
        return {}
    return {game: record for game, record in records.items() if record["played"]}


def tally(record: View) -> str:
    return (
        f"Won {record['won']} of {record['played']}, "
        f"streak {record['streak']} (best {record['best_streak']})"
    )


def best_score(best: View) -> str:
    return f"{best['score']:,.10g}" + (f" in {best['mission']}" if best.get("mission") else "")


def record_lines(records: Mapping[str, View]) -> list[str]:
    lines = []
    for game, record in records.items():
        best = "; ".join(map(best_score, record["best"][:_BEST]))
        lines.append(
            f"{game_title(game)}: {tally(record)}." + f" Best scores: {best}." * bool(best)
        )
    return lines


def ladder_row(row: View) -> str:
    helped = (row["bots"] and counted(row["bots"], "bot"), row["hints"] and "hints")
    notes = [row["result"], *filter(None, helped)]
    names = ", ".join(row["names"]) + " (you)" * bool(row["mine"])
    return f"{row['rank']:>3}. {row['score']:>6,.10g}  {names} ({', '.join(notes)})"


def shifted(day: str, by: int) -> str:
    return (date.fromisoformat(day) + timedelta(by)).isoformat()
