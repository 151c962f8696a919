"""The plain facts about a house that `corrections.toml` gives a value, beyond the appraisal's."""

import tomllib
from collections import defaultdict
from functools import cache
from operator import mul

from quietus_core.thebes.book import shipped
from quietus_core.thebes.catalogue import DRACHMA, GOODS
from quietus_core.thebes.grid import ENDS, ESTATE_ROWS
from quietus_core.thebes.state import KIND_OF, House, State

KNOTS = (1, 5, 8, 10)
"""The rounds at which a correction is given. It is 0 in the last, and linear between them."""

_MOST = 6
_HELD = {what: [f"{what}-{n}" for n in range(_MOST + 1)] for what in (*GOODS, DRACHMA, "hand")}
_LEVELS = [[f"{kind}-{level}" for level in range(7)] for kind in KIND_OF]
_IN_CITY = [f"{kind}-in-city" for kind in KIND_OF]


def changing(house: House) -> list[str]:
    """Those that most commands change. A fact is listed once for each time that it holds."""
    facts = [_HELD[what][n if n < _MOST else _MOST] for what, n in house.purse.items()]
    facts.append(_HELD["hand"][min(len(house.hand), 3)])
    for die, level in enumerate(house.levels):
        facts.append(_LEVELS[die][level])
        if house.places[die] in ENDS:
            facts.append(_IN_CITY[die])
    return facts


def lasting(state: State, who: int) -> list[str]:
    house = state.houses[who]
    facts = [f"{altar}-{height}" for altar, height in house.altars.items()]
    facts += [f"helper-{strength}" for strength in house.helpers]
    facts += [f"{row}-{n}" for row, n in zip(ESTATE_ROWS, house.cleared, strict=True)]
    facts += [f"columns-{min(house.cleared)}"] + ["fulfilled"] * len(house.fulfilled)
    facts += [f"built-{tile.kind}" for tile in state.tiles.values() if tile.owner == who]
    facts += [name for name, post in state.posts.items() if post.owner == who and post.at]
    for monument in state.monuments:
        facts += ["seat"] * monument.seats.count(who)
        facts += ["councillor"] * (who in monument.councillors)
    return facts


def shares(round: int) -> list[float]:
    """How much of the correction at each knot but the last applies in a round."""
    found = [0.0] * len(KNOTS)
    at = max(n for n, knot in enumerate(KNOTS[:-1]) if knot <= round)
    found[at + 1] = (round - KNOTS[at]) / (KNOTS[at + 1] - KNOTS[at])
    found[at] = 1 - found[at + 1]
    return found[:-1]


@cache
def fitted() -> dict[str, list[float]]:
    return tomllib.loads(shipped("corrections.toml"))


@cache
def corrections(round: int) -> defaultdict[str, float]:
    parts = shares(round)
    return defaultdict(
        float, {fact: sum(map(mul, parts, values)) for fact, values in fitted().items()}
    )
