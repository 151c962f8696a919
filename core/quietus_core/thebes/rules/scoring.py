"""What the end adds to each score, and who wins."""

from collections.abc import Sequence

from quietus_core.thebes.rules import council, measures
from quietus_core.thebes.state import NOBODY, State


def final_items(state: State, who: int) -> dict[str, int]:
    """What the end would add now. It is never added to a house's `vp`."""
    figures = state.catalogue.figures
    return {
        "council": council.total_worth(state, who),
        "citizens": measures.citizens(state, who),
        "gates": figures.gate_vp * measures.gates(state, who),
        "leftovers": sum(state.houses[who].purse.values()) // figures.goods_per_vp,
    }


def total(state: State, who: int) -> int:
    return state.houses[who].vp + sum(final_items(state, who).values())


def ranking(state: State, totals: Sequence[int]) -> list[int]:
    """The houses, from the winner down, given the `total` of each."""

    def standing(who: int) -> tuple[int, bool, int, int]:
        is_antigone = who == state.antigone != NOBODY
        return totals[who], is_antigone, measures.gates(state, who), state.order.index(who)

    return sorted(state.order, key=standing, reverse=True)
