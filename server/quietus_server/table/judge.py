"""Which rule judges which request."""

from collections.abc import Callable
from typing import Any

from quietus_protocol import requests
from quietus_server.table import hosting, play, seating
from quietus_server.table.draft import Draft, checked_text, forbidden


def judge(draft: Draft, request: requests.Change, *found: Any) -> None:
    """Fill in the draft, or raise. `found` is what the rule needed slow work or I/O for."""
    if not isinstance(request, requests.Chat):
        require_player(draft)
    _RULES[type(request)](draft, request, *found)
    if draft.lobby.status == "lobby" and draft.lobby.settings.autostart and not draft.lobby.free():
        play.begin(draft)


def require_player(draft: Draft) -> None:
    if draft.caller.spectator:
        raise forbidden("You are watching. To play, you need the invite link.")
    if draft.caller.player not in draft.lobby.players:
        raise forbidden("You are no longer a player at this table.")


def _chat(draft: Draft, request: requests.Chat) -> None:
    caller = draft.caller
    if not caller.spectator:
        require_player(draft)
    elif not draft.lobby.settings.spectator_chat:
        raise forbidden("The host has not allowed spectators to chat.")
    message = checked_text(request.text, "A chat line", draft.limits.chat)
    name = caller.name if caller.spectator else draft.name
    draft.record.events.append(
        {
            "type": "chat",
            "text": f"{name}{' (watching)' if caller.spectator else ''}: {message}",
            "player": caller.player,
            "name": name,
            "message": message,
            "time": int(draft.occasion.now),
            "spectator": caller.spectator,
        }
    )


_RULES: dict[type[requests.Change], Callable[..., None]] = {
    requests.Claim: seating.claim,
    requests.Release: seating.release,
    requests.Assign: seating.assign,
    requests.SeatBot: seating.seat_bot,
    requests.Rename: seating.rename,
    requests.Remove: seating.remove,
    requests.Start: play.start,
    requests.Act: play.act,
    requests.Undo: play.undo,
    requests.GoAhead: play.go_ahead,
    requests.Chat: _chat,
    requests.Configure: hosting.configure,
    requests.Pause: hosting.pause,
    requests.Close: hosting.close,
    requests.HandOver: hosting.hand_over,
    requests.Renew: hosting.renew,
    requests.Rematch: hosting.name_rematch,
}
