"""Abilities, which always apply.

The rules read a figure's `Traits` and never its name, so a mission can hand abilities round.
"""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from quietus_core.assassins.board.space import FAR
from quietus_core.assassins.rules.effects import Effect


class Traits(Struct, frozen=True):
    while_still: Effect | None = None
    seen_within: int = FAR
    passes_anyone: bool = False
    runs_after_fighting: bool = False
    repeats_actions: bool = False
    shrugs_on: int = 0
    cancels_modifiers: bool = False
    immune_to_psychic: bool = False
    after_psychic: str = ""
    stands_still: bool = False
    stunned_on: int = 0
    hears_attacks: bool = False


ABILITIES: dict[str, dict[str, Any]] = {
    "deadshot": {"while_still": Effect(on="shoot", bonus=1, wounds=2)},
    "stealth-suit": {"seen_within": 6},
    "acrobat": {"passes_anyone": True},
    "hit-and-run": {"runs_after_fighting": True},
    "combat-drugs": {"repeats_actions": True},
    "hypermetabolism": {"shrugs_on": 5},
    "etherium": {"cancels_modifiers": True},
    "pariah": {"immune_to_psychic": True, "after_psychic": "pariah"},
    "rapt": {"stands_still": True},
    "iron-will": {"stunned_on": 4},
    "keen-senses": {"hears_attacks": True},
}


def traits_of(abilities: Iterable[str]) -> Traits:
    return Traits(**{key: value for name in abilities for key, value in ABILITIES[name].items()})
