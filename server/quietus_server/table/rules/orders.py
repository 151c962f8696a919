"""Standing orders to the bots among one's teammates."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from quietus_core.game import Orders, Refused, Role
from quietus_core.registry import find_game
from quietus_protocol.errors import RequestError
from quietus_protocol.requests import Instruct
from quietus_server.table.draft import Draft, forbidden
from quietus_server.table.info import TableInfo
from quietus_server.table.names import checked_text
from quietus_server.table.position import Position
from quietus_server.table.rules.play import require_roles
from quietus_server.table.rules.teams import is_rival

_FREE = "free"


def instruct(draft: Draft, request: Instruct) -> None:
    role, info = request.role, draft.info
    orders = require_instructable(draft, role)
    order = checked_text(request.order, "An order", draft.limits.command)
    if order.strip().lower() == _FREE:
        order, words = _FREE, "use its own judgement"
    else:
        order, words = orders.check(draft.table.game_state, role, order)
    if order != info.orders.get(role, _FREE):
        standing = info.orders | {role: order}
        draft.edit().orders = {key: each for key, each in standing.items() if each != _FREE}
        draft.announce(f"{draft.name} tells {info.labels([role])} to {words}.")


def require_instructable(draft: Draft, role: Role) -> Orders:
    info, player = draft.info, draft.caller.player
    label = info.labels(require_roles(info, [role]))
    if (orders := draft.table.game.info.orders) is None:
        raise RequestError("bad_request", "The bots of this game take no orders.")
    if draft.caller.spectator or not (player in info.owners() or draft.in_charge):
        raise forbidden("Only the host and those who have a seat can give orders.")
    if is_rival(info, player, role):
        raise forbidden(f"You have no say over {label}: you are a rival.")
    draft.require_unfinished()
    if info.status == "lobby":
        raise RequestError("illegal", "Orders have to wait until the game has started.")
    if not _has_bot(info, role):
        who = info.name_of(info.seats[role]) if role in info.seats else "Nobody"
        raise forbidden(f"{who} plays {label}, and only bots take orders.")
    return orders


def lapse(draft: Draft) -> None:
    """An order ends when a person takes the seat, so a bot that covers later starts afresh."""
    info = draft.info
    if any(not _has_bot(info, role) for role in info.orders):
        draft.edit().orders = {r: each for r, each in info.orders.items() if _has_bot(info, r)}


def instructable(draft: Draft) -> tuple[Role, ...]:
    """The roles to which the caller may give orders."""
    roles = []
    for role in draft.info.roles:
        with suppress(RequestError, Refused):
            require_instructable(draft, role)
            roles.append(role)
    return tuple(roles)


def intents(info: TableInfo, position: Position, allowed: Collection[Role]) -> dict[Role, Any]:
    if info.status != "playing" or (orders := find_game(info.game).info.orders) is None:
        return {}
    found = {}
    for role in filter(lambda role: _has_bot(info, role), info.roles):
        order, held = info.orders.get(role, ""), info.played_with(role)
        bot, theirs = info.bot_in(role) or "", info.orders_of(held)
        intent = orders.intent(position.state, role, order, bot, held, theirs)
        found[role] = {"text": intent.text, "obeys": intent.obeys, "may_instruct": role in allowed}
        found[role] |= {"order": order} if order else {}
    return found


def _has_bot(info: TableInfo, role: Role) -> bool:
    return role in info.seats and not info.is_person(info.seats[role])
