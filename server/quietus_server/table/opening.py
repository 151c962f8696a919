"""A table's first record, and the options and settings that the host can change after it."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

import msgspec

from quietus_core import ledger
from quietus_core.game import Role, RoleInfo, Setup
from quietus_core.registry import find_game
from quietus_protocol.errors import RequestError
from quietus_protocol.patch import diff, merge
from quietus_protocol.requests import Configure, Create
from quietus_server.table import absence, codes, names, receipts, wording
from quietus_server.table.draft import Caller, Draft, Occasion, forbidden, secret_options
from quietus_server.table.lobby import REVISION, Lobby, TableSettings
from quietus_server.table.records import Content, Memory, seal
from quietus_server.table.table import Table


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
    table_id: str, caller: Caller, request: Create, prepared: Prepared, occasion: Occasion
) -> Draft:
    draft = _blank(table_id, request.game, request.seed, caller, prepared, occasion)
    draft.record.request, draft.record.digest = request.id, receipts.digest(request)
    draft.add_member(caller.player, caller.name, caller.bot)
    secrets = secret_options(draft.table.game.info, prepared.asked)
    draft.edit().secrets = dict.fromkeys(secrets, caller.player)
    _set_settings(draft, request.settings or {})
    draft.announce(f"{caller.name} opens the table.")
    return draft


def rematch_options(old: Draft) -> dict[str, Any]:
    lapsed = old.lobby.secrets.keys() - absence.rematch_secrets(old)
    return {name: value for name, value in old.table.content.asked.items() if name not in lapsed}


def rematch(table_id: str, old: Draft, prepared: Prepared) -> Draft:
    """The first record of a table for the same group."""
    draft = _blank(table_id, old.lobby.game, None, old.caller, prepared, old.occasion)
    lobby, settings = draft.edit(), old.lobby.settings
    lobby.players, lobby.removed = dict(old.lobby.players), old.lobby.removed
    lobby.host, lobby.previous = absence.rematch_host(old), old.lobby.id
    lobby.secrets = absence.rematch_secrets(old)
    public = settings.public and old.occasion.settings.public_tables
    lobby.settings = msgspec.structs.replace(settings, public=public)
    absence.seat_rematch(old, draft)
    draft.announce(f"{draft.name} opens a rematch.")
    for option in draft.table.game.info.options:
        if option.name in old.lobby.secrets.keys() - lobby.secrets:
            draft.announce(f"The secret {option.label} of the last game is left out.")
    return draft


def require_configurable(draft: Draft) -> None:
    draft.require_host("change the table")
    if draft.lobby.status != "lobby":
        raise RequestError("illegal", "The game's options cannot change once it has started.")


def configure(draft: Draft, request: Configure, prepared: Prepared | None = None) -> None:
    draft.require_host("change the table")
    settings, shown = draft.lobby.settings, draft.lobby.shown
    _set_settings(draft, request.settings or {})
    changed = diff(msgspec.to_builtins(settings), msgspec.to_builtins(draft.lobby.settings))
    changes = [wording.setting(name, value) for name, value in changed.items()]
    if prepared is not None and prepared.base != draft.table.memory.content:
        raise Overtaken
    if prepared is not None and prepared.content != prepared.base:
        require_configurable(draft)
        _set_content(draft, prepared)
        info, before = draft.table.game.info, draft.table.content.asked
        draft.edit().secrets = {
            name: draft.lobby.secrets.get(name, draft.caller.player)
            if before.get(name) == prepared.asked[name]
            else draft.caller.player
            for name in secret_options(info, prepared.asked)
        }
        changed = diff(shown, draft.lobby.shown)
        changes += [wording.option(info.options, *each) for each in changed.items()] or ["options"]
    if changes:
        draft.announce(f"{draft.name} changes the table: {'; '.join(changes)}.")


def _blank(
    table_id: str, game: str, seed: str | None, host: Caller, prepared: Prepared, occasion: Occasion
) -> Draft:
    if seed and ledger.is_seed_of(table_id, seed):
        raise RequestError("bad_request", "A seed cannot start with the id of its own table.")
    signer = codes.new_secret()
    lobby = Lobby(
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
    draft = Draft(Table(Memory(lobby=lobby)), host, "create", occasion)
    draft.view["waiting"] = []
    _set_content(draft, prepared)
    return draft


def _set_content(draft: Draft, prepared: Prepared) -> None:
    lobby = draft.edit()
    draft.seat([role for role in lobby.seats if role not in prepared.roles], None)
    lobby.roles, lobby.shown = prepared.roles, dict(prepared.setup.shown)
    lobby.served = [role for role in lobby.roles if role in draft.table.game.info.services]
    draft.set_content(prepared.content)
    draft.view["preview"] = prepared.setup.preview


def _set_settings(draft: Draft, changes: dict[str, Any]) -> None:
    old = draft.lobby.settings
    try:
        settings = msgspec.convert(merge(msgspec.to_builtins(old), changes), TableSettings)
    except msgspec.ValidationError as error:
        known = ", ".join(TableSettings.__struct_fields__)
        why = f"Invalid table settings: {str(error)[:200]}. The settings are: {known}."
        raise RequestError("bad_request", why) from None
    if settings.title != old.title and settings.title:
        names.checked_text(settings.title, "A title", draft.limits.name)
    if settings.public and not old.public and not draft.occasion.settings.public_tables:
        raise forbidden("This server has no public tables. Share the watch link instead.")
    absence.require_fair_timer(draft, settings.timer)
    draft.edit().settings = settings
