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
from quietus_server.table.info import TableInfo
from quietus_server.table.names import checked_text
from quietus_server.table.position import load_state
from quietus_server.table.records import Content, seal


def narrowed(draft: Draft, *, also: Collection[Role] = ()) -> Options:
    """The options for the roles that are taken, and `also` those. The game may refuse them."""
    info, options = draft.info, draft.content().options
    roles = [role for role in info.roles if role in also or role not in info.free()]
    if not roles:
        raise RequestError("illegal", "Someone must take a seat first.")
    narrow = draft.table.game.info.narrow
    return narrow(options, roles) if narrow else options


def begin(draft: Draft) -> None:
    table, options = draft.table, narrowed(draft)
    if table.game.info.narrow:
        info = draft.edit()
        info.roles = dict(table.game.roles(options))
        info.role_options = {r: each for r, each in info.role_options.items() if r in info.roles}
        if (content := draft.content()).options != options:
            draft.set_content(seal(Content(content.asked, dict(options))))
    dice = SeededDice(table.info.seed)
    game_state, events = table.game.start(options, dice)
    draft.edit().status = "playing"
    draft.record.kind, draft.record.draws = "start", dice.draws
    draft.view.pop("preview", None)
    draft.announce("The game begins.")
    draft.emit(events)
    draft.move_to(game_state)


def act(draft: Draft, request: Act) -> None:
    require_holder(draft.info, draft.caller.player, request.role)
    command = checked_text(request.command, "A command", draft.limits.command)
    asked = draft.prompts.get(request.role)
    _require_running(draft, request.at, asked.since if asked else None)
    apply(draft, request.role, command)


def apply(draft: Draft, role: Role, command: str) -> None:
    table, record = draft.table, draft.record
    record.kind, record.role, record.command = "act", role, command
    # The offer of an undo is public, and would tell who had been asked.
    secret = role in draft.prompts and role not in draft.view["waiting"]
    dice = SeededDice(table.info.seed, table.state.drawn)
    game_state, events = table.game.apply(table.game_state, record.role, record.command, dice)
    draft.emit(events)
    draft.move_to(game_state)
    record.draws = dice.draws
    record.undoable = not (
        dice.draws
        or secret
        or draft.info.status == "over"
        or draft.info.seats.get(role) != record.player
        or draft.info.bot_in(role)
        or any(event.irreversible or event.reveals for event in events)
    )


def undo(draft: Draft, request: Undo) -> None:
    table, state = draft.table, draft.table.state
    _require_running(draft, request.at)
    if not state.standing:
        why = "There is nothing to undo: a roll, a revelation or a bot's move cannot be taken back."
        raise RequestError("illegal", why)
    latest = state.standing[-1]
    if latest.player != draft.caller.player:
        raise forbidden("The latest command was another player's; only they can take it back.")
    require_holder(draft.info, latest.player, latest.role)
    position, count = state.position, 0
    for each in reversed(state.standing):
        if count and not (
            request.turn and (each.player, each.role) == (latest.player, latest.role)
        ):
            break
        position, count = merge(position, msgspec.msgpack.decode(each.inverse)), count + 1
    draft.record.undone = count
    draft.move_to(load_state(table.game, state.content, position))
    what = "command" if count == 1 else f"{count} commands"
    text = f"{draft.name} takes back the last {what} of {draft.info.labels([latest.role])}."
    draft.record.events.append({"type": "undo", "text": text, "role": latest.role})


def go_ahead(draft: Draft, request: GoAhead) -> None:
    _require_running(draft, None)
    if not draft.info.go_ahead and awaited(draft.view, bots=True):
        draft.edit().go_ahead = True
        draft.announce(f"{draft.name} lets the bots go ahead.")


def lapse_go_ahead(draft: Draft) -> None:
    if draft.info.go_ahead:
        draft.refresh_view()
        view, by_person = draft.view, draft.record.kind == "act" and not draft.caller.bot
        if (by_person and not awaited(view, bots=False)) or not awaited(view, bots=True):
            draft.edit().go_ahead = False


def undoable_role(draft: Draft) -> Role | None:
    """The role whose holder can undo once this draft is stored."""
    record, standing = draft.record, draft.table.state.standing
    if record.kind == "act":
        player, role = (record.player, record.role) if record.undoable else ("", "")
    elif len(standing) > (undone := record.undone * (record.kind == "undo")):
        latest = standing[-1 - undone]
        player, role = latest.player, latest.role
    else:
        return None
    return role if draft.info.seats.get(role) == player else None


def require_roles(info: TableInfo, roles: list[Role]) -> list[Role]:
    """The roles, each once and in table order."""
    for role in roles:
        if role not in info.roles:
            why = f"There is no role called {role!r}. The roles are: {', '.join(info.roles)}."
            raise RequestError("bad_request", why)
    return [role for role in info.roles if role in roles]


def require_holder(info: TableInfo, player: str, role: Role) -> None:
    if info.seats.get(role) != player:
        raise forbidden(f"You do not play {info.labels(require_roles(info, [role]))}.")


def _require_running(draft: Draft, at: int | None, since: int | None = None) -> None:
    """A choice made `at` a record is fresh from the last move on, or `since` its prompt opened."""
    state = draft.table.state
    if at is not None and not (since or state.play_seq) <= at <= state.seq:
        raise RequestError("stale", "Play has moved on since you chose that. Look again.")
    draft.require_unfinished()
    if draft.info.status == "lobby":
        raise RequestError("illegal", "The game has not started.")
    if draft.info.paused:
        raise RequestError("illegal", "The game is paused.")
