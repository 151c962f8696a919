"""What a typed command is, and the list of those that every table has."""

import re
from collections.abc import Awaitable, Callable
from typing import Any, Literal, NamedTuple, TypeAlias

from quietus_client.sdk.client import Client
from quietus_client.table.lookup import (
    match_roles,
    refusal,
)
from quietus_client.table.seen import Seen, SeenTracker
from quietus_core.game import Role, View


class Asked(NamedTuple):
    """`rest` is what follows the command's name, and `role` the one that the person is playing."""

    client: Client
    rest: str
    role: Role | None
    sight: SeenTracker | None = None
    seen: Seen | None = None

    @property
    def table(self) -> View:
        table: View = self.client.view["table"]
        return table

    def roles(self, text: str, default: list[Role]) -> list[Role]:
        meant = default if text.casefold() in ("", "all") else match_roles(text, self.table)
        if not meant:
            raise refusal(f"Name one or more roles: {', '.join(self.table['roles'])}.")
        return meant

    def split(self, word: str) -> tuple[str, str]:
        """What comes before and after the first `word`."""
        before, after, *_ = [*re.split(rf"(?i)(?<!\S){word}(?!\S)", self.rest, maxsplit=1), ""]
        return before.strip(), after.strip()


Who: TypeAlias = Literal["tableless", "anyone", "player", "host"] | Callable[[Client], bool]
"""To whom `help` lists a command. Only a `tableless` one works away from a table."""
Run: TypeAlias = Callable[[Asked], Awaitable[list[str] | None]]


class Command(NamedTuple):
    usage: str
    help: str
    who: Who
    run: Run

    @property
    def verb(self) -> str:
        return re.split(r" [^a-z]", self.usage)[0]


COMMANDS: dict[str, Command] = {}
ALIASES = {
    "?": "help",
    "chat": "say",
    "take": "claim",
    "hand": "give",
    "assign": "give",
    "go": "go ahead",
    "device": "device link",
    "link": "links",
    "setting": "settings",
    "option": "options",
    "unpause": "resume",
    "instruct": "order",
    "erase": "erase myself",
    "recovery": "recovery link",
}


def command(usage: str, help: str, who: Who = "player") -> Callable[[Run], Run]:
    def register(run: Run) -> Run:
        added = Command(usage, help, who, run)
        COMMANDS[added.verb] = added
        return run

    return register


def bare(verb: str, help: str, who: Who, kind: str, **fields: Any) -> None:
    """Adds a command that takes no argument, and only sends a request."""

    @command(verb, help, who)
    async def run(asked: Asked) -> None:
        if asked.rest:
            raise refusal(f"Type {verb} with nothing after it.")
        await asked.client.request(kind, **fields)
