"""Starting, moving and taking back."""

from collections.abc import Collection

import msgspec

from quietus_core.dice import SeededDice
from quietus_core.game import Options, Role
from quietus_protocol.bot_turns import awaited
from quietus_protocol.errors import RequestError
from quietus_protocol.patch import merge
from quietus_protocol.requests import Act, GoAhead, Undo
from quietus_server.table.draft import Draft, forbidden
from quietus_server.table.info import Lobby
from quietus_server.table.names import checked_text
from quietus_server.table.records import Content, seal
from quietus_server.table.table import load_state


def narrowed(draft: Draft, *, also: Collection[Role] = ()) -> Options:
    """The options for the roles that are taken, and `also` those. The game may refuse them."""
    lobby, options = draft.lobby, draft.content().options
    roles = [role for role in lobby.roles if role in also or role not in lobby.free()]
    if not roles:
        raise RequestError("illegal", "Someone must take a seat first.")
    narrow = draft.table.game.info.narrow
    return narrow(options, roles) if narrow else options


def begin(draft: Draft) -> None:
    table, options = draft.table, narrowed(draft)
    if table.game.info.narrow:
        lobby = draft.edit()
        lobby.roles = dict(table.game.roles(options))
        lobby.role_options = {r: each for r, each in lobby.role_options.items() if r in lobby.roles}
        if (content := draft.content()).options != options:
            draft.set_content(seal(Content(content.asked, dict(options))))
    dice = SeededDice(table.lobby.seed)
    state, events = table.game.start(options, dice)
    draft.edit().status = "playing"
    draft.record.kind, draft.record.draws = "start", dice.draws
    draft.view.pop("preview", None)
    draft.announce("The game begins.")
    draft.emit(events)
    draft.move_to(state)


def act(draft: Draft, request: Act) -> None:
    require_holder(draft.lobby, draft.caller.player, request.role)
    command = checked_text(request.command, "A command", draft.limits.command)
    asked = draft.prompts.get(request.role)
    _require_running(draft, request.at, asked.since if asked else None)
    apply(draft, request.role, command)


def apply(draft: Draft, role: Role, command: str) -> None:
    table, record = draft.table, draft.record
    record.kind, record.role, record.command = "act", role, command
    # The offer of an undo is public, and would tell who had been asked.
    secret = role in draft.prompts and role not in draft.view["waiting"]
    dice = SeededDice(table.lobby.seed, table.memory.drawn)
    state, events = table.game.apply(table.state, record.role, record.command, dice)
    draft.emit(events)
    draft.move_to(state)
    record.draws = dice.draws
    record.undoable = not (
        dice.draws
        or secret
        or draft.lobby.status == "over"
        or draft.lobby.seats.get(role) != record.player
        or draft.lobby.bot_in(role)
        or any(event.irreversible or event.reveals for event in events)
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
    position, count = memory.position, 0
    for each in reversed(memory.standing):
        if count and not (
            request.turn and (each.player, each.role) == (latest.player, latest.role)
        ):
            break
        position, count = merge(position, msgspec.msgpack.decode(each.inverse)), count + 1
    draft.record.undone = count
    draft.move_to(load_state(table.game, memory.content, position))
    what = "command" if count == 1 else f"{count} commands"
    text = f"{draft.name} takes back the last {what} of {draft.lobby.labels([latest.role])}."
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
    elif len(standing) > (undone := record.undone * (record.kind == "undo")):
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


def _require_running(draft: Draft, at: int | None, since: int | None = None) -> None:
    """A choice made `at` a record is fresh from the last move on, or `since` its prompt opened."""
    memory = draft.table.memory
    if at is not None and not (since or memory.play_seq) <= at <= memory.seq:
        raise RequestError("stale", "Play has moved on since you chose that. Look again.")
    draft.require_unfinished()
    if draft.lobby.status == "lobby":
        raise RequestError("illegal", "The game has not started.")
    if draft.lobby.paused:
        raise RequestError("illegal", "The game is paused.")
