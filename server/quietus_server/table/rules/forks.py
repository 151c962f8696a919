"""New tables made from old ones: a fork goes on from a position, and `again` starts afresh."""

from collections.abc import Collection
from random import Random
from typing import Any

from quietus_core.game import Role, Setup
from quietus_protocol.errors import RequestError
from quietus_protocol.requests import Again, Fork
from quietus_server.table import codes, receipts
from quietus_server.table.draft import Draft, forbidden
from quietus_server.table.info import BOT_PREFIX, Origin, TableInfo
from quietus_server.table.position import Position
from quietus_server.table.rules import setup


def own_roles(old: Draft) -> list[Role]:
    info, caller = old.info, old.caller
    return [] if caller.spectator else [r for r in info.roles if info.owner(r) == caller.player]


def require_forkable(old: Draft) -> None:
    _require_self_contained(old, "forked")
    if _keeps_secrets(old) and not old.table.game.info.redeal:
        when = "until it is over" if old.info.status == "playing" else "by you"
        raise forbidden(f"This game cannot be forked {when}: that could show what is hidden.")
    if old.info.attempt and old.info.status == "playing" and not own_roles(old):
        raise forbidden("Until it is over, only its players can fork a daily challenge.")


def require_reviewable(old: Draft) -> None:
    """A review is many forks, which bots play."""
    if old.info.status != "over":
        raise RequestError("illegal", "A game can be reviewed once it is over.")
    _require_self_contained(old, "reviewed")
    if _keeps_secrets(old) or not all(role.bots for role in old.info.roles.values()):
        raise RequestError("illegal", "Bots cannot play this game out, so it has no review.")


def fork(table_id: str, old: Draft, request: Fork, position: Position) -> Draft:
    """The first record of a table that plays on from `position`."""
    table, info, own = old.table, old.info, own_roles(old)
    game_state = position.state
    if table.game.outcome(game_state):
        raise RequestError("illegal", "The game was over by then. Choose an earlier position.")
    if redeal := table.game.info.redeal:
        known = frozenset(own if _keeps_secrets(old) else info.roles)
        game_state = redeal(game_state, known, Random(codes.new_secret()))
    shown = Setup({}, info.shown, seats=info.role_options)
    draft = _opened(
        table_id, old, request, setup.Prepared({}, shown, info.roles, table.state.content, b"")
    )
    new = draft.edit()
    new.status, new.fork = "playing", Origin(info.id, request.seq)
    draft.seat(_roles_in_fork(old, game_state), old.caller.player)
    _seat_bots(old, draft, table.game.info.default_bot)
    draft.record.kind = "start"
    del draft.view["preview"]
    draft.announce(f"{draft.name} plays on from another game's position, with new dice.")
    draft.move_to(game_state)
    return draft


def again_options(old: Draft) -> dict[str, Any]:
    """Secret options stay with their author."""
    if old.caller.spectator:
        raise forbidden("Only a table's players can play it again.")
    return setup.asked_again(old, _own_secrets(old))


def again(table_id: str, old: Draft, request: Again, prepared: setup.Prepared) -> Draft:
    """The first record of a lobby for the same game. Other people's seats are left free."""
    draft = _opened(table_id, old, request, prepared)
    draft.seat([role for role in own_roles(old) if role in draft.info.roles], old.caller.player)
    _seat_bots(old, draft, "")
    draft.announce(f"{draft.name} opens the table.")
    return draft


def _keeps_secrets(old: Draft) -> bool:
    """Whether a state of this table may hold something that the caller is not to know."""
    info, game_info = old.info, old.table.game.info
    if info.status != "over":
        return not game_info.no_secrets
    own = own_roles(old)
    hidden = any(each.private and role not in own for role, each in info.roles.items())
    return hidden and not game_info.opens_at_end


def _require_self_contained(old: Draft, deed: str) -> None:
    if old.info.status == "lobby" or not old.table.state.position:
        raise RequestError("illegal", "The game has not started.")
    if old.table.game.info.services:
        why = f"This game cannot be {deed}: parts of it are played at other tables."
        raise RequestError("illegal", why)
    if old.info.secrets.keys() - _own_secrets(old):
        raise forbidden(f"This game cannot be {deed}: that would show its secret options.")


def _opened(table_id: str, old: Draft, request: Again | Fork, prepared: setup.Prepared) -> Draft:
    caller = old.caller
    draft = setup.blank(table_id, old.info.game, None, caller, prepared, old.context)
    draft.record.request, draft.record.digest = request.id, receipts.digest(request)
    # A device that has only a recovery link does not know the player's name.
    member = old.info.players.get(caller.player)
    draft.add_member(caller.player, member.name if member else caller.name, caller.bot)
    draft.edit().secrets = dict.fromkeys(sorted(_own_secrets(old)), caller.player)
    return draft


def _own_secrets(old: Draft) -> set[str]:
    mine = "" if old.caller.spectator else old.caller.player
    return {name for name, author in old.info.secrets.items() if author == mine}


def _roles_in_fork(old: Draft, game_state: Any) -> list[Role]:
    """Whoever is out of the game there also gets a seat whose turn it is, or could only watch."""
    game, own = old.table.game, own_roles(old)
    waiting = game.waiting(game_state)
    if not own:
        return _roles_for_newcomer(old.info, waiting)
    out = game.info.out(game_state) if game.info.out else ()
    return [*own, *waiting[:1]] if set(own) <= set(out) else own


def _roles_for_newcomer(info: TableInfo, waiting: Collection[Role]) -> list[Role]:
    """Someone who had no seat plays the whole team, or the rival whose turn it is."""
    team = info.roles[next(iter(waiting))].team
    return [role for role, each in info.roles.items() if each.team == team]


def _seat_bots(old: Draft, new: Draft, for_people: str) -> None:
    """The old table's own bots keep their seats, and `for_people` gets the others."""
    known = new.table.game.info.bots
    for role in new.info.free():
        if role in old.info.roles and new.info.roles[role].bots:
            bot = None if role in old.info.covered else old.info.bot_in(role)
            if name := bot if bot in known else for_people:
                new.seat([role], BOT_PREFIX + name)
