"""Who plays which role. `rights` says who may change that."""

from quietus_core.game import Role
from quietus_protocol.errors import RequestError
from quietus_protocol.requests import Assign, Claim, Release, SeatBot
from quietus_server.table.draft import Draft, forbidden
from quietus_server.table.info import BOT_PREFIX, Lobby, Member, Taken
from quietus_server.table.rules import absence, rights
from quietus_server.table.rules.play import require_roles


def claim(draft: Draft, request: Claim) -> None:
    player = draft.caller.player
    if roles := _changing(draft, request.roles, player):
        for role in roles:
            rights.require_claim(draft, role)
        back = all(rights.may_take_back(draft, role) for role in roles)
        for role in roles:
            if rights.may_take_back(draft, role):
                _forget_taking(draft, role)
        draft.seat(roles, player)
        draft.announce(f"{draft.name} takes {'back ' * back}{draft.lobby.labels(roles)}.")


def release(draft: Draft, request: Release) -> None:
    if roles := _changing(draft, request.roles, None):
        for role in roles:
            rights.require_release(draft, role)
        move(draft, roles, None)
        draft.announce(f"{draft.name} frees {draft.lobby.labels(roles)}.")


def assign(draft: Draft, request: Assign) -> None:
    name = require_member(draft.lobby, request.player).name
    if roles := _changing(draft, request.roles, request.player):
        for role in roles:
            rights.require_assign(draft, role, request.player)
        move(draft, roles, request.player)
        draft.announce(f"{draft.name} hands {draft.lobby.labels(roles)} to {name}.")


def seat_bot(draft: Draft, request: SeatBot) -> None:
    info, lobby = draft.table.game.info, draft.lobby
    bot = request.bot or info.default_bot
    if bot not in info.bots:
        why = f"There is no bot called {bot!r}. Choose from: {', '.join(info.bots)}."
        raise RequestError("bad_request", why)
    roles = _changing(draft, request.roles, BOT_PREFIX + bot)
    roles = [role for role in roles if not (role in lobby.served and lobby.bot_in(role))]
    terms = {role: rights.bot_terms(draft, role, keep=request.keep) for role in roles}
    for role, (kept, pick) in terms.items():
        if bot != info.default_bot and not pick:
            why = f"You cannot choose the bot for {lobby.labels([role])}"
            raise forbidden(f"{why}: only the {info.default_bot} bot may take it.")
        if kept:
            absence.cover(draft, [role], bot)
        else:
            move(draft, [role], BOT_PREFIX + (role if role in lobby.served else bot))
    if served := [role for role in roles if role in lobby.served]:
        draft.announce(f"{draft.name} passes {lobby.labels(served)} to the server.")
    if played := [role for role in roles if role not in served]:
        kept = all(terms[role].kept for role in played)
        until = ", until its player takes it back" if kept else ""
        draft.announce(f"{draft.name} passes {lobby.labels(played)} to the {bot} bot{until}.")


def retire_bot(draft: Draft, bot: str) -> None:
    """Take a failing bot off its seats, so that people can play on."""
    if roles := draft.lobby.held_by(BOT_PREFIX + bot):
        for role in roles:
            draft.seat([role], draft.lobby.covered.get(role))
        draft.announce(f"The {bot} bot keeps failing, and gives up {draft.lobby.labels(roles)}.")


def move(draft: Draft, roles: list[Role], holder: str | None) -> None:
    """Seat `holder`, and note each role that its owner loses at another's hand."""
    for role in roles:
        lobby, owner = draft.lobby, draft.lobby.owner(role)
        taken = lobby.taken.get(role)
        if taken and taken.player == holder:
            _forget_taking(draft, role)
        elif (
            owner is not None
            and owner not in (draft.caller.player, holder)
            and lobby.status == "playing"
            and not (lobby.parent or role in lobby.served or (taken and taken.away))
        ):
            draft.edit().taken = lobby.taken | {role: Taken(owner, absence.is_away(draft, owner))}
        draft.seat([role], holder)


def require_member(lobby: Lobby, player: str) -> Member:
    if player not in lobby.players or player.startswith(BOT_PREFIX):
        raise RequestError("not_found", "That player is not at this table.")
    return lobby.players[player]


def _forget_taking(draft: Draft, role: Role) -> None:
    draft.edit().taken = {key: each for key, each in draft.lobby.taken.items() if key != role}


def _changing(draft: Draft, roles: list[Role], holder: str | None) -> list[Role]:
    """Those of the roles that `holder` does not have already."""
    known = require_roles(draft.lobby, roles)
    draft.require_unfinished()
    return [role for role in known if draft.lobby.seats.get(role) != holder]
