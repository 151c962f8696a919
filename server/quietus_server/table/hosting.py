"""Opening a table, and the host's powers over it."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

import msgspec

from quietus_core.game import Role, RoleInfo, Setup
from quietus_core.registry import find_game
from quietus_protocol.errors import RequestError
from quietus_protocol.patch import diff, merge
from quietus_protocol.requests import Close, Configure, Create, HandOver, Pause, Rematch, Renew
from quietus_server.table import codes, receipts
from quietus_server.table.draft import Caller, Draft, Occasion, checked_text
from quietus_server.table.lobby import Lobby, Member, TableSettings
from quietus_server.table.records import Content, Memory, seal
from quietus_server.table.seating import require_member
from quietus_server.table.table import Table, Verdict


class Prepared(NamedTuple):
    setup: Setup
    roles: dict[Role, RoleInfo]
    content: bytes


def prepare(game_name: str, asked: dict[str, Any], now: float) -> Prepared:
    """Have the game check its options. This can be slow, and is safe to call from a thread."""
    game = find_game(game_name)
    asked = merge({}, asked)
    setup = game.prepare(asked, datetime.fromtimestamp(now, UTC).date())
    return Prepared(
        setup, dict(game.roles(setup.options)), seal(Content(asked, dict(setup.options)))
    )


def create(
    table_id: str, caller: Caller, request: Create, prepared: Prepared, occasion: Occasion
) -> Verdict:
    draft = _blank(table_id, request.game, request.seed, caller, occasion)
    draft.record.request, draft.record.digest = request.id, receipts.digest(request)
    draft.edit().players[caller.player] = Member(caller.name, caller.bot)
    _set_settings(draft, request.settings or {})
    return _first(draft, prepared, f"{caller.name} opens the table.")


def rematch(
    table_id: str, old: Lobby, caller: Caller, prepared: Prepared, occasion: Occasion
) -> Verdict:
    """The first record of a table for the same group."""
    draft = _blank(table_id, old.game, None, caller, occasion)
    lobby = draft.edit()
    lobby.players, lobby.seats = dict(old.players), old.seats | old.covered
    lobby.settings = old.settings
    if old.host in occasion.online():
        lobby.host = old.host
    return _first(draft, prepared, f"{draft.name} opens a rematch.")


def require_rematch(draft: Draft) -> None:
    if draft.lobby.status != "over":
        raise RequestError("illegal", "A rematch has to wait until this game is over.")


def name_rematch(draft: Draft, request: Rematch, new: Lobby) -> None:
    if not draft.lobby.rematch:
        draft.edit().rematch = {"table": new.id, "watch": new.watch}
        draft.announce(f"{draft.name} calls for a rematch.")


def require_configurable(draft: Draft) -> None:
    draft.require_host("change the table")
    if draft.lobby.status != "lobby":
        raise RequestError("illegal", "The game's options cannot change once it has started.")


def configure(draft: Draft, request: Configure, prepared: Prepared | None = None) -> None:
    draft.require_host("change the table")
    before = draft.lobby
    _set_settings(draft, request.settings or {})
    changes = diff(msgspec.to_builtins(before.settings), msgspec.to_builtins(draft.lobby.settings))
    if prepared is not None and prepared.content != draft.table.memory.content:
        require_configurable(draft)
        _set_content(draft, prepared)
        changes |= diff(before.shown, draft.lobby.shown) or {"options": None}
    if changes:
        listed = ", ".join(_worded(name, value) for name, value in changes.items())
        draft.announce(f"{draft.name} changes the table: {listed}.")


def pause(draft: Draft, request: Pause) -> None:
    if request.paused or not draft.stands_in_for_host:
        draft.require_host("pause or resume the game")
    if draft.lobby.status != "playing":
        raise RequestError("illegal", "Only a running game can be paused.")
    if request.paused != draft.lobby.paused:
        draft.edit().paused = request.paused
        draft.announce(f"{draft.name} {'pauses' if request.paused else 'resumes'} the game.")


def close(draft: Draft, request: Close) -> None:
    draft.require_host("close the table")
    draft.require_unfinished()
    draft.end({"result": "closed", "reason": "The host closed the table."})
    draft.announce(f"{draft.name} closes the table.")


def hand_over(draft: Draft, request: HandOver) -> None:
    draft.require_host("hand the table over")
    name = require_member(draft.lobby, request.player).name
    if request.player != draft.lobby.host:
        draft.edit().host = request.player
        draft.announce(f"{name} is now the host.")


def renew(draft: Draft, request: Renew) -> None:
    draft.require_host("renew a link")
    setattr(draft.edit(), request.code, codes.new_code(draft.lobby.id))
    draft.announce(f"{draft.name} renews the {request.code} link.")


def _blank(table_id: str, game: str, seed: str | None, host: Caller, occasion: Occasion) -> Draft:
    lobby = Lobby(
        id=table_id,
        game=game,
        host=host.player,
        seed=seed or codes.new_secret(),
        chosen_seed=seed is not None,
        invite=codes.new_code(table_id),
        watch=codes.new_code(table_id),
    )
    return Draft(Table(Memory(lobby=lobby)), host, "create", occasion)


def _first(draft: Draft, prepared: Prepared, text: str) -> Verdict:
    draft.view["waiting"] = []
    _set_content(draft, prepared)
    draft.announce(text)
    verdict = draft.verdict()
    assert verdict is not None
    return verdict


def _set_content(draft: Draft, prepared: Prepared) -> None:
    lobby = draft.edit()
    lobby.roles, lobby.shown = prepared.roles, dict(prepared.setup.shown)
    lobby.seats = {role: holder for role, holder in lobby.seats.items() if role in lobby.roles}
    draft.record.content = prepared.content
    draft.view["preview"] = prepared.setup.preview


def _set_settings(draft: Draft, changes: dict[str, Any]) -> None:
    asked = merge(msgspec.to_builtins(draft.lobby.settings), changes)
    try:
        settings = msgspec.convert(asked, TableSettings)
    except msgspec.ValidationError as error:
        known = ", ".join(TableSettings.__struct_fields__)
        why = f"Invalid table settings: {str(error)[:200]}. The settings are: {known}."
        raise RequestError("bad_request", why) from None
    if settings.title:
        checked_text(settings.title, "A title", draft.limits.name)
    draft.edit().settings = settings


def _worded(name: str, value: object) -> str:
    name = name.replace("_", " ")
    if isinstance(value, bool):
        return f"{name} {'on' if value else 'off'}"
    return f"{name} {value}" if isinstance(value, str | int) else name
