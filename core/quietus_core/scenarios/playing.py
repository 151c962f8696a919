"""Finds a scenario's game, and plays its commands."""

from collections.abc import Callable, Iterable, Mapping
from datetime import date
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from quietus_core.dice import Dice, OutOfDice, ScriptedDice, SeededDice
from quietus_core.files import Mistakes, checked, quoted, read_file, unknown
from quietus_core.game import Event, Game, Refused, Role, S
from quietus_core.registry import find_game, game_names
from quietus_core.scenarios.results import Result, Step, result_of
from quietus_core.seating import options_for

Commands = list[Annotated[str, Meta(max_length=1000)]]
"""Each is a role, a space and its command."""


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


class _FromStart(Struct, frozen=True):
    options: dict[str, Any] = {}
    players: Annotated[int, Meta(ge=1, le=100)] = 0
    dice: list[Annotated[int, Meta(ge=1, le=1_000_000)]] = []
    seed: str = ""
    commands: Commands = []
    expect: dict[str, Any] = {}


class FileDice(ScriptedDice):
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
    roles, dice = game.roles(options), FileDice(scenario.dice, scenario.seed)
    try:
        state, set_up = game.start(options, dice)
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
    result = result_of(view, steps, outcome, scenario.expect, facts, dice_left=len(dice.left))
    return replace(result, set_up=set_up)
