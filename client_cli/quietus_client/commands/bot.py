"""`quietus bot`."""

import asyncio
import os
import re
from typing import Annotated

from typer import Option

from quietus_client.access import profiles
from quietus_client.access.joining import is_watch_link, on_trial, read_link, spectate
from quietus_client.assignments import read_assignments
from quietus_client.bots.faults import showing_tracebacks
from quietus_client.bots.headless import (
    BotClient,
    Guarded,
    keep_seats,
    report_connection,
    say,
    take_seats,
    wanted_seats,
)
from quietus_client.bots.loading import load_bot
from quietus_client.commands import flags
from quietus_client.concurrency import first
from quietus_client.failure import INTERRUPTED, Failure
from quietus_client.games.hooks import SideTables
from quietus_client.games.registry import hooks_of
from quietus_client.sdk.autoplay import play_bot
from quietus_client.table import wording
from quietus_protocol.errors import RequestError


def bot(
    link: flags.TableLink,
    roles: Annotated[
        str | None,
        Option(
            "--as",
            metavar="ROLE,ROLE",
            show_default="all free, or one if some are optional",
            help="The roles to take.",
        ),
    ] = None,
    bot: flags.BotName = None,
    go_ahead: Annotated[
        bool, Option("--go-ahead", help="Move without waiting for people to go first.")
    ] = False,
    mission_bot: Annotated[
        str | None, Option(metavar="BOT", help="The bot that plays at side tables.")
    ] = None,
    mission_option: Annotated[
        list[str] | None,
        Option(metavar="KEY=VALUE", help="As steward: an option for every side table."),
    ] = None,
    patience: Annotated[
        float | None,
        Option(min=0, metavar="SECONDS", help="Give up on a server that is away for this long."),
    ] = None,
    key: flags.Key = None,
    name: Annotated[str | None, Option(metavar="TEXT", help="What to call the bot.")] = None,
    profile: Annotated[
        str | None, Option(metavar="TEXT", show_default="its roles", help="Which player it is.")
    ] = None,
) -> None:
    """Play headless until the game ends."""
    target, mission_options = read_link(link), read_assignments(mission_option or ())
    named = sorted(set(re.findall(r"[^\s,]+", (roles or "").casefold())))
    profile = profile or ",".join(named) or "bot"
    name = name or (f"{named[0].title()[:30]} bot" if len(named) == 1 else "Bot")
    token = profiles.token_for(target.base, profile)

    async def run() -> None:
        club = key or profiles.key_for(target.base)
        client = BotClient(target, name, token=token, bot=True, patience=patience, key=club)
        async with client:
            # All that can be wrong with the command is found before the table hears of the bot.
            member = await spectate(client)
            if is_watch_link(client):
                raise Failure("That link is for watching. A bot needs the invite link.")
            if "outcome" not in client.view:
                player = Guarded(load_bot(bot, client.view["table"]["game"]))
                side_tables = SideTables(mission_bot, mission_options, say)
                duties = hooks_of(client.view).bot_duties(client, side_tables)
                wanted = await wanted_seats(client, roles)
                if target.token:
                    say("This link carries a player, and the bot plays as that player.")
                with client.listening(report_connection):
                    async with on_trial(client, member):
                        await take_seats(client, wanted)
                    say(f"Playing {', '.join(client.roles) or 'no role'}.")
                    playing = _play(client, player, not go_ahead)
                    await first(playing, keep_seats(client), *(duty() for duty in duties))
            say(wording.status(client.view))

    with showing_tracebacks(), asyncio.Runner() as runner:
        try:
            runner.run(run())
        except KeyboardInterrupt:
            # A bot's thread cannot be interrupted, and an orderly exit would wait for it.
            os._exit(INTERRUPTED)


async def _play(client: BotClient, player: Guarded, patient: bool) -> None:
    try:
        await play_bot(client, player, patient=patient)
    except RequestError as refusal:
        if not client.access:
            raise
        role, command, _ = player.last
        raise Failure(f"Cannot play on: {role} {command[:80]!r} was refused: {refusal}") from None
