"""Plays a client's roles with a bot."""

import asyncio
from random import Random

from quietus_client.sdk.client import Client
from quietus_core.game import Bot, Choice, Role, Turn, View
from quietus_protocol.bot_turns import bots_may_move
from quietus_protocol.errors import RequestError


async def play_bot(client: Client, bot: Bot, *, patient: bool = True) -> View:
    """Play whatever roles the client holds until the game ends, and return the outcome.

    The bot thinks in a thread, so it may take its time. A `patient` bot lets people go first,
    if its client was made with `bot=True`. A move that the rules refuse raises `RequestError`.
    """
    loop, random = asyncio.get_running_loop(), Random()

    def choices(role: Role) -> list[Choice]:
        return asyncio.run_coroutine_threadsafe(client.choices(role), loop).result()

    def ready(view: View) -> bool:
        # A client that has not said it is a bot counts as a person, and would wait for itself.
        waits = patient and view["table"]["players"].get(client.player, {}).get("bot")
        may_move = bots_may_move(view) if waits else not view["table"]["paused"]
        return "outcome" in view or (may_move and bool(client.awaited))

    while "outcome" not in (view := await client.until(ready)):
        at = client.seq
        turn = Turn(view["game"], tuple(client.awaited), tuple(client.roles), choices, random)
        try:
            role, command, *_ = await asyncio.to_thread(bot.choose, turn)
            await client.act(role, command, at=at)
        except Exception as error:
            if isinstance(error, RequestError) and error.code == "stale":
                await client.until(lambda now: now is not view)
            elif _position(client.view) == _position(view):
                raise
    outcome: View = view["outcome"]
    return outcome


def _position(view: View) -> object:
    """If this has changed while a bot thought, its failure may not be its fault."""
    return view["game"], view["waiting"], view["table"]["seats"], view["table"]["paused"]
