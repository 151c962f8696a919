"""The draws that the shipped games make without showing a die, by the events that tell of them.

With no signed ledger, this is what keeps a forger from padding an update until a six comes up.
"""

from collections.abc import Iterable
from typing import Any

_AT_MOST = {
    "assassins": {"card": 1},
    "campaign": {"drop": 1, "lot": 1, "excavated": 2},
}
_ONE_FOR_EACH = {("assassins", "reveal"): "drawn"}

SHIPPED = frozenset(_AT_MOST)
"""These show six-sided dice only. With a free choice of sides, a forger could find any face."""


def unshown_draws(game: str, events: Iterable[dict[str, Any]]) -> int:
    """The most that an update with these public events can have made."""
    count = 0
    for event in events:
        listed = event.get(_ONE_FOR_EACH.get((game, event["type"]), ""))
        count += len(listed) if isinstance(listed, list) else _AT_MOST[game].get(event["type"], 0)
    return count
