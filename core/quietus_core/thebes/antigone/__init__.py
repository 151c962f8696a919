"""The solo rival, who is part of the rules. Importing her fills the register in `steps`."""

from quietus_core.thebes.antigone import cards, forces

__all__ = ["cards", "forces"]
