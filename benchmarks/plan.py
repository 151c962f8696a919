"""The size of a run."""

from collections.abc import Sequence
from typing import NamedTuple

from benchmarks.traffic import SCREENS


class Plan(NamedTuple):
    rounds: int = 5
    screens: Sequence[str] = SCREENS
    """The seats of each table take these in rotation."""
    tables: int = 2000
    """In the crowd."""
    minutes: float = 0.5
    """For which the crowd plays."""
    steps: int = 4
    """Of the search for the largest crowd."""
    inputs: Sequence[str] = ()
    """Those of `isolation` to try, if not all."""
    scale: float = 1
    """Shrinks every other size and time, to try the benchmark itself out."""

    def scaled(self, count: int) -> int:
        return max(1, round(count * self.scale))
