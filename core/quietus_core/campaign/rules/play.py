"""A command being carried out: its own copy of the state, the dice, and the events so far."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from quietus_core.campaign.state import Battle, State
from quietus_core.campaign.terms import SIDES, TEAM, sentence
from quietus_core.dice import Dice
from quietus_core.game import Event, Role


class Play:
    def __init__(self, state: State, dice: Dice) -> None:
        self.state = state.copy()
        self.dice = dice
        self.events: list[Event] = []

    def tell(
        self,
        kind: str,
        text: str,
        /,
        *,
        audience: frozenset[Role] | None = None,
        irreversible: bool = False,
        **data: Any,
    ) -> None:
        self.events.append(Event(kind, sentence(text), data, audience, irreversible))

    def pick(self, hexes: Sequence[str]) -> str:
        """One of these hexes, evenly at random."""
        return hexes[self.dice.roll(len(hexes)) - 1] if len(hexes) > 1 else hexes[0]

    def amend(self, battle: Battle, **changes: Any) -> Battle:
        self.state.battles[battle.key] = amended = replace(battle, **changes)
        return amended

    def lowest_first(self, rank: Callable[[str], tuple[int, ...]]) -> list[str]:
        """The teams in rising order of rank, or by lot when they are level."""
        if rank(SIDES[0]) != rank(SIDES[1]):
            return sorted(SIDES, key=rank)
        order = list(SIDES if self.dice.roll(2) == 1 else reversed(SIDES))
        self.tell("lot", f"The lot puts {TEAM[order[0]]} first.", side=order[0])
        return order

    def alternate(self) -> None:
        """Send the team that has acted to the back of the queue."""
        self.state.queue = self.state.queue[1:] + self.state.queue[:1]

    def retire(self) -> None:
        """The team at the head of the queue is done for this phase."""
        self.state.queue = self.state.queue[1:]
        self.state.must_aim = False
