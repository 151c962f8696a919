"""One game between bots, straight on the rules."""

import random
from collections.abc import Callable, Mapping
from datetime import date
from functools import lru_cache
from pathlib import Path
from time import process_time
from typing import Any

import msgspec
from msgspec import Struct

from quietus_client.bots.loading import checked_move, load_bot
from quietus_client.failure import Failure
from quietus_client.game_options import with_map_seed
from quietus_client.simulation.recorder import Recorder
from quietus_core.bots import turn_of
from quietus_core.dice import SeededDice
from quietus_core.game import Bot, Refused, Role, RoleInfo, Setup, View
from quietus_core.registry import find_game

MOST_COMMANDS = 50_000


class Job(Struct, frozen=True):
    game: str
    options: dict[str, Any]
    today: date
    bot: str
    seed: str
    replay: Path | None = None

    def failure(self, what: str) -> Failure:
        return Failure(f"With --bot {self.bot} --seed {self.seed} --games 1, {what}")


class Played(Struct, frozen=True):
    """`cpu` and `slowest` are seconds of CPU: for the game, and for one command with its choice."""

    seed: str
    outcome: View
    commands: int
    cpu: float
    slowest: float


def set_up(job: Job) -> Setup:
    """Raises `Refused` for options that the game does not take."""
    asked = msgspec.json.encode(with_map_seed(job.options, job.seed))
    return _prepared(job.game, asked, job.today)


def play_out(job: Job, on_command: Callable[[], None] = lambda: None) -> Played:
    """The game that a table with this seed would have, given the same commands."""
    game, setup = find_game(job.game), set_up(job)
    roles = game.roles(setup.options)
    # A bot that uses the `random` module, and not `turn.random`, should repeat too.
    random.seed(f"module {job.seed}")
    chance = random.Random(f"bots {job.seed}")
    seats = _seats(roles, load_bot(job.bot, job.game))
    recorder = Recorder(game, setup, job.bot, job.seed) if job.replay else None
    dice = SeededDice(job.seed)
    began = process_time()
    state, events = game.start(setup.options, dice)
    commands, slowest = 0, 0.0
    while True:
        if recorder:
            recorder.add(state, events, dice.draws)
        if not (waiting := game.waiting(state)):
            break
        if (commands := commands + 1) > MOST_COMMANDS:
            raise job.failure(f"the game has not ended after {MOST_COMMANDS:,} commands.")
        if (seat := next((seats[role] for role in waiting if role in seats), None)) is None:
            raise job.failure(f"the game waits for {waiting[0]}, which no bot can play here.")
        on_command()
        before = process_time()
        bot, held = seat
        role, command, _ = checked_move(bot, turn_of(game, state, held, chance), job.failure)
        try:
            state, events = game.apply(state, role, command, dice)
        except Refused as refused:
            what = f"command {commands}, {role} {command[:80]!r}, was refused: {refused}"
            raise job.failure(what) from None
        slowest = max(slowest, process_time() - before)
    cpu, outcome = process_time() - began, game.outcome(state)
    assert outcome is not None
    if recorder and job.replay:
        recorder.recording().write(job.replay)
    return Played(job.seed, outcome.plain(), commands, cpu, slowest)


@lru_cache(maxsize=1)
def _prepared(game: str, asked: bytes, today: date) -> Setup:
    return find_game(game).prepare(msgspec.json.decode(asked), today)


def _seats(
    roles: Mapping[Role, RoleInfo], make: Callable[[], Bot]
) -> dict[Role, tuple[Bot, list[Role]]]:
    """One bot plays all the open roles. A role with secrets has its own, so that they keep."""
    shared = make(), [role for role, info in roles.items() if info.bots and not info.private]
    return {
        role: (make(), [role]) if info.private else shared
        for role, info in roles.items()
        if info.bots
    }
