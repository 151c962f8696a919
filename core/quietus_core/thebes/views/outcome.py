"""How a finished game is reported."""

from quietus_core.game import Outcome
from quietus_core.thebes.rules.scoring import ranking, total
from quietus_core.thebes.state import State
from quietus_core.thebes.views.narration import house_name


def outcome(state: State) -> Outcome | None:
    if state.stack:
        return None
    scores = [total(state, who) for who in range(len(state.houses))]
    totals = {who: scores[who] for who in ranking(state, scores)}
    (winner, most), (second, next_most), *_ = totals.items()
    margin = f"to {house_name(state, second)}'s {next_most}"
    margin = margin if most > next_most else f"on the tie-break with {house_name(state, second)}"
    roles = {who: state.houses[who].role for who in totals}
    data: dict[str, object] = {"ranking": list(roles.values())}
    if state.antigone in totals:
        data["antigone"] = totals.pop(state.antigone)
    return Outcome(
        roles[winner],
        f"{house_name(state, winner)} wins with {most} VP, {margin}.",
        data,
        {roles[who]: vp for who, vp in totals.items()},
    )
