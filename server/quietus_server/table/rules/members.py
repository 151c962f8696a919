"""Who is at the table: coming in, being renamed, and leaving."""

from quietus_protocol.errors import RequestError
from quietus_protocol.requests import Remove, Rename
from quietus_server.table import allowances, codes, names
from quietus_server.table.draft import Draft, forbidden
from quietus_server.table.info import TableInfo, Taken
from quietus_server.table.rules import absence, seating
from quietus_server.table.rules.teams import is_rival

REMOVED = "The host has removed you from this table."


def admit(info: TableInfo, player: str, code: str | None, *, public_tables: bool = True) -> bool:
    """Whether someone who joins with this code, or with none, does so as a spectator."""
    if code is not None and codes.matches(code, info.invite):
        # A side table's invite is never renewed, since its parent has passed it on.
        if info.parent and player in info.removed:
            raise forbidden("This table is played for a seat that is no longer yours.")
        return False
    watching = code is not None and codes.matches(code, info.watch)
    # A screen that was meant only to watch must never be shown a player's secrets.
    if player in info.players and not watching and code not in info.old_watch:
        return False
    if code is not None and not watching:
        why = "This link is not valid. The host may have renewed it."
        raise RequestError("not_found", REMOVED if player in info.removed else why)
    if player in info.removed:
        raise forbidden(REMOVED)
    if watching or (info.settings.public and public_tables):
        return True
    raise forbidden("You are not a player at this table. Ask its host for a link.")


def enter(draft: Draft, code: str | None) -> None:
    if not admit(draft.info, draft.caller.player, code):
        _add_caller(draft)


def follow_rematch(draft: Draft, previous: TableInfo) -> None:
    """A player of the table before comes in without a code, however late they came to that one."""
    info, player = draft.info, draft.caller.player
    if info.previous == previous.id and player in previous.players and player not in info.removed:
        _add_caller(draft)


def awaits_program(info: TableInfo, player: str) -> bool:
    """Whether a bot covers for a program that has yet to follow its table to this rematch."""
    return info.status != "over" and not info.is_person(player) and bool(info.kept_for(player))


def seat_program(draft: Draft) -> None:
    if awaits_program(draft.info, player := draft.caller.player):
        draft.seat(roles := draft.info.kept_for(player), player)
        draft.announce(f"{draft.name} takes back {draft.info.labels(roles)}.")


def rename(draft: Draft, request: Rename) -> None:
    old, player = draft.name, draft.caller.player
    asked = names.checked_name(request.name, draft.limits.name)
    if (name := draft.add_member(player, asked, draft.info.players[player].bot)) != old:
        draft.announce(f"{old} is now called {name}.")


def require_removable(draft: Draft, player: str) -> None:
    if player != draft.caller.player:
        draft.require_host("remove a player")
        absence.require_removable(draft, player)
    if player == draft.info.host:
        raise forbidden("The host cannot leave. Hand the table over, or close it.")
    if draft.info.parent and player == draft.info.parent.holder:
        raise forbidden("This table is played for a seat in another game. Give up that seat.")


def remove(draft: Draft, request: Remove) -> None:
    player = request.player
    require_removable(draft, player)
    if player not in draft.info.players and allowances.has_spoken(draft.table.state, player):
        if player not in draft.info.removed:
            draft.edit().removed = [*draft.info.removed, player]
            draft.announce(f"{draft.name} sends a spectator away.")
        return
    name = seating.require_member(draft.info, player).name
    if player == draft.caller.player:
        drop(draft, player, for_good=False)
        draft.announce(f"{name} leaves the table.")
    else:
        drop(draft, player, for_good=True)
        renew_invite(draft)
        draft.announce(f"{draft.name} removes {name} from the table, and renews the invite.")


def drop(draft: Draft, player: str, *, for_good: bool) -> None:
    """Take a player off the table, and free their seats."""
    info = draft.edit()
    roles = info.held_by(player) + info.kept_for(player)
    rival = [role for role in roles if is_rival(info, draft.caller.player, role)]
    wronged = rival if absence.is_away(draft, player) else []
    draft.seat(roles, None)
    lost = [role for role, taken in info.taken.items() if taken.player == player]
    if for_good and info.status == "playing" and not info.parent:
        lost += [role for role in roles if role not in info.taken and role not in info.served]
    info.taken = info.taken | {role: Taken(player, False, role in wronged) for role in lost}
    info.late = [each for each in info.late if each != player]
    del info.players[player]
    if for_good:
        info.removed = [*info.removed, player][-draft.limits.joins :]


def renew_invite(draft: Draft) -> None:
    """The invite of the table before a rematch is a way in too, so it lapses with this one."""
    info = draft.edit()
    info.invite, info.previous = codes.new_code(info.id), ""


def _add_caller(draft: Draft) -> None:
    caller = draft.caller
    if caller.player in draft.info.players:
        return
    if len(draft.info.players) >= draft.limits.players:
        raise forbidden(f"This table is full: it has {draft.limits.players} players.")
    if not allowances.has_joined(draft.table.state, caller.player):
        draft.record.counter = allowances.NEW_PLAYERS
    draft.announce(f"{draft.add_member(caller.player, caller.name, caller.bot)} joins the table.")
