"""The two top lines' account of what a live table waits for."""

import math

from rich.text import Text

from quietus_client.sdk.client import Client
from quietus_client.table.status import Offer, Status
from quietus_client.tui import seating
from quietus_client.tui.styled_text import AMBER, ASH, GOLD, button, spaced, styled

OFFERS_KEY = "d"


def corner(client: Client, status: Status, seconds_left: float | None, room: int) -> Text:
    """The short form, which a replay shows too. `room` is the columns for its sentence."""
    view = client.view
    table = view["table"]
    if table["status"] == "over":
        return seating.turn(view)
    if table["paused"]:
        badge = styled((" PAUSED ", f"bold reverse {AMBER}"))
    elif client.awaited or (status.mine and status.offer("visit")):
        whom = seating.few([seating.label(view, role) for role in client.awaited])
        badge = spaced([(" YOUR TURN ", f"bold reverse {GOLD}"), whom], " ")
    else:
        badge = styled("" if _needs_a_line(client, status) else status.text)
        badge.truncate(max(room, 1), overflow="ellipsis")
    return spaced([badge, countdown(seconds_left)], " ")


def line(client: Client, status: Status) -> Text:
    """The whole sentence and the best way on; or nothing, when the corner says all there is."""
    if not _needs_a_line(client, status):
        return styled()
    said = styled((status.text, AMBER if status.away else ""))
    # The lobby lists its offers itself.
    key = None if client.view["table"]["status"] == "lobby" else offers_key(status)
    return spaced([said, button(*key) if key else ""], "  ")


def offers_key(status: Status) -> tuple[str, str] | None:
    if not (offers := _notable(status)):
        return None
    return OFFERS_KEY, offers[0].label + (f" (+{len(offers) - 1})" if offers[1:] else "")


def countdown(seconds_left: float | None) -> Text:
    if seconds_left is None:
        return styled()
    minutes, seconds = divmod(math.ceil(seconds_left), 60)
    left = f"{minutes // 60} h" if minutes >= 120 else f"{minutes}:{seconds:02}"
    return styled((f"{left} left", ASH if minutes else f"bold {AMBER}"))


def _notable(status: Status) -> list[Offer]:
    """Letting the bots go has a key of its own."""
    return [offer for offer in status.offers if offer.kind != "go_ahead"]


def _needs_a_line(client: Client, status: Status) -> bool:
    table = client.view["table"]
    if table["status"] != "playing" or table["paused"] or table.get("resting") or status.away:
        return True
    if client.awaited:
        return bool(status.offer("visit") or status.offer("take_back"))
    return bool(_notable(status))
