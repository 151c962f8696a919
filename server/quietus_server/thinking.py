"""What runs in a bot's worker process."""

import faulthandler
import multiprocessing
import os
import signal
import threading
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec import structs

from quietus_core.bots import turn_of
from quietus_core.game import Bot, Move, Role, View
from quietus_core.registry import find_game
from quietus_server.table.table import load_state


class Puzzle(NamedTuple):
    """A position for a bot. It holds no seed: the bot's chance comes from `salt`."""

    table: str
    game: str
    bot: str
    content: bytes
    position: View
    held: list[Role]
    roles: list[Role]
    salt: str


def become_worker() -> None:
    # Ctrl-C reaches the whole process group, and it is for the server to stop its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def solve_within(puzzle: Puzzle, seconds: float) -> Move:
    """Ends this process if the bot takes longer."""
    with Path(os.devnull).open("w") as nowhere:
        faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
        try:
            return solve(puzzle)
        finally:
            faulthandler.cancel_dump_traceback_later()


def solve(puzzle: Puzzle) -> Move:
    game = find_game(puzzle.game)
    state = load_state(game, puzzle.content, puzzle.position)
    turn = turn_of(game, state, puzzle.held, Random(puzzle.salt))
    bot = _bot(puzzle.game, puzzle.bot, puzzle.table, tuple(puzzle.held))
    return Move(*bot.choose(structs.replace(turn, roles=tuple(puzzle.roles))))


@lru_cache(maxsize=64)
def _bot(game: str, name: str, table: str, held: tuple[Role, ...]) -> Bot:
    """One for each seat, so that it can keep its plans and never learns another's secrets."""
    return find_game(game).info.bots[name]()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
