"""The server's offers as things to type, and the typed commands that read or accept them."""

from quietus_client.sdk.client import Client
from quietus_client.table.lookup import refusal
from quietus_client.table.standing import standing
from quietus_client.table.status import Offer, Status, accept, read_status
from quietus_client.table.wording import duration, has_lost, result, score_items, scores
from quietus_client.typed.command import Asked, command
from quietus_client.typed.navigation import way_back

_CONFIRMATION = " for sure"


def list_status(client: Client, status: Status, *, timer: bool = True) -> list[str]:
    left = status.seconds_left if timer else None
    clock = "" if left is None else f" Time left: {duration(round(left))}."
    outcome = client.view.get("outcome")
    ending = f"The game is over ({result(client.view)}). " if outcome else ""
    text = status.text if status.text.startswith(ending) else ending + status.text
    said = [f"{text}{clock}", *filter(None, [scores(client.view)])]
    if not outcome:
        return [*said, *_listed(client, status.offers)]
    return [
        *said,
        *_result(client, status),
        *_listed(client, status.offers),
        *_after(client, status),
    ]


def _result(client: Client, status: Status) -> list[str]:
    items = [f"  {points:>6}  {words}" for points, words in score_items(client.view)]
    share = status.daily.share if status.daily else ""
    return [*items, *filter(None, [standing(client.view, status), share])]


def _after(client: Client, status: Status) -> list[str]:
    """The ways on from an ending that are no offers."""
    lines = []
    if status.may_review and has_lost(client.view, client.roles):
        lines.append("  See where it turned: type review")
    if (following := client.view["outcome"].get("next")) and client.access == "player":
        lines.append(f"  {following['label']}: type next mission")
    return lines


def typed_for(client: Client, offer: Offer) -> str:
    """What to type for it. Words keep their meaning when the list changes, as numbers would not."""
    request, table = offer.request, client.view["table"]
    roles = ",".join(request.get("roles", ()))
    match request:
        case {"type": "assign"} if offer.among:
            return f"give {roles} to PLAYER"
        case {"type": "configure", "role": role}:
            return f"options {role}"
        case _ if offer.confirm:
            pass
        case {"type": "claim" | "release" as verb}:
            return f"{verb} {roles}"
        case {"type": "seat_bot", "keep": True}:
            return f"step away {roles}"
        case {"type": "seat_bot"} if "bot" not in request:
            return f"bot {roles}"
        case {"type": "start", "bots": True}:
            return "start with bots"
        case {"type": "start" | "rematch" | "go_ahead" as verb}:
            return str(verb).replace("_", " ")
        case {"type": "pause"}:
            return "pause" if request.get("paused", True) else "resume"
        case {"type": "join", "table": to} if to == table.get("rematch", {}).get("table"):
            return "rematch"
        case {"type": "join", "table": to} if to == table.get("parent", {}).get("table"):
            return back.command if (back := way_back(client)) else f"do {_words(offer)}"
    return f"do {_words(offer)}"


def _words(offer: Offer) -> str:
    return " ".join(offer.label.casefold().rstrip("….").split())


def _listed(client: Client, offers: list[Offer], indent: str = "  ") -> list[str]:
    return [f"{indent}{offer.label}: type {typed_for(client, offer)}" for offer in offers]


@command("status", "Say what the table waits for, and what you can do about it.", "anyone")
async def _status(asked: Asked) -> list[str]:
    client, status = asked.client, await read_status(asked.client)
    worth = "" if "outcome" in client.view else standing(client.view, status)
    return [*list_status(client, status), *filter(None, [worth])]


@command("menu", "List all that you can do with the table, its seats and its players.", "anyone")
async def _menu(asked: Asked) -> list[str]:
    client, table = asked.client, asked.table
    status = await read_status(client, menus=True)
    groups = [
        *((table["role_info"][role]["label"], each) for role, each in status.seats.items()),
        *((table["players"][who]["name"], each) for who, each in status.players.items()),
        ("The table", status.table),
    ]
    lines = list_status(client, status)
    for title, offers in groups:
        lines += [f"{title}:", *_listed(client, offers)] if offers else []
    return lines


@command("do WORDS", "Do what status or menu offers; its first words are enough.", "anyone")
async def _do(asked: Asked) -> list[str] | None:
    client = asked.client
    words = " ".join(asked.rest.casefold().split())
    sure, words = words.endswith(_CONFIRMATION), words.removesuffix(_CONFIRMATION)
    status = await read_status(client, menus=True)
    offers = [offer for offer in status.every_offer() if _words(offer).startswith(words)]
    offers = [offer for offer in offers if _words(offer) == words] or offers
    if not words or not offers:
        raise refusal("That is not on offer. Type menu for what is.")
    if any(other.request != offers[0].request for other in offers):
        ways = dict.fromkeys(typed_for(client, offer) for offer in offers)
        raise refusal(f"That could mean: {'; '.join(ways)}.")
    if (offer := offers[0]).among:
        raise refusal(f"Say to whom: {typed_for(client, offer)}.")
    if offer.kind == "configure":
        raise refusal(f"To see what can be set, type: {typed_for(client, offer)}")
    if offer.confirm and not sure:
        return [offer.confirm, f"If so, type: do {_words(offer)}{_CONFIRMATION}"]
    await accept(client, offer)
    return None
