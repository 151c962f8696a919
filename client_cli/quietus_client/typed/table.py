"""The typed commands that every table has, whatever its game. Each returns the lines to show."""

import re
import shlex
from collections.abc import Awaitable, Callable
from typing import Any, Literal, NamedTuple, TypeAlias

from quietus_client.assignments import read_assignments
from quietus_client.game_options import game_entry
from quietus_client.sdk.client import Client
from quietus_client.table import event_text, wording
from quietus_client.table.lookup import (
    free_roles,
    match_player,
    match_roles,
    refusal,
    starting_with,
)
from quietus_client.table.seen import Seen, SeenTracker
from quietus_client.table.status import read_status
from quietus_client.typed.choices import list_choices
from quietus_core.game import Role, View
from quietus_protocol.links import Link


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
        meant = (
            default if text.casefold() in ("", "all") else match_roles(text, self.table["roles"])
        )
        if not meant:
            raise refusal(f"Name one or more roles: {', '.join(self.table['roles'])}.")
        return meant

    def split(self, word: str) -> tuple[str, str]:
        """What comes before and after the first `word`."""
        before, after, *_ = [*re.split(rf"(?i)(?<!\S){word}(?!\S)", self.rest, maxsplit=1), ""]
        return before.strip(), after.strip()


Who: TypeAlias = Literal["tableless", "anyone", "player", "host", "campaign", "mission"]
"""To whom `help` lists a command. Only a `tableless` one works away from a table."""
Run: TypeAlias = Callable[[Asked], Awaitable[list[str] | None]]


class Command(NamedTuple):
    usage: str
    help: str
    who: Who
    run: Run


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
    "erase": "erase myself",
    "recovery": "recovery link",
}


def command(usage: str, help: str, who: Who = "player") -> Callable[[Run], Run]:
    def register(run: Run) -> Run:
        COMMANDS[re.split(r" [^a-z]", usage)[0]] = Command(usage, help, who, run)
        return run

    return register


def _bare(verb: str, help: str, who: Who, kind: str, **fields: Any) -> None:
    @command(verb, help, who)
    async def run(asked: Asked) -> None:
        if asked.rest:
            raise refusal(f"Type {verb} with nothing after it.")
        await asked.client.request(kind, **fields)


@command("choices [ROLE] [VERB]", "List the game commands open to you, with risks and odds.")
async def _choices(asked: Asked) -> list[str]:
    client, words = asked.client, asked.rest.casefold().split()
    named = starting_with(words[0], client.roles) if words else []
    start = " ".join(words[bool(named) :])
    lines = []
    for role in named or ([asked.role] if asked.role else []):
        offered = [each for each in await client.choices(role) if each.command.startswith(start)]
        if offered:
            listed = list_choices(asked.table["game"], offered, in_full=bool(start))
            lines += [f"{role} can:", *(event_text.named(line, client.view) for line in listed)]
    return lines or [f"You have no such choice now. {(await read_status(client)).text}"]


@command("hint [ROLE]", "Ask what a bot would do, and why.")
async def _hint(asked: Asked) -> list[str]:
    move = await asked.client.hint(asked.roles(asked.rest, [])[0] if asked.rest else None)
    advice, reason = await event_text.hint(asked.client, move)
    return [f"Try: {move.role} {move.command}", f"{advice}. {reason}"]


@command("undo", "Take back your latest command.")
async def _undo(asked: Asked) -> None:
    if asked.rest:
        raise refusal("Type undo with nothing after it.")
    await (asked.sight.undo(asked.seen) if asked.sight else asked.client.undo())


_bare("go ahead", "Let the bots move without waiting for people.", "player", "go_ahead")


@command("ask QUESTION", "Ask the game something, such as: ask sight.", "anyone")
async def _ask(asked: Asked) -> list[str]:
    return wording.outline(await asked.client.ask(asked.rest))


@command("rules [WORD]", "Read the rules, or the sections that hold a word.", "anyone")
async def _rules(asked: Asked) -> list[str]:
    text: str = (await asked.client.request("rules", game=asked.table["game"]))["text"]
    word, sections = asked.rest.casefold(), re.split(r"(?m)^(?=#+ )", text)
    titled = [part for part in sections if word in part.partition("\n")[0].casefold()]
    found = titled or [part for part in sections if word in part.casefold()]
    return "".join(found).strip().splitlines() or [f"The rules never say {asked.rest!r}."]


@command("who", "Show who plays which role, and who is online.", "anyone")
async def _who(asked: Asked) -> list[str]:
    return [*wording.who(asked.client), (await read_status(asked.client)).text]


@command("dice", "Show the table's commitment to its dice, which verify checks.", "anyone")
async def _dice(asked: Asked) -> list[str]:
    table = asked.table
    origin = "The host chose the seed." if table["chosen_seed"] else "The server drew the seed."
    seed = table.get("seed", "secret until the game ends")
    return [f"Commitment: {table['commitment']}", f"Seed: {seed}", origin]


@command("say TEXT", "Chat.", "anyone")
async def _say(asked: Asked) -> None:
    await asked.client.chat(asked.rest)


