"""Who plays which role. `rights` says who may change that."""

from quietus_core.game import Role
from quietus_protocol.errors import RequestError
from quietus_protocol.requests import Assign, Claim, Release, SeatBot
from quietus_server.table.draft import Draft, forbidden
from quietus_server.table.info import BOT_PREFIX, Member, TableInfo, Taken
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
        draft.announce(f"{draft.name} takes {'back ' * back}{draft.info.labels(roles)}.")


def release(draft: Draft, request: Release) -> None:
    if roles := _changing(draft, request.roles, None):
        for role in roles:
            rights.require_release(draft, role)
        move(draft, roles, None)
        draft.announce(f"{draft.name} frees {draft.info.labels(roles)}.")


def assign(draft: Draft, request: Assign) -> None:
    name = require_member(draft.info, request.player).name
    if roles := _changing(draft, request.roles, request.player):
        for role in roles:
            rights.require_assign(draft, role, request.player)
        move(draft, roles, request.player)
        draft.announce(f"{draft.name} hands {draft.info.labels(roles)} to {name}.")


def seat_bot(draft: Draft, request: SeatBot) -> None:
    game_info, info = draft.table.game.info, draft.info
    bot = request.bot or game_info.default_bot
    if bot not in game_info.bots:
        why = f"There is no bot called {bot!r}. Choose from: {', '.join(game_info.bots)}."
        raise RequestError("bad_request", why)
    roles = _changing(draft, request.roles, BOT_PREFIX + bot)
    roles = [role for role in roles if not (role in info.served and info.bot_in(role))]
    terms = {role: rights.bot_terms(draft, role, keep=request.keep) for role in roles}
    for role, (kept, pick) in terms.items():
        if bot != game_info.default_bot and not pick:
            why = f"You cannot choose the bot for {info.labels([role])}"
            raise forbidden(f"{why}: only the {game_info.default_bot} bot may take it.")
        if kept:
            absence.cover(draft, [role], bot)
        else:
            move(draft, [role], BOT_PREFIX + (role if role in info.served else bot))
    if served := [role for role in roles if role in info.served]:
        draft.announce(f"{draft.name} passes {info.labels(served)} to the server.")
    if played := [role for role in roles if role not in served]:
        draft.edit().retired = [each for each in info.retired if each != bot]
        kept = all(terms[role].kept for role in played)
        until = ", until its player takes it back" if kept else ""
        draft.announce(f"{draft.name} passes {info.labels(played)} to the {bot} bot{until}.")


def retire_bot(draft: Draft, bot: str) -> None:
    """Take a failing bot off its seats, so that people can play on."""
    if roles := draft.info.held_by(BOT_PREFIX + bot):
        for role in roles:
            draft.seat([role], draft.info.covered.get(role))
        draft.edit().retired = sorted({*draft.info.retired, bot})
        draft.announce(f"The {bot} bot keeps failing, and gives up {draft.info.labels(roles)}.")


def move(draft: Draft, roles: list[Role], holder: str | None) -> None:
    """Seat `holder`, and note each role that its owner loses at another's hand."""
    for role in roles:
        info, owner = draft.info, draft.info.owner(role)
        taken = info.taken.get(role)
        if taken and taken.player == holder:
            _forget_taking(draft, role)
        elif (
            owner is not None
            and owner not in (draft.caller.player, holder)
            and info.status == "playing"
            and not (info.parent or role in info.served or (taken and taken.away))
        ):
            draft.edit().taken = info.taken | {role: Taken(owner, absence.is_away(draft, owner))}
        draft.seat([role], holder)


def require_member(info: TableInfo, player: str) -> Member:
    if player not in info.players or player.startswith(BOT_PREFIX):
        raise RequestError("not_found", "That player is not at this table.")
    return info.players[player]


def _forget_taking(draft: Draft, role: Role) -> None:
    draft.edit().taken = {key: each for key, each in draft.info.taken.items() if key != role}


def _changing(draft: Draft, roles: list[Role], holder: str | None) -> list[Role]:
    """Those of the roles that `holder` does not have already."""
    known = require_roles(draft.info, roles)
    draft.require_unfinished()
    return [role for role in known if draft.info.seats.get(role) != holder]
