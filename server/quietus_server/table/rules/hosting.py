"""The host's powers over a table."""

from quietus_protocol.errors import RequestError
from quietus_protocol.requests import Close, HandOver, Pause, Rematch, Renew, SeatBot, Start
from quietus_server.table import codes
from quietus_server.table.draft import Draft, forbidden
from quietus_server.table.info import Lobby
from quietus_server.table.rules import absence, members, play
from quietus_server.table.rules.seating import require_member, seat_bot

_OLD_WATCH_CODES = 20


def require_start(draft: Draft, *, bots: bool) -> None:
    if not draft.in_charge:
        draft.require_host("start the game")
    draft.require_unfinished()
    if draft.lobby.status == "playing":
        raise RequestError("illegal", "The game has already started.")
    if free := [
        role for role in draft.lobby.needed() if not (bots and draft.lobby.roles[role].bots)
    ]:
        why = f"Every role needs a player or a bot first. Still free: {draft.lobby.labels(free)}."
        raise RequestError("illegal", why)
    if draft.table.game.info.narrow:
        play.narrowed(draft, also=draft.lobby.needed())


def start(draft: Draft, request: Start) -> None:
    require_start(draft, bots=request.bots)
    if request.at is not None and request.at < draft.table.memory.content_seq:
        raise RequestError("stale", "The options have changed since you looked. Look again.")
    if free := draft.lobby.needed():
        seat_bot(draft, SeatBot(roles=free))
    play.begin(draft)


def require_rematch(draft: Draft) -> None:
    if draft.lobby.parent:
        raise RequestError("illegal", "This table was played for another game. Go back to that.")
    if draft.lobby.status != "over":
        raise RequestError("illegal", "A rematch has to wait until this game is over.")


def name_rematch(draft: Draft, request: Rematch, new: Lobby) -> None:
    if not draft.lobby.rematch:
        draft.edit().rematch = {"table": new.id, "watch": new.watch}
        draft.announce(f"{draft.name} calls for a rematch.")


def require_pause(draft: Draft, *, paused: bool) -> None:
    lobby = draft.lobby
    wakes = lobby.resting and not lobby.paused and bool(lobby.held_by(draft.caller.player))
    if not draft.in_charge and (paused or not (wakes or absence.stands_in_for_host(draft))):
        draft.require_host("pause or resume the game")
    if lobby.status != "playing":
        raise RequestError("illegal", "Only a running game can be paused.")


def pause(draft: Draft, request: Pause) -> None:
    require_pause(draft, paused=request.paused)
    if request.paused != draft.lobby.paused or (draft.lobby.resting and not request.paused):
        lobby = draft.edit()
        lobby.paused, lobby.resting = request.paused, False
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
    require_member(draft.lobby, player)
    if draft.lobby.parent and player != draft.lobby.host:
        raise forbidden("This table belongs to another game, and keeps its host.")


def hand_over(draft: Draft, request: HandOver) -> None:
    require_hand_over(draft, request.player)
    if request.player == (old := draft.lobby.host):
        return
    taking_over, lobby = not draft.by_host, draft.edit()
    lobby.host, name = request.player, lobby.name_of(request.player)
    if lobby.host == lobby.displaced:
        lobby.displaced = ""
    elif taking_over and lobby.displaced not in lobby.players:
        lobby.displaced = old
    took = f"{name} takes over as host from {lobby.name_of(old)}."
    draft.announce(took if taking_over else f"{name} is now the host.")


def renew(draft: Draft, request: Renew) -> None:
    draft.require_host("renew a link")
    if request.code == "invite":
        members.renew_invite(draft)
    else:
        lobby = draft.edit()
        lobby.old_watch = [*lobby.old_watch, lobby.watch][-_OLD_WATCH_CODES:]
        lobby.watch = codes.new_code(lobby.id)
    draft.announce(f"{draft.name} renews the {request.code} link.")
