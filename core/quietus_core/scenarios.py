"""Scenarios: a position, some commands, and what is expected of them.

A game with a format of its own sets `GameInfo.scenario`, and builds it from `play_commands` and
`result_of`. Any other game's scenario is played from the start of the game.
"""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from datetime import date
from typing import Annotated, Any

from msgspec import Meta, Struct

from quietus_core.dice import Dice, OutOfDice, ScriptedDice, SeededDice
from quietus_core.files import Mistakes, checked, quoted, read_file, subkey, unknown
from quietus_core.game import Event, Game, Outcome, Refused, Role, S, View
from quietus_core.registry import find_game, game_names
from quietus_core.seating import options_for

ABSENT = "none"
"""What an expectation writes for a key that is not there."""

Commands = list[Annotated[str, Meta(max_length=1000)]]
"""Each is a role, a space and its command."""


class Step(Struct, frozen=True):
    """A line of `commands`, with what it led to or the reason why it was refused."""

    command: str
    events: list[Event] = []
    refusal: str = ""


class Result(Struct, frozen=True):
    """`game` is the spectators' view, and `failures` a sentence for each unmet expectation."""

    game: View
    steps: list[Step]
    refused: list[int]
    dice_left: int
    outcome: Outcome | None
    failures: list[str]

    def plain(self) -> View:
        """What `quietus scenario --json` prints beside the file's name."""
        ended = {"outcome": self.outcome.plain()} if self.outcome else {}
        return {"game": self.game, "refused": self.refused, "dice_left": self.dice_left, **ended}


def run_scenario(file: bytes | str | Mapping[str, Any], default: str = "") -> tuple[str, Result]:
    """Play a file with the game that it names, or else `default`. Gives that name and the result.

    A mistake in the file raises `Refused`.
    """
    name, data = split_game(read_file(file), default)
    if name not in game_names():
        raise Mistakes([f"game: {unknown(name, 'game', game_names())}"])
    game = find_game(name)
    return name, game.info.scenario(data) if game.info.scenario else _from_start(game, data)


def split_game(data: Mapping[str, Any], default: str) -> tuple[str, dict[str, Any]]:
    """The game that a parsed file names, and the rest of the file."""
    keys = [key for key in data if key.strip().lower() == "game"]
    if len(keys) > 1:
        raise Mistakes(["game: this key is given twice."])
    name = data[keys[0]] if keys else default
    if not isinstance(name, str):
        raise Mistakes(["game: write the game's name, in quotes."])
    return name.strip().lower(), {key: item for key, item in data.items() if key not in keys}


def play_commands(
    apply: Callable[[S, Role, str, Dice], tuple[S, list[Event]]],
    state: S,
    commands: Iterable[str],
    dice: Dice,
) -> tuple[S, list[Step]]:
    """A refused command changes nothing, and play goes on. Too few dice raise `Mistakes`."""
    steps = []
    for position, line in enumerate(commands):
        role, _, command = " ".join(line.split()).partition(" ")
        try:
            state, events = apply(state, role.lower(), command, dice)
            steps.append(Step(line, events))
        except Mistakes:
            raise
        except Refused as refusal:
            steps.append(Step(line, refusal=refusal.why))
        except OutOfDice:
            why = f"dice: they run out during command {position}, {quoted(line)}. Add more."
            raise Mistakes([why]) from None
    return state, steps


