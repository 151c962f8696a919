"""Plays a client's roles with a bot."""

import asyncio
from random import Random

from quietus_client.sdk.client import Client
from quietus_client.sdk.turns import Turns
from quietus_core.game import Bot, Role, View
from quietus_protocol.bot_turns import bots_may_move
from quietus_protocol.errors import RequestError


async def play_bot(client: Client, bot: Bot, *, patient: bool = True) -> View:
    """Play whatever roles the client holds until the game ends, and return the outcome.

    The bot thinks in a thread, so it may take its time. A `patient` bot lets people go first,
    if its client was made with `bot=True`, but reacts to a prompt at once. A move that the rules
    refuse raises `RequestError`.
    """
    turns = Turns(client, Random())

    def movers(view: View) -> list[Role]:
        # A client that has not said it is a bot counts as a person, and would wait for itself.
        if patient and view["table"]["players"].get(client.player, {}).get("bot"):
            return [role for role in client.awaited if bots_may_move(view, role)]
        return [] if view["table"]["paused"] else client.awaited

    def ready(view: View) -> bool:
        return "outcome" in view or bool(movers(view))

    with client.listening(turns.hear):
        while "outcome" not in (view := await client.until(ready)):
            if not turns.prepared:
                await turns.prepare()
                continue
            at, turn = client.seq, turns.now(movers(view))
            try:
                role, command, *_ = await asyncio.to_thread(bot.choose, turn)
                await client.act(role, command, at=at)
                turns.forget_up_to(at)
            except Exception as error:
                if isinstance(error, RequestError) and error.code == "stale":
                    await client.until(lambda now: now is not view)
                elif _position(client.view) == _position(view):
                    raise
    outcome: View = view["outcome"]
    return outcome


def _position(view: View) -> object:
    """If this has changed while a bot thought, its failure may not be its fault."""
    table = view["table"]
    return view["game"], view["waiting"], view.get("prompts"), table["seats"], table["paused"]
