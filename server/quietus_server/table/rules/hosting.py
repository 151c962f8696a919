"""The host's powers over a table."""

from quietus_protocol.errors import RequestError
from quietus_protocol.requests import Close, HandOver, Pause, Rematch, Renew, SeatBot, Start
from quietus_server.table import codes
from quietus_server.table.draft import Draft, forbidden
from quietus_server.table.info import TableInfo
from quietus_server.table.rules import absence, members, play
from quietus_server.table.rules.seating import require_member, seat_bot

_OLD_WATCH_CODES = 20


def require_start(draft: Draft, *, bots: bool) -> None:
    if not draft.in_charge:
        draft.require_host("start the game")
    draft.require_unfinished()
    if draft.info.status == "playing":
        raise RequestError("illegal", "The game has already started.")
    if free := [role for role in draft.info.needed() if not (bots and draft.info.roles[role].bots)]:
        why = f"Every role needs a player or a bot first. Still free: {draft.info.labels(free)}."
        raise RequestError("illegal", why)
    if draft.table.game.info.narrow:
        play.narrowed(draft, also=draft.info.needed())


def start(draft: Draft, request: Start) -> None:
    require_start(draft, bots=request.bots)
    if request.at is not None and request.at < draft.table.state.content_seq:
        raise RequestError("stale", "The options have changed since you looked. Look again.")
    if free := draft.info.needed():
        seat_bot(draft, SeatBot(roles=free))
    play.begin(draft)


def require_rematch(draft: Draft) -> None:
    if draft.info.parent:
        raise RequestError("illegal", "This table was played for another game. Go back to that.")
    if draft.info.status != "over":
        raise RequestError("illegal", "A rematch has to wait until this game is over.")


def name_rematch(draft: Draft, request: Rematch, new: TableInfo) -> None:
    if not draft.info.rematch:
        draft.edit().rematch = {"table": new.id, "watch": new.watch}
        draft.announce(f"{draft.name} calls for a rematch.")


def require_pause(draft: Draft, *, paused: bool) -> None:
    info = draft.info
    wakes = info.resting and not info.paused and bool(info.held_by(draft.caller.player))
    if not draft.in_charge and (paused or not (wakes or absence.stands_in_for_host(draft))):
        draft.require_host("pause or resume the game")
    if info.status != "playing":
        raise RequestError("illegal", "Only a running game can be paused.")


def pause(draft: Draft, request: Pause) -> None:
    require_pause(draft, paused=request.paused)
    if request.paused != draft.info.paused or (draft.info.resting and not request.paused):
        info = draft.edit()
        info.paused, info.resting = request.paused, False
        draft.announce(f"{draft.name} {'pauses' if request.paused else 'resumes'} the game.")


def require_close(draft: Draft) -> None:
    draft.require_host("close the table")
    draft.require_unfinished()
    absence.require_closable(draft)


def close(draft: Draft, request: Close) -> None:
    require_close(draft)
    draft.end({"result": "closed", "reason": "The host closed the table."})
    draft.announce(f"{draft.name} closes the table.")


def require_hand_over(draft: Draft, player: str) -> None:
    if not draft.by_host and player == draft.caller.player:
        absence.require_succession(draft)
        return
    draft.require_host("hand the table over")
    require_member(draft.info, player)
    if draft.info.parent and player != draft.info.host:
        raise forbidden("This table belongs to another game, and keeps its host.")


def hand_over(draft: Draft, request: HandOver) -> None:
    require_hand_over(draft, request.player)
    if request.player == (old := draft.info.host):
        return
    taking_over, info = not draft.by_host, draft.edit()
    info.host, name = request.player, info.name_of(request.player)
    if info.host == info.displaced:
        info.displaced = ""
    elif taking_over and info.displaced not in info.players:
        info.displaced = old
    took = f"{name} takes over as host from {info.name_of(old)}."
    draft.announce(took if taking_over else f"{name} is now the host.")


def renew(draft: Draft, request: Renew) -> None:
    draft.require_host("renew a link")
    if request.code == "invite":
        members.renew_invite(draft)
    else:
        info = draft.edit()
        info.old_watch = [*info.old_watch, info.watch][-_OLD_WATCH_CODES:]
        info.watch = codes.new_code(info.id)
    draft.announce(f"{draft.name} renews the {request.code} link.")
