"""Starting, moving and taking back."""

import msgspec

from quietus_core.dice import SeededDice
from quietus_core.game import Role
from quietus_protocol.courtesy import awaited
from quietus_protocol.errors import RequestError
from quietus_protocol.patch import merge
from quietus_protocol.requests import Act, GoAhead, Undo
from quietus_server.table.draft import Draft, forbidden
from quietus_server.table.lobby import Lobby
from quietus_server.table.names import checked_text
from quietus_server.table.table import load_state


def begin(draft: Draft) -> None:
    table = draft.table
    dice = SeededDice(table.lobby.seed)
    state, events = table.game.start(draft.options(), dice)
    draft.edit().status = "playing"
    draft.record.kind, draft.record.draws = "start", dice.draws
    draft.view.pop("preview", None)
    draft.announce("The game begins.")
    draft.emit(events)
    draft.move_to(state)


def act(draft: Draft, request: Act) -> None:
    table, record = draft.table, draft.record
    require_holder(draft.lobby, draft.caller.player, request.role)
    record.role = request.role
    record.command = checked_text(request.command, "A command", draft.limits.command)
    _require_running(draft, request.at)
    dice = SeededDice(table.lobby.seed, table.memory.drawn)
    state, events = table.game.apply(table.state, record.role, record.command, dice)
    draft.emit(events)
    draft.move_to(state)
    record.draws = dice.draws
    record.undoable = not (
        dice.draws
        or draft.lobby.status == "over"
        or draft.lobby.bot_in(record.role)
        or any(event.irreversible for event in events)
    )


def undo(draft: Draft, request: Undo) -> None:
    table, memory = draft.table, draft.table.memory
    _require_running(draft, request.at)
    if not memory.standing:
        why = "There is nothing to undo: a roll, a revelation or a bot's move cannot be taken back."
        raise RequestError("illegal", why)
    latest = memory.standing[-1]
    if latest.player != draft.caller.player:
        raise forbidden("The latest command was another player's; only they can take it back.")
    require_holder(draft.lobby, latest.player, latest.role)
    position = merge(memory.position, msgspec.msgpack.decode(latest.inverse))
    draft.move_to(load_state(table.game, memory.content, position))
    text = f"{draft.name} takes back the last command of {draft.lobby.labels([latest.role])}."
    draft.record.events.append({"type": "undo", "text": text, "role": latest.role})


def go_ahead(draft: Draft, request: GoAhead) -> None:
    _require_running(draft, None)
    if not draft.lobby.go_ahead and awaited(draft.view, bots=True):
        draft.edit().go_ahead = True
        draft.announce(f"{draft.name} lets the bots go ahead.")


def lapse_go_ahead(draft: Draft) -> None:
    if draft.lobby.go_ahead:
        draft.refresh_view()
        view, by_person = draft.view, draft.record.kind == "act" and not draft.caller.bot
        if (by_person and not awaited(view, bots=False)) or not awaited(view, bots=True):
            draft.edit().go_ahead = False


def undoable_role(draft: Draft) -> Role | None:
    """The role whose holder can undo once this draft is stored."""
    record, standing = draft.record, draft.table.memory.standing
    if record.kind == "act":
        player, role = (record.player, record.role) if record.undoable else ("", "")
    elif len(standing) > (undone := record.kind == "undo"):
        latest = standing[-1 - undone]
        player, role = latest.player, latest.role
    else:
        return None
    return role if draft.lobby.seats.get(role) == player else None


def require_roles(lobby: Lobby, roles: list[Role]) -> list[Role]:
    """The roles, each once and in table order."""
    for role in roles:
        if role not in lobby.roles:
            why = f"There is no role called {role!r}. The roles are: {', '.join(lobby.roles)}."
            raise RequestError("bad_request", why)
    return [role for role in lobby.roles if role in roles]


def require_holder(lobby: Lobby, player: str, role: Role) -> None:
    if lobby.seats.get(role) != player:
        raise forbidden(f"You do not play {lobby.labels(require_roles(lobby, [role]))}.")


def _require_running(draft: Draft, at: int | None) -> None:
    memory = draft.table.memory
    if at is not None and not memory.play_seq <= at <= memory.seq:
        raise RequestError("stale", "Play has moved on since you chose that. Look again.")
    draft.require_unfinished()
    if draft.lobby.status == "lobby":
        raise RequestError("illegal", "The game has not started.")
    if draft.lobby.paused:
        raise RequestError("illegal", "The game is paused.")