@command("ping [BOARD] SQUARE", "Point out a place to everyone.")
async def _ping(asked: Asked) -> list[str]:
    *boards, square = asked.rest.casefold().split() or [""]
    if not square or len(boards) > 1:
        raise refusal("Name a place, such as: ping c4.")
    figure = asked.client.view.get("game", {}).get("figures", {}).get(asked.role, {})
    board = boards[0] if boards else figure.get("board", "")
    await asked.client.request("signal", kind="ping", data={"board": board, "square": square})
    return [f"You point at {square}."]


@command("claim [ROLES]", "Take roles: by default yours that a bot minds, or the free ones.")
async def _claim(asked: Asked) -> None:
    client = asked.client
    minded = [role for role, owner in asked.table["covered"].items() if owner == client.player]
    await client.claim(*asked.roles(asked.rest, minded or free_roles(client.view)))


@command("release [ROLES]", "Free roles: by default all of yours.")
async def _release(asked: Asked) -> None:
    await asked.client.release(*asked.roles(asked.rest, asked.client.roles))


@command("give [ROLES] to PLAYER", "Hand roles to another player.")
async def _give(asked: Asked) -> None:
    roles, name = asked.split("to")
    if not name:
        raise refusal("Say what and to whom: give ROLES to PLAYER.")
    player = match_player(name, asked.client.view)
    await asked.client.request(
        "assign", roles=asked.roles(roles, asked.client.roles), player=player
    )


@command("bot [ROLES] [as BOT]", "Seat a bot: by default on the free roles.")
async def _bot(asked: Asked) -> None:
    roles, bot = asked.split("as")
    free = [
        role for role in free_roles(asked.client.view) if asked.table["role_info"][role]["bots"]
    ]
    await asked.client.seat_bot(*asked.roles(roles, free), bot=bot.casefold() or None)


@command("step away [ROLES]", "Let a bot play for you until you claim your seats again.")
async def _step_away(asked: Asked) -> None:
    roles = asked.roles(asked.rest, asked.client.roles)
    await asked.client.request("seat_bot", roles=roles, keep=True)


@command("links", "Show the links to this table.", "anyone")
async def _links(asked: Asked) -> list[str]:
    invite = [f"Invite: {asked.client.invite}"] if asked.client.invite else []
    return [*invite, f"Watch:  {asked.client.watch}"]


@command("device link", "Show the link that moves you to another device.")
async def _device_link(asked: Asked) -> list[str]:
    client = asked.client
    if client.access != "player":
        raise refusal("You are watching: the watch link works on any device.")
    link = Link(client.link.base, table=client.table, token=client.token)
    return [f"Whoever opens this link is you, so keep it to yourself: {link}"]


@command("rename NAME", "Change your name at this table.")
async def _rename(asked: Asked) -> None:
    await asked.client.request("rename", name=asked.rest)


@command("settings [KEY=VALUE...]", "Show the table's settings; the host changes them.", "anyone")
async def _settings(asked: Asked) -> list[str] | None:
    return await _configure(asked, "settings") if asked.rest else wording.settings(asked.table)


@command("options [KEY=VALUE...]", "The same for the game's options, in the lobby.", "anyone")
async def _options(asked: Asked) -> list[str] | None:
    if asked.rest:
        return await _configure(asked, "options")
    worded = wording.option_values(asked.table, (await game_entry(asked.client))["options"])
    return wording.outline(worded) or ["There are no options."]


async def _configure(asked: Asked, part: str) -> list[str] | None:
    try:
        assignments = shlex.split(asked.rest.replace("\\", "\\\\"))
    except ValueError:
        raise refusal("A quote is not closed.") from None
    await asked.client.request("configure", **{part: read_assignments(assignments)})
    return None


@command("leave table", "Give up your roles and your place for good.")
async def _leave(asked: Asked) -> None:
    await asked.client.request("remove", player=asked.client.player)


@command("start [with bots]", "Start the game, perhaps with bots in the free seats.", "host")
async def _start(asked: Asked) -> None:
    if asked.rest.casefold().split() not in ([], ["with", "bots"]):
        raise refusal("Type start, or start with bots.")
    at = asked.seen.seq if asked.seen else None
    await asked.client.request("start", at=at, bots=bool(asked.rest) or None)


_bare("pause", "Stop the moves, the bots and the timer.", "host", "pause", paused=True)
_bare("resume", "End a pause.", "host", "pause", paused=False)


@command("hand over PLAYER", "Make another player the host.", "host")
async def _hand_over(asked: Asked) -> None:
    roles, name = asked.split("to")
    if roles and name:
        await _give(asked)
    else:
        player = match_player(name or roles, asked.client.view)
        await asked.client.request("hand_over", player=player)


@command("remove PLAYER", "Send a player away, and renew the invite.", "host")
async def _remove(asked: Asked) -> None:
    await asked.client.request("remove", player=match_player(asked.rest, asked.client.view))


@command("renew (invite|watch)", "Replace a link; the old one stops working.", "host")
async def _renew(asked: Asked) -> list[str]:
    if asked.rest.casefold() not in ("invite", "watch"):
        raise refusal("Say which link: renew invite, or renew watch.")
    await asked.client.request("renew", code=asked.rest.casefold())
    return ["Type links to see the new one."]


_bare("close table", "End the game for everyone, for good.", "host", "close")
