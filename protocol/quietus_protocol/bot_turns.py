"""When bots move. The server's bots and the SDK's keep the same manners."""

from typing import Any


def awaited(view: dict[str, Any], *, bots: bool) -> list[str]:
    """The roles being waited for that bots hold, or else those that people hold."""
    seats, players = view["table"]["seats"], view["table"]["players"]
    return [
        role
        for role in view["waiting"]
        if role in seats and players[seats[role]].get("bot", False) == bots
    ]


def bots_may_move(view: dict[str, Any], role: str | None = None) -> bool:
    """Bots let people go first, unless told to go ahead.

    A `role` whose prompt has a default is reacting, and does so at once.
    """
    table = view["table"]
    if table["status"] != "playing" or table["paused"] or table.get("resting"):
        return False
    if "default" in view.get("prompts", {}).get(role, ()):
        return True
    return table["go_ahead"] or not table["settings"]["bots_wait"] or not awaited(view, bots=False)
