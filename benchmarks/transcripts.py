"""Whole games, played beforehand by bots, so that a load needs no thinking."""

from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from datetime import date
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import msgspec
from platformdirs import user_cache_path

import quietus_core
from quietus_core.bots import turn_of
from quietus_core.dice import SeededDice
from quietus_core.game import Refused, Role
from quietus_core.registry import find_game

BOTS = {
    "assassins": "greedy",
    "campaign": "commander",
    "champions": "tactician",
    "thebes": "greedy",
}
_FEW = 8


class Standing(NamedTuple):
    """Whom a position awaits, and whether that, or what they are asked, has just changed."""

    awaited: tuple[Role, ...]
    changed: bool


class Transcript(NamedTuple):
    """Any table of the game with this seed, default options and every seat taken accepts it."""

    game: str
    seed: str
    roles: tuple[Role, ...]
    """The host's comes first."""
    moves: list[tuple[Role, str]]
    standings: list[Standing]
    """After each move."""


def transcript(seed: str, name: str = "assassins", most: int | None = None) -> Transcript:
    """A bot's game, or its first `most` moves."""
    game, random = find_game(name), Random(seed)
    bot = game.info.bots[BOTS[name]]()

    def choose(state: Any, number: int) -> tuple[Role, str] | None:
        if number == most:
            return None
        return bot.choose(turn_of(game, state, game.waiting(state), random))[:2]

    return _played(name, seed, choose)


def transcripts(name: str, count: int) -> list[Transcript]:
    """That many different games. They are kept in the user's cache, since bots take their time."""
    file = user_cache_path("quietus") / "benchmarks" / f"{name}.msgpack"
    rules, known = _rules_digest(), list[Transcript]()
    with suppress(OSError, msgspec.DecodeError):
        rules, known = msgspec.msgpack.decode(file.read_bytes(), type=tuple[str, list[Transcript]])
    first = len(known) if rules == _rules_digest() else 0
    if first < count:
        numbers = range(first, max(count, len(known)))
        earlier = [known[number] if number < len(known) else None for number in numbers]
        work = partial(_renewed, name)
        if len(numbers) <= _FEW:
            known[first:] = map(work, numbers, earlier)
        else:
            print(f"  (preparing {len(numbers):,} games of {name} in {file.parent})", flush=True)
            with ProcessPoolExecutor() as pool:
                known[first:] = pool.map(work, numbers, earlier)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(msgspec.msgpack.encode((_rules_digest(), known)))
    return known[:count]


def _renewed(name: str, number: int, earlier: Transcript | None) -> Transcript:
    """Most games outlive a change to the rules, and replaying is far quicker than playing."""
    if earlier:
        moves = earlier.moves
        with suppress(Refused, IndexError):
            return _played(name, earlier.seed, lambda _, number: moves[number])
    return transcript(f"benchmark {number}", name)


def _played(
    name: str, seed: str, choose: Callable[[Any, int], tuple[Role, str] | None]
) -> Transcript:
    game, dice = find_game(name), SeededDice(seed)
    options = game.prepare({}, date.today()).options
    seats = game.roles(options)
    roles = tuple(sorted(seats, key=lambda role: not seats[role].restricted))
    if game.info.narrow:
        options = game.info.narrow(options, tuple(seats))

    def asked(state: Any) -> object:
        return tuple(game.waiting(state)), game.info.prompts and game.info.prompts(state)

    played = Transcript(name, seed, roles, [], [])
    state, _ = game.start(options, dice)
    while game.waiting(state) and (move := choose(state, len(played.moves))):
        before = asked(state)
        state, _ = game.apply(state, *move, dice)
        played.moves.append(move)
        played.standings.append(Standing(tuple(game.waiting(state)), asked(state) != before))
    return played


@cache
def _rules_digest() -> str:
    files = Path(quietus_core.__file__).parent.rglob("*")
    sources = sorted(file for file in files if file.suffix in (".py", ".toml"))
    return sha256(b"".join(file.read_bytes() for file in sources)).hexdigest()
