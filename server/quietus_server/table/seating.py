"""Who is at the table, and who plays which role."""

from quietus_core.game import Role
from quietus_protocol.errors import RequestError
from quietus_protocol.requests import Assign, Claim, Release, Remove, Rename, SeatBot
from quietus_server.table import codes
from quietus_server.table.draft import Draft, checked_text, forbidden, timed_roles
from quietus_server.table.lobby import BOT_PREFIX, Lobby, Member
from quietus_server.table.play import require_roles


def admit(lobby: Lobby, player: str, code: str | None) -> bool:
    """Whether someone who joins with this code, or with none, does so as a spectator."""
    if code is None:
        if player in lobby.players or lobby.settings.public:
            return player not in lobby.players
        raise forbidden("You are not a player at this table. Ask its host for a link.")
    if codes.matches(code, lobby.invite):
        return False
    if codes.matches(code, lobby.watch):
        return True
    raise RequestError("not_found", "This link is not valid. The host may have renewed it.")


def enter(draft: Draft, code: str | None) -> None:
    caller = draft.caller
    if admit(draft.lobby, caller.player, code) or caller.player in draft.lobby.players:
        return
    if len(draft.lobby.players) >= draft.limits.players:
        raise forbidden(f"This table is full: it has {draft.limits.players} players.")
    draft.edit().players[caller.player] = Member(caller.name, caller.bot)
    draft.announce(f"{caller.name} joins the table.")


def rename(draft: Draft, request: Rename) -> None:
    name = checked_text(request.name, "A name", draft.limits.name)
    if name != draft.name:
        draft.announce(f"{draft.name} is now called {name}.")
        player = draft.caller.player
        draft.edit().players[player] = Member(name, draft.lobby.players[player].bot)


def remove(draft: Draft, request: Remove) -> None:
    leaving = request.player == draft.caller.player
    if not leaving:
        draft.require_host("remove a player")
    name = require_member(draft.lobby, request.player).name
    if request.player == draft.lobby.host:
        raise forbidden("The host cannot leave. Hand the table over, or close it.")
    lobby = draft.edit()
    _seat(draft, lobby.held_by(request.player), None)
    lobby.covered = {role: kept for role, kept in lobby.covered.items() if kept != request.player}
    del lobby.players[request.player]
    if leaving:
        draft.announce(f"{name} leaves the table.")
    else:
        lobby.invite = codes.new_code(lobby.id)
        draft.announce(f"{draft.name} removes {name} from the table, and renews the invite.")


def claim(draft: Draft, request: Claim) -> None:
    player = draft.caller.player
    roles = _changing(draft, request.roles, player)
    for role in roles:
        _require_open(draft, role)
    if roles:
        _seat(draft, roles, player)
        draft.announce(f"{draft.name} takes {draft.lobby.labels(roles)}.")


def release(draft: Draft, request: Release) -> None:
    if roles := _changing(draft, request.roles, None):
        _require_command_of(draft, roles)
        _seat(draft, roles, None)
        draft.announce(f"{draft.name} frees {draft.lobby.labels(roles)}.")


def assign(draft: Draft, request: Assign) -> None:
    name = require_member(draft.lobby, request.player).name
    if roles := _changing(draft, request.roles, request.player):
        for role in roles:
            _require_unrestricted(draft, role)
        _require_command_of(draft, roles)
        _seat(draft, roles, request.player)
        draft.announce(f"{draft.name} hands {draft.lobby.labels(roles)} to {name}.")


def seat_bot(draft: Draft, request: SeatBot) -> None:
    info = draft.table.game.info
    bot = request.bot or info.default_bot
    if bot not in info.bots:
        why = f"There is no bot called {bot!r}. Choose from: {', '.join(info.bots)}."
        raise RequestError("bad_request", why)
    roles = _changing(draft, request.roles, BOT_PREFIX + bot)
    absent = [role for role in roles if _may_cover(draft, role)]
    for role in roles:
        if not draft.lobby.roles[role].bots:
            raise forbidden(f"A server bot cannot play {draft.lobby.labels([role])}.")
        if role not in absent:
            _require_unrestricted(draft, role)
            _require_command_of(draft, [role])
    if roles:
        _seat(draft, [role for role in roles if role not in absent], BOT_PREFIX + bot)
        _cover(draft, absent, bot)
        draft.announce(f"{draft.name} passes {draft.lobby.labels(roles)} to the {bot} bot.")


def time_out(draft: Draft) -> None:
    if draft.view.get("deadline", float("inf")) <= draft.occasion.now:
        roles, bot = timed_roles(draft.lobby, draft.view), draft.table.game.info.default_bot
        _cover(draft, roles, bot)
        labels = draft.lobby.labels(roles)
        draft.announce(f"Time is up. The {bot} bot plays {labels} until someone takes over.")


def retire_bot(draft: Draft, bot: str) -> None:
    """Take a failing bot off its seats, so that people can play on."""
    if roles := draft.lobby.held_by(BOT_PREFIX + bot):
        for role in roles:
            _seat(draft, [role], draft.lobby.covered.get(role))
        draft.announce(f"The {bot} bot keeps failing, and gives up {draft.lobby.labels(roles)}.")


def require_member(lobby: Lobby, player: str) -> Member:
    if player not in lobby.players:
        raise RequestError("not_found", "That player is not at this table.")
    return lobby.players[player]


def _changing(draft: Draft, roles: list[Role], holder: str | None) -> list[Role]:
    """Those of the roles that `holder` does not have already."""
    known = require_roles(draft.lobby, roles)
    draft.require_unfinished()
    return [role for role in known if draft.lobby.seats.get(role) != holder]


def _seat(draft: Draft, roles: list[Role], holder: str | None) -> None:
    lobby = draft.edit()
    for role in roles:
        lobby.covered.pop(role, None)
        if holder is None:
            lobby.seats.pop(role, None)
        else:
            lobby.seats[role] = holder


def _cover(draft: Draft, roles: list[Role], bot: str) -> None:
    lobby = draft.edit()
    for role in roles:
        if role in lobby.seats:
            lobby.covered[role] = lobby.seats[role]
        lobby.seats[role] = BOT_PREFIX + bot


def _may_cover(draft: Draft, role: Role) -> bool:
    lobby = draft.lobby
    anothers = lobby.seats.get(role) not in (None, draft.caller.player) and not lobby.bot_in(role)
    if not anothers or draft.by_host:
        return False
    holds_up_play = role in draft.view["waiting"] and draft.is_gone(lobby.seats[role])
    return holds_up_play and draft.stands_in_for_host


def _require_unrestricted(draft: Draft, role: Role) -> None:
    if draft.lobby.roles[role].restricted:
        draft.require_host(f"hand out {draft.lobby.labels([role])}")


def _require_open(draft: Draft, role: Role) -> None:
    """The role must be free, or with a server bot and not kept for someone else."""
    lobby = draft.lobby
    owner = lobby.covered.get(role) if lobby.bot_in(role) else lobby.seats.get(role)
    if owner is None:
        _require_unrestricted(draft, role)
    elif owner != draft.caller.player:
        raise forbidden(f"{lobby.labels([role])} is taken by {lobby.players[owner].name}.")


def _require_command_of(draft: Draft, roles: list[Role]) -> None:
    if not draft.by_host:
        for role in roles:
            if draft.lobby.seats.get(role) != draft.caller.player:
                _require_open(draft, role)
