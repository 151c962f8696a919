"""What things are worth to the planner. The unit is one step of progress at an ordinary pace."""

from typing import NamedTuple

WIN = 300.0
DRASK_WOUND = 70.0
LIFE = 70.0
WOUND = 11.0

PATROL = 4.0
HUNTER = 10.0
EXTRA_CARD = 4.0
TOUGHNESS = 0.5
"""What each further wound that a renegade can take adds to its burden, as a share."""

LONG_STAY = 5
"""A kill has its full worth if the team will stay on that board for this many rounds."""
TEMPLE_STAY = 3
CROWD = 6
"""Past this many hunters, each kill is worth less."""

PATIENCE = 1
"""The rounds that three assassins at the teleporter wait for the fourth."""
LOOK = 5
"""The farthest that a room is looked into from."""
IDLE = 0.6
"""The share of its worth that a step keeps for an assassin with time to spare."""

ROOM = 2.0
CONTROL = 14.0
TELEPORT = 16.0
LOST_ROUND = 25.0

ORDERED_STEP = 8.0
ARRIVAL = 200.0
"""For ending on the square of a `go`, which outweighs any danger."""
COMPANY = 25.0
"""For ending beside the leader."""
QUARRY = 80.0
"""For each wound on the target of an order."""


class Style(NamedTuple):
    """What an alert costs in itself, beyond the harm that a hunter may do.

    `seen` is for one that an assassin gives away, and `roused` for a guard who wakes or is warned.
    A `heedless` player ignores the harm too, and makes no difference between patrols and hunters.
    """

    seen: float = 0.0
    roused: float = 0.0
    heedless: bool = False


STYLES = {"loud": Style(heedless=True), "balanced": Style(), "quiet": Style(seen=15.0, roused=3.0)}

PRIMARIS = 10.0
OMEGON = 55.0
TEMPLE_RESERVE = 0.5
"""The share of its worth that an unused tactic keeps once Drask is near."""

STEP = 1.7
TEMPLE_STEP = 2.5
HASTE = 0.25
"""What a step gains in worth for each round of slack that the team lacks."""
EASY_SLACK = 3.0
TEMPLE_ROUNDS = 4
"""The rounds to allow for killing Drask."""
