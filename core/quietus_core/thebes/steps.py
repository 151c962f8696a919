"""The register of the kinds of step, which the modules of `rules` and `antigone` fill.

An effect resolves by itself. A decision's `options` are the one statement of what is legal:
`apply` accepts them, `choices` lists them, and bots search them.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from quietus_core.thebes.catalogue import Step
from quietus_core.thebes.play import Play
from quietus_core.thebes.state import State

Command = tuple[str, ...]
Options = Callable[[State, Step], Iterable[Command]]
Resolve = Callable[[Play, Step], None]
Answer = Callable[[Play, Step, Command], None]

SKIP: Command = ("skip",)


class Decision(NamedTuple):
    """One that `repeats` is asked `n` times. One without options is lost."""

    options: Options
    answer: Answer
    optional: bool
    repeats: bool


EFFECTS: dict[str, Resolve] = {}
HER_EFFECTS: dict[str, Resolve] = {}
DECISIONS: dict[str, Decision] = {}


def effect(kind: str, register: dict[str, Resolve] = EFFECTS) -> Callable[[Resolve], Resolve]:
    def enter(resolve: Resolve) -> Resolve:
        register[kind] = resolve
        return resolve

    return enter


def hers(kind: str) -> Callable[[Resolve], Resolve]:
    """How Antigone resolves a kind of step, in place of any effect or decision of that name."""
    return effect(kind, HER_EFFECTS)


def decision(
    kind: str, options: Options, *, optional: bool = True, repeats: bool = False
) -> Callable[[Answer], Answer]:
    def enter(answer: Answer) -> Answer:
        DECISIONS[kind] = Decision(options, answer, optional, repeats)
        return answer

    return enter
