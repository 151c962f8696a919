"""The daily challenge's dialogs: how to play it, its ladder, and the warning before a hint."""

from textual.dom import DOMNode

from quietus_client.sdk.client import Client
from quietus_client.table import listing, onward
from quietus_client.table.standing import DAILY_TERMS, help_warning
from quietus_client.table.status import read_status
from quietus_client.tui.screens.dialogs import Entry, Page, choose, confirm
from quietus_client.tui.styled_text import ASH, GOLD, HEADING, Part, lines
from quietus_core.game import View


def daily_title(game: View) -> str:
    """The game's own words for it."""
    fields = (field for field in game["options"] if field["name"] == "mission")
    labels = dict(choice for field in fields for choice in field.get("choices", ()))
    return str(labels.get("daily", "Daily challenge")).partition(": ")[0]


async def start_daily(node: DOMNode, client: Client, game: View) -> bool:
    """Whether the client has gone to a new table."""
    title = lines([(daily_title(game), HEADING), (DAILY_TERMS, ASH)])
    ways = [
        Entry("Alone, in every seat", True, "a"),
        Entry("With friends or bots, from a lobby", False, "l"),
    ]
    if (alone := await choose(node, title, ways)) is not None:
        await onward.open_daily(client, game["name"], alone=alone)
    return alone is not None


async def show_ladder(node: DOMNode, client: Client, game: str, day: str = "") -> None:
    while True:
        reply = await client.request("ladder", game=game, day=day or None)
        day, today = reply["day"], reply["today"]
        rows: list[Part] = []
        for ladder in reply["ladders"]:
            rows.append((ladder["mission"], "bold"))
            rows += [(listing.ladder_row(row), GOLD * row["mine"]) for row in ladder["rows"]]
        keys = [("left", "the day before"), *([("right", "the day after")] if day < today else [])]
        title = f"The daily ladder: {'today, ' * (day == today)}{day}"
        page = Page(title, lines(rows or [(listing.NO_ENTRIES, ASH)]), keys)
        if not (key := await node.app.push_screen_wait(page)):
            return
        day = listing.shifted(day, -1 if key == "left" else 1)


async def wants_help(node: DOMNode, client: Client, deed: str) -> bool:
    """Asks first, if this would be the first help in an attempt that counts."""
    warning = help_warning(client.view, await read_status(client))
    return not warning or await confirm(node, warning, deed)
