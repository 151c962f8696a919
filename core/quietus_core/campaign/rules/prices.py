"""What a conquest or a building costs, line by line, and why it may not be allowed."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from operator import attrgetter

from msgspec import Struct, to_builtins

from quietus_core.campaign.rules.hexes import difficulty
from quietus_core.campaign.state import Item, State
from quietus_core.campaign.terms import (
    BUILDINGS,
    DIFFICULT,
    EASY,
    ENEMY,
    NEUTRAL,
    TEAM,
    WAIVERS,
    sentence,
)
from quietus_core.game import View

DISCOUNTS = WAIVERS | {"conqueror": "Conqueror"}
_POINTS = attrgetter("points")


class Quote(Struct):
    """An action's price. `barred` says why no number of points would buy it."""

    command: str
    items: Sequence[Item]
    barred: str = ""
    discounts: Sequence[str] = ()
    spaceport: str = ""
    price: int = 0
    """The sum of the items, which is worked out when the quote is made."""

    def __post_init__(self) -> None:
        self.price = max(0, sum(map(_POINTS, self.items)))

    def is_affordable(self, state: State, side: str) -> bool:
        return not self.barred and self.price <= state.teams[side].points

    def obstacle(self, state: State, side: str) -> str:
        """Why a team cannot take this action with the points that it has, if it cannot."""
        if self.barred or self.is_affordable(state, side):
            return sentence(self.barred)
        return f"That costs {self.price} CP, and {TEAM[side]} has {state.teams[side].points}."

    def plain(self) -> View:
        data: View = {"price": self.price, "items": to_builtins(list(self.items))}
        if self.discounts:
            data["discounts"] = list(self.discounts)
        if self.spaceport:
            data["spaceport"] = self.spaceport
        return data


def is_adjacent(state: State, side: str, at: str) -> bool:
    """Whether a hex lies beside one that the team held when the turn began."""
    owners = state.first_owners or state.owners
    return side in map(owners.__getitem__, state.config.map.neighbours[at])


def free_spaceports(state: State, side: str) -> list[str]:
    """The Spaceports that can still serve a team this turn, those that it may lose first."""
    owners = state.first_owners or state.owners
    free = [
        at
        for at in state.config.map.spaceports
        if state.owners[at] == owners[at] == side and at not in state.used_spaceports
    ]
    return sorted(free, key=lambda at: not is_adjacent(state, ENEMY[side], at))


def conqueror_ready(state: State, side: str) -> bool:
    team = state.teams[side]
    placed = team.character.status == "placed"
    return placed and team.character.trait == "conqueror" and not team.conqueror_used


def quote_conquest(state: State, side: str, at: str, discounts: Sequence[str] = ()) -> Quote:
    command = " ".join(("conquer", at, *discounts))
    if state.owners[at] == side:
        return Quote(command, (), f"{TEAM[side]} already holds {at}.")
    prices = state.config.prices
    neutral = state.owners[at] == NEUTRAL
    items = [Item("Neutral hex", prices.neutral) if neutral else Item("Enemy hex", prices.enemy)]
    savings = {}

    level, cause = difficulty(state, at)
    if level != EASY:
        savings["capture"] = prices.difficult if level == DIFFICULT else prices.very_difficult
        items.append(Item(f"{sentence(level).replace('_', ' ')}: {cause}", savings["capture"]))
    distant = not is_adjacent(state, side, at)
    if distant:
        savings["beachhead"] = prices.distant
        items.append(Item("Not adjacent", prices.distant))
    if not neutral and state.teams[side].character.at in state.config.map.neighbours[at]:
        savings["conqueror"] = prices.conqueror
    for name in discounts:
        if name in savings:
            items.append(Item(DISCOUNTS[name], -savings[name]))

    spaceports = free_spaceports(state, side) if distant and not neutral else []
    if at in state.conquered:
        barred = f"Hex {at} was conquered this turn, and cannot be conquered back until the next."
    elif distant and not neutral and state.terrain(at) == "spaceport":
        barred = f"Hex {at} is a Spaceport, which can only be attacked from an adjacent hex."
    elif distant and not neutral and not spaceports:
        barred = (
            f"Hex {at} is not adjacent to what {TEAM[side]} held at the start of the turn, "
            "and no Spaceport can serve."
        )
    else:
        barred = ""
        for name in discounts:
            barred = barred or _misuse(state, side, at, name, name in savings)
    return Quote(command, items, barred, discounts, "" if barred else next(iter(spaceports), ""))


def _misuse(state: State, side: str, at: str, discount: str, saves: bool) -> str:
    if discount not in _discounts(state, side):
        return f"{TEAM[side]} has no {DISCOUNTS[discount]} left to use this turn."
    if saves:
        return ""
    return {
        "beachhead": f"Hex {at} is adjacent, so a Beachhead waiver would save nothing.",
        "capture": f"Hex {at} is not difficult, so a Capture waiver would save nothing.",
        "conqueror": f"Hex {at} is not an enemy hex next to the Conqueror.",
    }[discount]


def _discounts(state: State, side: str) -> list[str]:
    waivers = state.teams[side].waivers
    held = [waiver for waiver in WAIVERS if waiver in waivers] if waivers else []
    return [*held, "conqueror"] if conqueror_ready(state, side) else held


def conquest_quotes(state: State, side: str, at: str) -> Iterator[Quote]:
    """The full price of a hex, and then its price with each set of discounts that applies."""
    yield (full := quote_conquest(state, side, at))
    if full.barred:
        return
    discounts = _discounts(state, side)
    for size in range(1, len(discounts) + 1):
        for chosen in combinations(discounts, size):
            if not (quote := quote_conquest(state, side, at, chosen)).barred:
                yield quote


def quote_building(state: State, side: str, at: str, building: str) -> Quote:
    label, limit = BUILDINGS[building], state.config.building_limit
    barred = ""
    if state.owners[at] != side:
        barred = f"{TEAM[side]} does not hold {at}."
    elif state.is_special(at):
        barred = f"Hex {state.describe(at)} is special, so nothing can be built on it."
    elif at in state.buildings:
        barred = f"Hex {at} already has a {BUILDINGS[state.buildings[at]]}."
    elif state.built(side, building) >= limit:
        barred = f"{TEAM[side]} already holds {limit} of that building, which is the limit."
    return Quote(f"build {at} {building}", [Item(label, state.config.buildings[building])], barred)
