"""One game between bots, straight on the rules."""

import random
import shlex
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from functools import lru_cache
from pathlib import Path
from time import process_time
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from quietus_client.bots.faults import Fault, checked_move, describe_fault, traceback_of
from quietus_client.bots.loading import load_bot
from quietus_client.failure import Failure
from quietus_client.game_options import with_map_seed
from quietus_client.simulation.lineup import Lineup, Roles, sides_of
from quietus_client.simulation.recorder import NO_MOVE, Recorder
from quietus_core.bots import turn_of
from quietus_core.game import Bot, Event, Move, Refused, Role, Setup, View
from quietus_core.registry import find_game, use_collection
from quietus_core.seating import options_for

MOST_COMMANDS = 50_000
_REMEMBERED = 64
"""The most moves whose events a bot is given, as on a server."""


class Job(Struct, frozen=True):
    game: str
    options: dict[str, Any]
    today: date
    bot: str
    seed: str
    replay: Path | None = None
    named: dict[Role, str] = {}
    """The roles that another bot plays."""
    players: int | None = None
    cards: tuple[Path, ...] = ()
    unless: tuple[str, ...] = ()
    """The results for which no replay is saved."""

    @property
    def lineup(self) -> Lineup:
        return Lineup(self.bot, self.named)

    def failure(self, what: str) -> Failure:
        players = f" --players {self.players}" if self.players else ""
        cards = "".join(f" --cards {shlex.quote(str(path))}" for path in self.cards)
        flags = f"{self.lineup.flags()}{players}{cards} --seed {self.seed} --games 1"
        return Failure(f"With {flags}, {what}")


class Played(Struct, frozen=True):
    """`cpu` and `slowest` are seconds of CPU: for the game, and for one command with its choice."""

    seed: str
    outcome: View
    commands: int
    cpu: float
    slowest: float
    bots: dict[Role, str] = {}
    sides: dict[str, list[Role]] = {}


def set_up(job: Job) -> Setup:
    """With the options narrowed to the job's players. Raises `Refused`."""
    use_collection(job.cards)
    asked = msgspec.json.encode(with_map_seed(job.options, job.seed))
    return _prepared(job.game, asked, job.today, job.players, job.cards)


def play_out(job: Job, on_command: Callable[[], None] = lambda: None) -> Played:
    """The game that a table with this seed would have, given the same commands."""
    setup, game = set_up(job), find_game(job.game)
    roles = game.roles(setup.options)
    # A bot that uses the `random` module, and not `turn.random`, should repeat too.
    random.seed(f"module {job.seed}")
    chance = random.Random(f"bots {job.seed}")
    bots = {name: job.lineup.of(name) for name, role in roles.items() if role.bots}
    seats = _seats(job.game, roles, bots)
    recorder = Recorder(game, setup, roles, bots, job.seed)
    began, commands, slowest, move, refused = process_time(), 0, 0.0, NO_MOVE, NO_MOVE
    history: deque[tuple[Role, list[Event]]] = deque(maxlen=_REMEMBERED)
    state, events = game.start(setup.options, recorder.dice)
    try:
        while True:
            history.append((move.role, events))
            recorder.add(move, state, events)
            if not (waiting := game.waiting(state)):
                break
            if (commands := commands + 1) > MOST_COMMANDS:
                raise job.failure(f"the game has not ended after {MOST_COMMANDS:,} commands.")
            if (seat := next((seats[each] for each in waiting if each in seats), None)) is None:
                raise job.failure(f"the game waits for {waiting[0]}, which no bot can play here.")
            on_command()
            before, (bot, held) = process_time(), seat
            turn = turn_of(game, state, held, chance, _events_for(held, history))
            refused = move = checked_move(bot, turn, job.failure)
            state, events = game.apply(state, move.role, move.command, recorder.dice)
            refused, slowest = NO_MOVE, max(slowest, process_time() - before)
    except Exception as error:
        if not (fault := _as_fault(error, job, commands, refused)):
            raise
        on_command()
        # Rules that have failed may fail to show the game too, which must not hide the fault.
        with suppress(Exception):
            fault.game = recorder.recording(str(fault), refused).encode()
        raise fault from None
    cpu, outcome = process_time() - began, game.outcome(state)
    assert outcome is not None
    if job.replay and outcome.result not in job.unless:
        recorder.recording().write(job.replay)
    return Played(job.seed, outcome.plain(), commands, cpu, slowest, bots, sides_of(roles))


def _as_fault(error: Exception, job: Job, number: int, move: Move) -> Fault | None:
    """The fault that is worth saving the game for, if this is one."""
    if isinstance(error, Failure):
        return error if isinstance(error, Fault) else None
    if isinstance(error, Refused):
        what = f"command {number}, {move.role} {move.command[:80]!r}, was refused: {error}"
        return Fault(str(job.failure(what)))
    why = job.failure(f"the rules raised {describe_fault(error)}.")
    return Fault(str(why), traceback_of(error))


@lru_cache(maxsize=1)
def _prepared(
    game: str, asked: bytes, today: date, players: int | None, cards: tuple[Path, ...]
) -> Setup:
    """`cards` are in use already, and only keep the cache from mixing collections."""
    setup = find_game(game).prepare(msgspec.json.decode(asked), today)
    return replace(setup, options=options_for(find_game(game), setup.options, players))


def _seats(game: str, roles: Roles, bots: Mapping[Role, str]) -> dict[Role, tuple[Bot, list[Role]]]:
    """A bot plays all its open roles together. A role with secrets has its own, so they keep."""
    groups: dict[tuple[str, Role], list[Role]] = {}
    for role, bot in bots.items():
        groups.setdefault((bot, role if roles[role].private else ""), []).append(role)
    seated = [(load_bot(bot, game)(), held) for (bot, _), held in groups.items()]
    return {role: seat for seat in seated for role in seat[1]}


def _events_for(held: list[Role], history: deque[tuple[Role, list[Event]]]) -> list[View]:
    """What these roles have been told, from their own last move on."""
    told: list[View] = []
    for mover, events in reversed(history):
        heard = (each for each in events if each.audience is None or each.audience & set(held))
        told[:0] = (event.plain() for event in heard)
        if mover in held:
            break
    return told
