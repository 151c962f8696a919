"""The typed commands that show and change settings and options."""

import shlex

from quietus_client.assignments import read_assignments
from quietus_client.game_options import fit_to_form, game_entry
from quietus_client.table import wording
from quietus_client.table.lookup import (
    match_role,
    refusal,
)
from quietus_client.table.option_text import how_to_set, option_values
from quietus_client.table.outline import outline
from quietus_client.typed.command import Asked, command


@command("settings [KEY=VALUE...]", "Show the table's settings; the host changes them.", "anyone")
async def _settings(asked: Asked) -> list[str] | None:
    if not asked.rest:
        return wording.settings(asked.table)
    await asked.client.request("configure", settings=read_assignments(_words(asked.rest)))
    return None


@command("options [ROLE] [KEY=VALUE...]", "The same for the game's options, or a role's.", "anyone")
async def _options(asked: Asked) -> list[str] | None:
    table, words = asked.table, _words(asked.rest)
    names_role = words and "=" not in words[0]
    role = match_role(words.pop(0), table["roles"], table) if names_role else None
    if role:
        fields = table["role_info"][role].get("options", [])
    else:
        fields = (await game_entry(asked.client))["options"]
    if words:
        options = fit_to_form(read_assignments(words), fields)
        await asked.client.request("configure", role=role, options=options)
        return None
    values = table.get("role_options", {}).get(role, {}) if role else table["options"]
    lines = outline(option_values(values, fields))
    if role and table["status"] == "lobby":
        lines += [f"  options {role} {how_to_set(field)}" for field in fields]
    return lines or ["There are no options."]


def _words(text: str) -> list[str]:
    try:
        return shlex.split(text.replace("\\", "\\\\"))
    except ValueError:
        raise refusal("A quote is not closed.") from None
