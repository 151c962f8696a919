"""The shape of a command, and the checks that many commands share.

A verb's `plan` is its one statement of legality: `apply` carries the plan out, and `choices`
lists the suggestions that have one.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, NamedTuple

from quietus_core.campaign.rules.play import Play
from quietus_core.campaign.state import Battle, State
from quietus_core.campaign.terms import REFEREE, TEAM, sentence
from quietus_core.files import quoted
from quietus_core.game import Refused, Role

Gate = Callable[[State, Role], None]

PHASES = {
    "muster": "Muster",
    "preparation": "Preparation",
    "pairing": "Pairing",
    "scenarios": "Scenarios",
    "battles": "Battles",
    "conquest": "Conquest and construction",
    "activation": "Special hexes",
    "over": "Campaign over",
}


class Plan(NamedTuple):
    """A legal command: its label and data as a choice, and its effect."""

    label: str
    data: Mapping[str, Any]
    carry_out: Callable[[Play], None]


class Verb(NamedTuple):
    """`usage` is the verb and its words: `[optional]`, or `[any number...]`.

    `gate` refuses a role that cannot use the verb now. `suggest` gives the words after the verb
    for commands that may be legal, and `plan` takes the state, the role and those words.
    """

    usage: str
    gate: Gate
    suggest: Callable[[State, Role], Iterable[str]]
    plan: Callable[..., Plan]
    keeps_case: bool = False

    @property
    def name(self) -> str:
        return self.usage.split()[0]

    def takes(self, count: int) -> bool:
        words = self.usage.split()[1:]
        needed = sum(not word.startswith("[") for word in words)
        return needed <= count and (count <= len(words) or "..." in self.usage)


def bare(state: State, role: Role) -> list[str]:
    """The one suggestion of a verb that takes no words."""
    return [""]


def every_hex(state: State, role: Role) -> Iterable[str]:
    return state.config.map.places


def every_battle(state: State, role: Role) -> list[str]:
    return [battle.key for battle in state.fronts()]


def illegal(why: str) -> Refused:
    return Refused("illegal", sentence(why))


def not_yours(why: str) -> Refused:
    return Refused("not_your_turn", sentence(why))


def check_phase(state: State, *phases: str) -> None:
    if phases and state.phase not in phases:
        wanted = " or ".join(map(PHASES.__getitem__, phases))
        raise not_yours(f"That belongs to the {wanted} phase, and this is {PHASES[state.phase]}.")


def only(holder: Role, *phases: str) -> Gate:
    """Admits one role, in these phases or, if none is given, in any."""

    def gate(state: State, role: Role) -> None:
        if role != holder:
            raise not_yours(f"Only the {holder} can do that.")
        check_phase(state, *phases)

    return gate


def referee_in(*phases: str) -> Gate:
    return only(REFEREE, *phases)


def commander_in(*phases: str) -> Gate:
    """Admits the commander of the team at the head of the queue."""

    def gate(state: State, role: Role) -> None:
        check_phase(state, *phases)
        if role != state.teams[state.queue[0]].commander:
            raise not_yours(f"It is for the commander of {TEAM[state.queue[0]]} to act.")

    return gate


def one_of(word: str, known: Collection[str], noun: str) -> str:
    if word not in known:
        raise illegal(f"{quoted(word)} is not {noun}. Choose from: {', '.join(known)}.")
    return word


def check_hex(state: State, word: str) -> None:
    if word not in state.owners:
        raise illegal(f"There is no hex {quoted(word)}. Name its column and row, as in b2.")


def find_battle(state: State, word: str) -> Battle:
    battle = state.battles.get(word)
    if battle is None:
        keys = ", ".join(every_battle(state, REFEREE))
        raise illegal(f"There is no battle {quoted(word)}. This turn's are: {keys}.")
    if battle.turn != state.turn:
        raise illegal(f"Battle {word} is over, and its income has been counted.")
    return battle
