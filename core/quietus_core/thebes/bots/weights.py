"""What the bots think things are worth, in VP, early in a game. Most fade as it goes on."""

from typing import NamedTuple


class Weights(NamedTuple):
    good: float = 0.8
    """Of the first three of a kind, above what it scores at the end."""
    spare_good: float = 0.15
    drachma: float = 0.3
    citizen: float = 0.85
    """A factor on the worth of citizens' levels. So is `hoplite` for hoplites'."""
    hoplite: float = 0.9
    posted: float = 0.5
    """For each row that a hoplite stands in."""
    gate: float = 1.0
    """A factor on what the threatened gates promise."""
    helper: float = 4.0
    altar: float = 1.1
    """A factor on what the altars promise."""
    hand: float = 0.72
    """The share of a contract's profit that counts while it is still in the hand."""
    lacking: float = 0.14
    """The share of that which each missing good takes off."""
    fulfilled: float = 1.3
    cleared: float = 1.9
    column: float = 1.3
    """For each row that is ahead of the others, towards a hero."""
    hero: float = 1.2
    """A factor on the worth of the rounds left with a hero."""
    growth: float = 0.55
    """A factor on how much a monument's measure is expected to grow."""
    open_seat: float = 0.35
    """The share of a monument that counts before a seat there is taken."""
    rivals: float = 0.8


WEIGHTS = Weights()
