"""Which rule judges which request, and what follows from any change."""

from collections.abc import Callable
from typing import Any

from quietus_core.game import Refused
from quietus_protocol import requests
from quietus_server.table.draft import Draft, forbidden
from quietus_server.table.info import BOT_PREFIX
from quietus_server.table.rules import (
    absence,
    chat,
    daily,
    hosting,
    members,
    orders,
    play,
    seating,
    setup,
)
from quietus_server.table.table import Verdict


def judge(draft: Draft, request: requests.Change, *found: Any) -> None:
    """Fill in the draft, or raise. `found` is what the rule needed slow work or I/O for."""
    if not (isinstance(request, requests.Chat) and draft.caller.spectator):
        require_player(draft)
    _RULES[type(request)](draft, request, *found)


def conclude(draft: Draft) -> Verdict | None:
    """The finished record, or None if the draft changes nothing."""
    if not draft.changed:
        return None
    info = draft.info
    if info.status == "lobby" and info.settings.autostart and info.seats:
        _start_if_ready(draft)
    if draft.info.status == "playing":
        if draft.info is not draft.table.info:
            _note_seats(draft)
            orders.lapse(draft)
        daily.note_attempt(draft)
        absence.keep_time(draft)
        play.lapse_go_ahead(draft)
        draft.show("undo", play.undoable_role(draft))
    return draft.verdict()


def require_player(draft: Draft) -> None:
    if draft.caller.spectator:
        raise forbidden("You are watching. To play, you need the invite link.")
    if draft.caller.player not in draft.info.players:
        raise forbidden("You are no longer a player at this table.")


def _start_if_ready(draft: Draft) -> None:
    info = draft.info
    # A rematch is for the same group, and so waits for no role that was empty before.
    if info.needed() if draft.record.seq == 1 and info.previous else info.free():
        return
    try:
        play.narrowed(draft)
    except Refused:
        return  # `status` says why the game has not started.
    play.begin(draft)


def _note_seats(draft: Draft) -> None:
    """The server fills the roles that it runs, and the table remembers who has played what."""
    info = draft.edit()
    for role in info.roles:
        if role in info.served and role not in info.seats:
            draft.seat([role], BOT_PREFIX + role)
        if (owner := info.owner(role)) and role not in (roles := info.played.get(owner, [])):
            info.played = info.played | {owner: [*roles, role]}


_RULES: dict[type[requests.Change], Callable[..., None]] = {
    requests.Claim: seating.claim,
    requests.Release: seating.release,
    requests.Assign: seating.assign,
    requests.SeatBot: seating.seat_bot,
    requests.Rename: members.rename,
    requests.Remove: members.remove,
    requests.Start: hosting.start,
    requests.Act: play.act,
    requests.Undo: play.undo,
    requests.GoAhead: play.go_ahead,
    requests.Instruct: orders.instruct,
    requests.EnterLadder: daily.enter,
    requests.Extend: absence.extend,
    requests.Chat: chat.say,
    requests.DeleteChat: chat.delete,
    requests.Configure: setup.configure,
    requests.Pause: hosting.pause,
    requests.Close: hosting.close,
    requests.HandOver: hosting.hand_over,
    requests.Renew: hosting.renew,
    requests.Rematch: hosting.name_rematch,
}
