"""What runs in a bot's worker process."""

import multiprocessing
import os
import pickle
import signal
import threading
import traceback
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from multiprocessing.connection import Connection
from random import Random
from typing import Any, NamedTuple, Protocol, TypeVar

from msgspec import structs

from quietus_core.bots import turn_of
from quietus_core.game import Bot, Move, Role, View
from quietus_core.registry import find_game
from quietus_server.table.position import load_state

T_co = TypeVar("T_co", covariant=True)


class Job(Protocol[T_co]):
    @property
    def game(self) -> str: ...

    def solve(self) -> T_co: ...


class BotJob(NamedTuple):
    """A position for a bot. It holds no seed: the bot's chance comes from `salt`."""

    table: str
    game: str
    bot: str
    content: bytes
    position: View
    held: list[Role]
    roles: list[Role]
    salt: str
    orders: Mapping[Role, str] = {}
    events: Sequence[View] = ()

    def solve(self) -> Move:
        game = find_game(self.game)
        state = load_state(game, self.content, self.position)
        turn = turn_of(game, state, self.held, Random(self.salt), self.events)
        bot = _bot(self.game, self.bot, self.table, tuple(self.held))
        return Move(*bot.choose(structs.replace(turn, roles=tuple(self.roles), orders=self.orders)))


def work(pipe: "Connection[Any, Any]") -> None:
    """Say that it is ready. Then for each job, say what keeps it from thinking, and answer."""
    # Ctrl-C reaches the whole process group, and it is for the server to stop its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The server ends a daemon as it exits, but a daemon may start no process, and a bot may.
    multiprocessing.current_process().daemon = False
    if hasattr(os, "nice"):
        with suppress(OSError):
            os.nice(10)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        pipe.send("")
        while True:
            job = pipe.recv()
            pipe.send(trouble := _trouble_loading(job.game))
            if not trouble:
                pipe.send_bytes(_answer(job))


def _trouble_loading(game: str) -> str:
    try:
        find_game(game)
    except Exception as error:
        return repr(error)
    return ""


def _answer(job: Job[Any]) -> bytes:
    """The answer or the exception, pickled."""
    try:
        return pickle.dumps(job.solve())
    except Exception as error:
        story = traceback.format_exc()
        error.add_note(story)
        try:
            pickle.loads(pickled := pickle.dumps(error))
        except Exception:
            return pickle.dumps(RuntimeError(story))
        return pickled


@lru_cache(maxsize=64)
def _bot(game: str, name: str, table: str, held: tuple[Role, ...]) -> Bot:
    """One for each seat, so that it can keep its plans and never learns another's secrets."""
    return find_game(game).info.bots[name]()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
