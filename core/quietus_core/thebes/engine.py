"""Works through the stack of steps, and stops at each decision."""

from quietus_core.thebes import antigone, rules
from quietus_core.thebes.catalogue import Step
from quietus_core.thebes.play import Play
from quietus_core.thebes.state import State
from quietus_core.thebes.steps import DECISIONS, EFFECTS, HER_EFFECTS, SKIP, Command

__all__ = ["answer", "antigone", "is_open", "options", "rules", "run_on"]


def options(state: State) -> list[Command]:
    """Every legal answer to the decision at hand."""
    step = state.stack[-1]
    decision = DECISIONS[step.kind]
    found = list(decision.options(state, step))
    return [*found, SKIP] if decision.optional and SKIP not in found else found


def answer(play: Play, command: Command) -> None:
    """Carry out one of the `options`, and leave what follows from it on the stack."""
    step = play.state.stack.pop()
    if command == SKIP:
        play.note("skip", step.who, step=step)
        return
    decision = DECISIONS[step.kind]
    if step.price:
        play.pay(step.who, step.cost, step.price)
    if decision.repeats and step.n > 1:
        play.state.stack.append(Step(step.kind, step.who, step.n - 1, step.what, step.cause))
    decision.answer(play, step, command)


def is_open(state: State, step: Step) -> bool:
    """Whether a decision can be paid for, and has an answer."""
    if step.price and state.houses[step.who].purse[step.cost] < step.price:
        return False
    return any(DECISIONS[step.kind].options(state, step))


def run_on(play: Play) -> None:
    """Resolve steps until somebody must decide, or none is left."""
    state = play.state
    stack = state.stack
    while stack:
        step = stack.pop()
        if step.who == state.antigone and step.kind in HER_EFFECTS:
            HER_EFFECTS[step.kind](play, step)
        elif resolve := EFFECTS.get(step.kind):
            resolve(play, step)
        elif is_open(state, step):
            stack.append(step)
            return
        else:
            play.note("lost", step.who, step=step)
