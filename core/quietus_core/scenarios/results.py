"""What came of a scenario, and whether that is what its file expects."""

import json
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from msgspec import Struct

from quietus_core.files import Mistakes, subkey, unknown
from quietus_core.game import Event, Outcome, View

ABSENT = "none"
"""What an expectation writes for a key that is not there."""


class Step(Struct, frozen=True):
    """A line of `commands`, with what it led to or the reason why it was refused."""

    command: str
    events: list[Event] = []
    refusal: str = ""


class Result(Struct, frozen=True):
    """`game` is the spectators' view, and `failures` a sentence for each unmet expectation.

    `set_up` has the events before the first command, if the game was played from its start.
    """

    game: View
    steps: list[Step]
    refused: list[int]
    dice_left: int
    outcome: Outcome | None
    failures: list[str]
    set_up: list[Event] = []

    def plain(self) -> View:
        """What `quietus scenario --json` prints beside the file's name."""
        ended = {"outcome": self.outcome.plain()} if self.outcome else {}
        return {"game": self.game, "refused": self.refused, "dice_left": self.dice_left, **ended}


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
