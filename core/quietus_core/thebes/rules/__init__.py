"""The rules, a module to a section. Importing them fills the register in `steps`."""

from quietus_core.thebes.rules import (
    altars,
    archon,
    building,
    contracts,
    council,
    fate,
    goods,
    heroes,
    levels,
    turn,
)

__all__ = [
    "altars",
    "archon",
    "building",
    "contracts",
    "council",
    "fate",
    "goods",
    "heroes",
    "levels",
    "turn",
]
