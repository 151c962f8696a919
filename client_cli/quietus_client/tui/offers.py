"""Turns the server's offers into lines of a menu, and carries out the one that is picked."""

from collections.abc import Iterable
from functools import partial

from textual.dom import DOMNode

from quietus_client.game_options import game_entry
from quietus_client.sdk.client import Client
from quietus_client.table.status import Offer, accept
from quietus_client.tui import seating
from quietus_client.tui.screens.dialogs import Entry, choose, confirm
from quietus_client.tui.screens.form import TableForm
from quietus_client.tui.tasks import Task
from quietus_core.game import Role, View

_KEYS = {
    "claim": "t",
    "take_back": "t",
    "release": "f",
    "assign": "h",
    "seat_bot": "b",
    "cover": "b",
    "step_away": "a",
    "start": "s",
    "pause": "w",
    "resume": "w",
    "go_ahead": "g",
    "take_host": "h",
    "hand_over": "h",
    "remove": "x",
    "leave": "x",
    "close": "x",
    "renew": "r",
    "rematch": "a",
    "visit": "v",
    "configure": "o",
    "enter_ladder": "e",
    "leave_ladder": "e",
}


def entries(
    node: DOMNode, client: Client, offers: Iterable[Offer], taken: str = ""
) -> list[Entry[Task]]:
    """A kind always has the same key. It goes to the first of that kind, unless it is `taken`."""
    listed: list[Entry[Task]] = []
    for offer in offers:
        key = _KEYS.get(offer.kind, "")
        key, taken = ("" if key in taken else key), taken + key
        more = (
            "…" if offer.among or offer.bots or offer.confirm or offer.kind == "configure" else ""
        )
        label = offer.label.removesuffix("…") + more
        listed.append(Entry(label, partial(take_up, node, client, offer), key))
    return listed


async def take_up(node: DOMNode, client: Client, offer: Offer) -> None:
    if offer.kind == "configure":
        await _configure(node, client, offer.label, offer.request["role"])
        return
    picked = {}
    people = [Entry(seating.name(client.view, player), player) for player in offer.among]
    best = (await game_entry(client))["default_bot"] if offer.bots else ""
    bots = [Entry(bot, bot) for bot in sorted(offer.bots, key=lambda bot: bot != best)]
    for field, question, answers in (("player", "To whom?", people), ("bot", "Which bot?", bots)):
        if answers:
            if (answer := await choose(node, question, answers)) is None:
                return
            picked[field] = answer
    if not offer.confirm or await confirm(node, offer.confirm, offer.label):
        await accept(client, offer, **picked)


async def _configure(node: DOMNode, client: Client, title: str, role: Role) -> None:
    async def apply(options: View, _: View) -> None:
        await client.request("configure", role=role, options=options)

    table = client.view["table"]
    form = {"title": title, "options": table["role_info"][role]["options"]}
    current = {"options": table.get("role_options", {}).get(role, {})}
    await node.app.push_screen_wait(TableForm(form, apply, current, settings=False))
