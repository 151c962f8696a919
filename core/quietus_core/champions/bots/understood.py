"""Keeps bots to the cards that are understood."""

from collections.abc import Iterable

from quietus_core.game import Choice

PASSED_ON = "The game cannot read this line. Carry it out by hand and say done, or else pass it on."
FINISHED = "Say done once the cards are as they should be."


def understood(offered: Iterable[Choice]) -> list[Choice]:
    """Those that need no hand, unless that would leave none."""
    offered = list(offered)
    return [choice for choice in offered if not choice.data.get("by_hand")] or offered