def result_of(
    view: View,
    steps: list[Step],
    outcome: Outcome | None,
    expect: Mapping[str, Any],
    facts: View,
    *,
    dice_left: int = 0,
    any_order: Collection[str] = (),
    left_out: Mapping[str, object] | None = None,
) -> Result:
    """Compare `expect` with `facts`, and with `refused`, `dice_left`, `outcome` and `scores`.

    A table need match only in the keys that it names. A list under a key in `any_order` may be
    shuffled. `left_out` gives the value of a key wherever `facts` leave it out.
    """
    refused = [position for position, step in enumerate(steps) if step.refusal]
    known = {
        "scores": dict(outcome.scores) if outcome else ABSENT,
        **facts,
        "refused": refused,
        "dice_left": dice_left,
        "outcome": outcome.result if outcome else ABSENT,
    }
    if strays := [key for key in expect if key not in known]:
        raise Mistakes(f"{subkey('expect', key)}: {unknown(key, 'key', known)}" for key in strays)
    failures = list(_differences("", expect, known, any_order, left_out or {}))
    return Result(view, steps, refused, dice_left, outcome, failures)


def _differences(
    table: str,
    expect: Mapping[str, Any],
    facts: View,
    any_order: Collection[str],
    left_out: Mapping[str, object],
) -> Iterator[str]:
    for name, wanted in expect.items():
        key, found = subkey(table, name), facts.get(name, ABSENT)
        if name not in facts and name in left_out and _same(wanted, left_out[name]):
            continue
        if isinstance(wanted, dict) and isinstance(found, dict):
            yield from _differences(key, wanted, found, any_order, left_out)
        elif isinstance(found, int) and isinstance(wanted, str):
            kind = "true or false" if isinstance(found, bool) else "a number"
            raise Mistakes([f"expect.{key}: write {kind}, without quotes."])
        elif not _same(wanted, found, name in any_order):
            yield f"{key}: expected {_written(wanted)[:200]}, found {_written(found)[:200]}."


def _same(wanted: object, found: object, any_order: bool = False) -> bool:
    if type(wanted) in (int, float) and type(found) in (int, float):
        return wanted == found
    if any_order and isinstance(wanted, list) and isinstance(found, list):
        return sorted(map(_folded, wanted)) == sorted(map(_folded, found))
    return _folded(wanted) == _folded(found)


def _folded(value: object) -> str:
    return json.dumps(value, default=str, sort_keys=True).lower()


def _written(value: object) -> str:
    return json.dumps(value, default=str)


class _FromStart(Struct, frozen=True):
    options: dict[str, Any] = {}
    players: Annotated[int, Meta(ge=1, le=100)] = 0
    dice: list[Annotated[int, Meta(ge=1, le=1_000_000)]] = []
    seed: str = ""
    commands: Commands = []
    expect: dict[str, Any] = {}


class _FileDice(ScriptedDice):
    """A file's faces, and then those of its seed, if it has one."""

    def __init__(self, faces: Iterable[int], seed: str) -> None:
        super().__init__(faces)
        self._seeded = SeededDice(seed) if seed else None

    def roll(self, sides: int = 6) -> int:
        if self._seeded and not self.left:
            return self._seeded.roll(sides)
        try:
            return super().roll(sides)
        except ValueError as misfit:
            raise Mistakes([f"dice: {misfit}"]) from None


def _from_start(game: Game[S], data: Mapping[str, Any]) -> Result:
    scenario = checked(data, _FromStart)
    options = game.prepare(scenario.options, date.today()).options
    options = options_for(game, options, scenario.players or None)
    roles, dice = game.roles(options), _FileDice(scenario.dice, scenario.seed)
    try:
        state, _ = game.start(options, dice)
    except OutOfDice:
        raise Mistakes(["dice: they run out during the set-up. Add more, or a seed."]) from None

    def apply(state: S, role: Role, command: str, dice: Dice) -> tuple[S, list[Event]]:
        if role not in roles:
            raise Mistakes([f"commands: {unknown(role, 'role', roles)}"])
        return game.apply(state, role, command, dice)

    state, steps = play_commands(apply, state, scenario.commands, dice)
    seen = game.view(state, frozenset(role for role in roles if roles[role].private))
    facts = {"waiting": list(game.waiting(state)), **seen}
    view, outcome = game.view(state, frozenset()), game.outcome(state)
    return result_of(view, steps, outcome, scenario.expect, facts, dice_left=len(dice.left))
