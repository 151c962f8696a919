"""Plays a scenario: a position, the dice to come, some commands and what is expected of them.

result = play_scenario(Path("deadshot.toml").read_bytes())
print(draw_view(result.game), *result.failures)
"""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from quietus_core.assassins import model
from quietus_core.assassins.board import Mistakes
from quietus_core.assassins.notation import quoted
from quietus_core.assassins.saving import FAMILIAR
from quietus_core.assassins.scenario_file import is_id, opening_state, read_scenario
from quietus_core.dice import OutOfDice, ScriptedDice
from quietus_core.files.shape import subkey, unknown
from quietus_core.game import Event, Outcome, Refused, View

__all__ = ["Result", "Step", "play_scenario"]

_ABSENT = "none"
_OPTIONAL = ("active", "chaos", "ending")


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


def play_scenario(file: bytes | str | Mapping[str, Any]) -> Result:
    """Play a file's bytes, text or parsed contents.

    A mistake in the file, too few dice included, raises `Refused`.
    """
    scenario = read_scenario(file)
    state, dice = opening_state(scenario), ScriptedDice(scenario.dice)
    steps = []
    for position, line in enumerate(scenario.commands):
        role, _, command = line.partition(" ")
        try:
            state, events = model.apply(state, role, command, dice)
            steps.append(Step(line, events))
        except Refused as refusal:
            steps.append(Step(line, refusal=refusal.why))
        except OutOfDice:
            why = f"dice: they run out during command {position}, {quoted(line)}. Add more."
            raise Mistakes([why]) from None
    game, outcome = model.view(state), model.outcome(state)
    refused = [position for position, step in enumerate(steps) if step.refusal]
    facts = {
        **dict.fromkeys(_OPTIONAL, _ABSENT),
        **game,
        "refused": refused,
        "dice_left": len(dice.left),
        "outcome": outcome.result if outcome else _ABSENT,
    }
    failures = list(_unmet(scenario.expect, facts))
    return Result(game, steps, refused, len(dice.left), outcome, failures)


def _unmet(expect: Mapping[str, Any], facts: View) -> Iterator[str]:
    known = [*facts, "gone"]
    if strays := [key for key in expect if key not in known]:
        raise Mistakes(f"{subkey('expect', key)}: {unknown(key, 'key', known)}" for key in strays)
    gone = expect.get("gone", [])
    if not isinstance(gone, list) or not all(is_id(str(name)) or name == FAMILIAR for name in gone):
        raise Mistakes(['expect.gone: this should be a list of ids, such as ["r1"].'])
    for name in gone:
        if figure := facts["figures"].get(name):
            yield f"gone: {name} is still on {figure['at']}."
    for key, wanted in expect.items():
        if key != "gone":
            yield from _differences(key, wanted, facts[key])


def _differences(key: str, wanted: object, found: object) -> Iterator[str]:
    """A table must match in the keys that it names. The view leaves out `ready = false`."""
    if isinstance(wanted, dict) and isinstance(found, dict):
        for name, item in wanted.items():
            absent = False if name == "ready" and item is False else _ABSENT
            yield from _differences(subkey(key, name), item, found.get(name, absent))
    elif isinstance(found, int) and isinstance(wanted, str):
        kind = "true or false" if isinstance(found, bool) else "a number"
        raise Mistakes([f"expect.{key}: write {kind}, without quotes."])
    elif _written(wanted).lower() != _written(found).lower():
        yield f"{key}: expected {_written(wanted)[:200]}, found {_written(found)[:200]}."


def _written(value: object) -> str:
    return json.dumps(value, default=str)
