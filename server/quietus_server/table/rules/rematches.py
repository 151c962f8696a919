"""A new table for the same group: who hosts it, who sits where, and which options carry over."""

from typing import Any

from msgspec import structs

from quietus_server.table.draft import Draft
from quietus_server.table.rules import absence, setup


def options(old: Draft) -> dict[str, Any]:
    return setup.asked_again(old, _secrets(old))


def rematch(table_id: str, old: Draft, prepared: setup.Prepared) -> Draft:
    """The first record of a table for the same group."""
    draft = setup.blank(table_id, old.info.game, None, old.caller, prepared, old.context)
    info, settings = draft.edit(), old.info.settings
    info.players, info.removed = dict(old.info.players), old.info.removed
    info.host, info.previous = _host(old), old.info.id
    info.secrets = _secrets(old)
    displaced = old.info.displaced or old.info.host
    info.displaced = displaced if displaced != info.host and old.info.is_person(displaced) else ""
    public = settings.public and old.context.settings.public_tables
    info.settings = structs.replace(settings, public=public)
    _seat(old, draft)
    draft.announce(f"{draft.name} opens a rematch.")
    for option in draft.table.game.info.options:
        if option.name in old.info.secrets.keys() - info.secrets:
            draft.announce(f"The secret {option.label} of the last game is left out.")
    return draft


def _host(old: Draft) -> str:
    host = old.info.host
    stays = not absence.is_away(old, host) and (old.info.is_person(host) or old.caller.bot)
    return host if stays else old.caller.player


def _secrets(old: Draft) -> dict[str, str]:
    """Secret options carry over only if their author hosts again."""
    return {name: by for name, by in old.info.secrets.items() if by == _host(old)}


def _seat(old: Draft, new: Draft) -> None:
    """People get their seats again. A program has probably exited, so a bot covers for it."""
    for role in new.info.roles:
        holder = old.info.owner(role) or old.info.seats.get(role)
        new.seat([role], holder)
        if holder in old.info.players and not old.info.is_person(holder):
            if old.caller.bot and not absence.is_away(old, holder):
                continue
            if new.info.roles[role].bots:
                absence.cover(new, [role], new.table.game.info.default_bot)
            else:
                new.seat([role], None)
