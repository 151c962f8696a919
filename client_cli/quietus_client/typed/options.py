"""The typed commands that show and change settings and options."""

import shlex

from quietus_client.assignments import read_assignments
from quietus_client.game_options import game_entry
from quietus_client.table import wording
from quietus_client.table.lookup import (
    refusal,
)
from quietus_client.table.outline import outline
from quietus_client.typed.command import Asked, command


@command("settings [KEY=VALUE...]", "Show the table's settings; the host changes them.", "anyone")
async def _settings(asked: Asked) -> list[str] | None:
    return await _configure(asked, "settings") if asked.rest else wording.settings(asked.table)


@command("options [KEY=VALUE...]", "The same for the game's options, in the lobby.", "anyone")
async def _options(asked: Asked) -> list[str] | None:
    if asked.rest:
        return await _configure(asked, "options")
    worded = wording.option_values(asked.table, (await game_entry(asked.client))["options"])
    return outline(worded) or ["There are no options."]


async def _configure(asked: Asked, part: str) -> list[str] | None:
    try:
        assignments = shlex.split(asked.rest.replace("\\", "\\\\"))
    except ValueError:
        raise refusal("A quote is not closed.") from None
    await asked.client.request("configure", **{part: read_assignments(assignments)})
    return None
