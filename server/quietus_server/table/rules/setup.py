"""A table's first record, and the options and settings that the host can change after it."""

from collections.abc import Collection
from datetime import UTC, datetime
from typing import Any, NamedTuple

import msgspec

from quietus_core import ledger
from quietus_core.game import Role, RoleInfo, Setup
from quietus_core.registry import find_game
from quietus_protocol.errors import RequestError
from quietus_protocol.patch import diff, merge
from quietus_protocol.requests import Configure, Create
from quietus_server.table import codes, names, receipts, wording
from quietus_server.table.draft import Caller, Context, Draft, forbidden, secret_options
from quietus_server.table.info import REVISION, TableInfo, TableSettings
from quietus_server.table.records import Content, TableState, seal
from quietus_server.table.rules import absence
from quietus_server.table.rules.play import require_roles
from quietus_server.table.table import Table

_SEATS = "seats"


class Prepared(NamedTuple):
    """Options that a game has checked. `base` is the content that `asked` was merged into."""

    asked: dict[str, Any]
    setup: Setup
    roles: dict[Role, RoleInfo]
    content: bytes
    base: bytes


class Overtaken(Exception):
    """The options changed while others were being prepared, so those must be prepared again."""


def prepare(game_name: str, asked: dict[str, Any], now: float, base: bytes = b"") -> Prepared:
    """Have the game check its options. This can be slow, and is safe to call from a thread."""
    game = find_game(game_name)
    asked = merge({}, asked)
    setup = game.prepare(asked, datetime.fromtimestamp(now, UTC).date())
    content = seal(Content(asked, dict(setup.options)))
    return Prepared(asked, setup, dict(game.roles(setup.options)), content, base)


def create(
    table_id: str, caller: Caller, request: Create, prepared: Prepared, context: Context
) -> Draft:
    draft = blank(table_id, request.game, request.seed, caller, prepared, context)
    draft.record.request, draft.record.digest = request.id, receipts.digest(request)
    draft.add_member(caller.player, caller.name, caller.bot)
    secrets = secret_options(draft.table.game.info, prepared.asked)
    draft.edit().secrets = dict.fromkeys(secrets, caller.player)
    _set_settings(draft, request.settings or {})
    draft.announce(f"{caller.name} opens the table.")
    return draft


def asked_again(old: Draft, secrets: Collection[str]) -> dict[str, Any]:
    """An old table's options, of whose secret ones only these carry over."""
    lapsed = old.info.secrets.keys() - secrets
    return {name: value for name, value in old.table.content.asked.items() if name not in lapsed}


def asked_changes(request: Configure) -> dict[str, Any]:
    """The request's options as a patch of all that was asked for."""
    options = request.options or {}
    return {_SEATS: {request.role: options}} if request.role and options else options


def require_configurable(draft: Draft, role: Role | None) -> None:
    """The table's options are the host's, and a role's are its owner's."""
    info = draft.info
    if role is not None and not info.roles[require_roles(info, [role])[0]].options:
        raise RequestError("bad_request", f"{info.labels([role])} has no options of its own.")
    if role is None or (owner := info.owner(role)) is None:
        draft.require_host("change the table")
    elif owner != draft.caller.player:
        raise forbidden(f"Only {info.name_of(owner)} can set up {info.labels([role])}.")
    if draft.info.status != "lobby":
        raise RequestError("illegal", "The game's options cannot change once it has started.")


def configure(draft: Draft, request: Configure, prepared: Prepared | None = None) -> None:
    if request.role is None or request.settings:
        draft.require_host("change the table")
    seats = draft.info.role_options
    settings, shown = draft.info.settings, draft.info.shown
    _set_settings(draft, request.settings or {})
    changed = diff(msgspec.to_builtins(settings), msgspec.to_builtins(draft.info.settings))
    changes = [wording.setting(name, value) for name, value in changed.items()]
    if prepared is not None and prepared.base != draft.table.state.content:
        raise Overtaken
    if prepared is not None and prepared.content != prepared.base:
        game_info, before = draft.table.game.info, draft.table.content.asked
        require_configurable(draft, request.role)
        for role, role_info in draft.info.roles.items():
            if role_info.options and _seat_options(before, role) != _seat_options(
                prepared.asked, role
            ):
                require_configurable(draft, role)
        _set_content(draft, prepared)
        if role := request.role or "":
            fields, own = draft.info.roles[role].options, draft.info.role_options.get(role, {})
            said = [
                wording.option(fields, *each) for each in diff(seats.get(role, {}), own).items()
            ]
            details = f": {'; '.join(said)}" if said else ""
            draft.announce(f"{draft.name} sets up {draft.info.labels([role])}{details}.")
        draft.edit().secrets = {
            name: draft.info.secrets.get(name, draft.caller.player)
            if before.get(name) == prepared.asked[name]
            else draft.caller.player
            for name in secret_options(game_info, prepared.asked)
        }
        changed = diff(shown, draft.info.shown)
        if request.role is None:
            changes += [wording.option(game_info.options, *it) for it in changed.items()] or [
                "options"
            ]
    if changes:
        draft.announce(f"{draft.name} changes the table: {'; '.join(changes)}.")


def _seat_options(asked: dict[str, Any], role: Role) -> object:
    seats = asked.get(_SEATS)
    return seats.get(role) if isinstance(seats, dict) else None


def blank(
    table_id: str, game: str, seed: str | None, host: Caller, prepared: Prepared, context: Context
) -> Draft:
    if seed and ledger.is_seed_of(table_id, seed):
        raise RequestError("bad_request", "A seed cannot start with the id of its own table.")
    signer = codes.new_secret()
    info = TableInfo(
        id=table_id,
        game=game,
        host=host.player,
        opener=host.player,
        seed=seed or ledger.seed_for(table_id, signer),
        signer=signer,
        chosen_seed=seed is not None,
        invite=codes.new_code(table_id),
        watch=codes.new_code(table_id),
        revision=REVISION,
    )
    draft = Draft(Table(TableState(info=info)), host, "create", context)
    draft.view["waiting"] = []
    _set_content(draft, prepared)
    return draft


def _set_content(draft: Draft, prepared: Prepared) -> None:
    info = draft.edit()
    draft.seat([role for role in info.seats if role not in prepared.roles], None)
    info.roles, info.shown = prepared.roles, dict(prepared.setup.shown)
    info.role_options = {role: dict(own) for role, own in prepared.setup.seats.items()}
    info.served = [role for role in info.roles if role in draft.table.game.info.services]
    draft.set_content(prepared.content)
    draft.view["preview"] = prepared.setup.preview


def _set_settings(draft: Draft, changes: dict[str, Any]) -> None:
    old = draft.info.settings
    try:
        settings = msgspec.convert(merge(msgspec.to_builtins(old), changes), TableSettings)
    except msgspec.ValidationError as error:
        known = ", ".join(TableSettings.__struct_fields__)
        why = f"Invalid table settings: {str(error)[:200]}. The settings are: {known}."
        raise RequestError("bad_request", why) from None
    if settings.title != old.title and settings.title:
        names.checked_text(settings.title, "A title", draft.limits.name)
    if settings.public and not old.public and not draft.context.settings.public_tables:
        raise forbidden("This server has no public tables. Share the watch link instead.")
    absence.require_fair_timer(draft, settings.timer)
    draft.edit().settings = settings
