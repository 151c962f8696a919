"""Which step of the turn this is, and what its player is asked."""

from quietus_core.game import Prompt, Role, View
from quietus_core.thebes import engine
from quietus_core.thebes.rules.turn import STAGES
from quietus_core.thebes.state import NOBODY, State
from quietus_core.thebes.views.words import capital, describe, title_of

_HEADINGS = {
    "place": "Step 1 of 2, citizen",
    "archon": "Step 2 of 2, archon",
    "end": "End of the turn",
    "fate": "Fate",
    "reaction": "Out of turn",
}


def _stage(state: State) -> str:
    step = state.stack[-1]
    if state.active != step.who:
        return "fate" if state.active == NOBODY else "reaction"
    return step.kind if step.kind in STAGES else state.stage


def step_view(state: State) -> View:
    step, stage = state.stack[-1], _stage(state)
    cause = title_of(state.catalogue, step.cause)
    view = {
        "role": state.houses[step.who].role,
        "kind": step.kind,
        "stage": stage,
        "heading": _HEADINGS[stage],
        "text": capital(describe(state.catalogue, step)) + ".",
    }
    return view | {"cause": step.cause, "source": cause} if cause else view


def prompts(state: State) -> dict[Role, Prompt]:
    """Only a question put in another's turn has a default, so that it cannot hold that turn up."""
    if not state.stack:
        return {}
    view = step_view(state)
    source = f" ({view['source']})" if "source" in view else ""
    text = f"{view['heading']}{source}: {describe(state.catalogue, state.stack[-1])}."
    default = " ".join(state.once(engine.options)[0]) if view["stage"] == "reaction" else ""
    return {view["role"]: Prompt(f"{state.decisions}-{view['kind']}", text, default)}
