"""`quietus play`."""

import asyncio
import re
from contextlib import suppress
from typing import Annotated, Any

from typer import Abort, Option

from quietus_client.access.private_server import Saved, private_server, saved_games
from quietus_client.access.solo_seats import Seating, take_seats
from quietus_client.commands import flags
from quietus_client.concurrency import first
from quietus_client.default_game import DEFAULT_GAME
from quietus_client.failure import EXPECTED, Failure
from quietus_client.game_options import fit_to_game, gather, use_cards, with_map_seed
from quietus_client.games.registry import hooks_for, hooks_of
from quietus_client.plain.console import ask, on_terminal
from quietus_client.screen import is_plain, show_table
from quietus_client.sdk.client import Client
from quietus_client.sdk.notices import Notice, Snapshot
from quietus_client.table import wording
from quietus_client.text import safe
from quietus_protocol.errors import RequestError

_OFFERED = 9


def play(
    game: flags.AnyGame = None,
    roles: Annotated[
        str | None,
        Option(
            "--as",
            metavar="ROLE,ROLE",
            show_default="all, or one if some are optional",
            help="Bots play the rest.",
        ),
    ] = None,
    bot: Annotated[
        str | None, Option(metavar="NAME", show_default="the game's best", help="Which bot.")
    ] = None,
    players: Annotated[
        int | None,
        Option(min=1, metavar="N", show_default="the fewest", help="How many play, with the bots."),
    ] = None,
    tutorial: Annotated[bool, Option("--tutorial", help="A guided first game.")] = False,
    mission: flags.Mission = None,
    difficulty: flags.Difficulty = None,
    seed: flags.Seed = None,
    option: flags.GameOptions = None,
    cards: flags.Cards = None,
    new: Annotated[bool, Option("--new", help="Do not resume a saved game.")] = False,
    name: flags.Name = None,
    plain: flags.Plain = False,
) -> None:
    """Play at once on this machine, alone or with bots."""
    game = use_cards(cards, game)
    guided = hooks_for(game or DEFAULT_GAME).tutorial() if tutorial else {}
    if guided is None:
        raise Failure(f"There is no tutorial for {game}; leave out --tutorial.")
    if tutorial and (mission or difficulty):
        flag = "--mission" if mission else "--difficulty"
        raise Failure(f"--tutorial is always played as it is written; leave out {flag}.")
    seating = Seating(roles, bot, players)
    options = with_map_seed(gather(option, mission, difficulty) | guided, seed)
    saved = None if new or options or seed or players else _offer(asyncio.run(saved_games()), game)

    async def run() -> None:
        async with private_server(saved.store if saved else None, name) as client:
            if saved:
                await client.join(table=saved.listed["table"])
                if roles is not None:
                    await take_seats(client, seating)
                elif bot:
                    raise Failure("To change a saved game's bots, name your roles with --as.")
            else:
                may_pick = not (option or mission or difficulty or tutorial or is_plain(plain))
                await _open(client, game or DEFAULT_GAME, options, seed, seating, may_pick=may_pick)
            await hooks_of(client.view).resume(client)
            opened = client.view["table"]["id"]
            try:
                await first(show_table(client, plain=plain), _resume_on_arrival(client))
            finally:
                await _close_if_unstarted(client, opened)

    asyncio.run(run())


async def _close_if_unstarted(client: Client, table_id: str) -> None:
    """A lobby that the player walked away from is not a game to resume."""
    table = client.view.get("table", {})
    if (table.get("id"), table.get("status")) == (table_id, "lobby"):
        with suppress(RequestError, ConnectionError):
            await client.request("close")


async def _resume_on_arrival(client: Client) -> None:
    """The player may go on to another saved table."""
    arrivals: asyncio.Queue[Notice] = asyncio.Queue()
    with client.listening(arrivals.put_nowait):
        while True:
            if isinstance(await arrivals.get(), Snapshot):
                with suppress(RequestError):
                    await hooks_of(client.view).resume(client)


def _offer(games: list[Saved], game: str | None) -> Saved | None:
    """With nobody to ask, the latest is resumed."""
    games = [saved for saved in games if game in (None, saved.listed["game"])][:_OFFERED]
    if not games:
        return None
    if not on_terminal():
        print(safe(f"Resuming {wording.listed(games[0].listed)}. --new starts another game."))
        return games[0]
    answers: dict[str, Saved | None] = {"": games[0], "y": games[0], "n": None}
    print("You have an unfinished game:" if len(games) == 1 else "You have unfinished games:")
    for number, saved in enumerate(games, 1):
        answers[str(number)] = saved
        print(safe(f"  {number}. {wording.listed(saved.listed)}"))
    question = "Enter resumes it" if len(games) == 1 else "Enter resumes 1, or type a number"
    while (answer := ask(f"{question}; n starts a new game: ")) is not None:
        if answer[:1] in answers:
            return answers[answer[:1]]
    raise Abort


async def _open(
    client: Client,
    game: str,
    options: dict[str, Any],
    seed: str | None,
    seating: Seating,
    *,
    may_pick: bool,
) -> None:
    """With `may_pick`, a game whose roles have options waits in the lobby."""
    options = await fit_to_game(client, game, options)
    settings = {"autostart": True, "title": _title(options)}
    created = await client.create(game, options, settings=settings, seed=seed)
    await client.join(table=created.table)
    try:
        roles = client.view["table"]["role_info"].values()
        picking = may_pick and any(role.get("options") for role in roles)
        if picking:
            await client.request("configure", settings={"autostart": False})
        await take_seats(client, seating, start=not picking)
    except EXPECTED:
        # A table that never began must not be offered as a game to resume.
        await client.request("close")
        raise


def _title(options: dict[str, Any]) -> str:
    """Tells saved games apart. A mission from a file is its whole text, and has no short name."""
    words = (str(options[key]) for key in ("mission", "difficulty") if key in options)
    return ", ".join(word for word in words if re.fullmatch(r"[\w:-]{1,24}", word))
