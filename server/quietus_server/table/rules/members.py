"""Who is at the table: coming in, being renamed, and leaving."""

from quietus_protocol.errors import RequestError
from quietus_protocol.requests import Remove, Rename
from quietus_server.table import allowances, codes, names
from quietus_server.table.draft import Draft, forbidden
from quietus_server.table.info import Lobby, Taken
from quietus_server.table.rules import absence, seating

REMOVED = "The host has removed you from this table."


def admit(lobby: Lobby, player: str, code: str | None, *, public_tables: bool = True) -> bool:
    """Whether someone who joins with this code, or with none, does so as a spectator."""
    if code is not None and codes.matches(code, lobby.invite):
        # A side table's invite is never renewed, since its parent has passed it on.
        if lobby.parent and player in lobby.removed:
            raise forbidden("This table is played for a seat that is no longer yours.")
        return False
    watching = code is not None and codes.matches(code, lobby.watch)
    # A screen that was meant only to watch must never be shown a player's secrets.
    if player in lobby.players and not watching and code not in lobby.old_watch:
        return False
    if code is not None and not watching:
        raise RequestError("not_found", "This link is not valid. The host may have renewed it.")
    if player in lobby.removed:
        raise forbidden(REMOVED)
    if watching or (lobby.settings.public and public_tables):
        return True
    raise forbidden("You are not a player at this table. Ask its host for a link.")


def enter(draft: Draft, code: str | None) -> None:
    if not admit(draft.lobby, draft.caller.player, code):
        _add_caller(draft)


def follow_rematch(draft: Draft, previous: Lobby) -> None:
    """A player of the table before comes in without a code, however late they came to that one."""
    lobby, player = draft.lobby, draft.caller.player
    if lobby.previous == previous.id and player in previous.players and player not in lobby.removed:
        _add_caller(draft)


def awaits_program(lobby: Lobby, player: str) -> bool:
    """Whether a bot covers for a program that has yet to follow its table to this rematch."""
    return lobby.status != "over" and not lobby.is_person(player) and bool(lobby.kept_for(player))


def seat_program(draft: Draft) -> None:
    if awaits_program(draft.lobby, player := draft.caller.player):
        draft.seat(roles := draft.lobby.kept_for(player), player)
        draft.announce(f"{draft.name} takes back {draft.lobby.labels(roles)}.")


def rename(draft: Draft, request: Rename) -> None:
    old, player = draft.name, draft.caller.player
    asked = names.checked_name(request.name, draft.limits.name)
    if (name := draft.add_member(player, asked, draft.lobby.players[player].bot)) != old:
        draft.announce(f"{old} is now called {name}.")


def require_removable(draft: Draft, player: str) -> None:
    if player != draft.caller.player:
        draft.require_host("remove a player")
        absence.require_removable(draft, player)
    if player == draft.lobby.host:
        raise forbidden("The host cannot leave. Hand the table over, or close it.")
    if draft.lobby.parent and player == draft.lobby.parent.holder:
        raise forbidden("This table is played for a seat in another game. Give up that seat.")


def remove(draft: Draft, request: Remove) -> None:
    player = request.player
    require_removable(draft, player)
    if player not in draft.lobby.players and allowances.has_spoken(draft.table.memory, player):
        if player not in draft.lobby.removed:
            draft.edit().removed = [*draft.lobby.removed, player]
            draft.announce(f"{draft.name} sends a spectator away.")
        return
    name = seating.require_member(draft.lobby, player).name
    if player == draft.caller.player:
        drop(draft, player, for_good=False)
        draft.announce(f"{name} leaves the table.")
    else:
        drop(draft, player, for_good=True)
        renew_invite(draft)
        draft.announce(f"{draft.name} removes {name} from the table, and renews the invite.")


def drop(draft: Draft, player: str, *, for_good: bool) -> None:
    """Take a player off the table, and free their seats."""
    lobby = draft.edit()
    roles = lobby.held_by(player) + lobby.kept_for(player)
    draft.seat(roles, None)
    lost = [role for role, taken in lobby.taken.items() if taken.player == player]
    if for_good and lobby.status == "playing" and not lobby.parent:
        lost += [role for role in roles if role not in lobby.taken and role not in lobby.served]
    lobby.taken = lobby.taken | dict.fromkeys(lost, Taken(player, away=False))
    lobby.late = [each for each in lobby.late if each != player]
    del lobby.players[player]
    if for_good:
        lobby.removed = [*lobby.removed, player][-draft.limits.joins :]


def renew_invite(draft: Draft) -> None:
    """The invite of the table before a rematch is a way in too, so it lapses with this one."""
    lobby = draft.edit()
    lobby.invite, lobby.previous = codes.new_code(lobby.id), ""


def _add_caller(draft: Draft) -> None:
    caller = draft.caller
    if caller.player in draft.lobby.players:
        return
    if len(draft.lobby.players) >= draft.limits.players:
        raise forbidden(f"This table is full: it has {draft.limits.players} players.")
    if not allowances.has_joined(draft.table.memory, caller.player):
        draft.record.counter = allowances.NEW_PLAYERS
    draft.announce(f"{draft.add_member(caller.player, caller.name, caller.bot)} joins the table.")
