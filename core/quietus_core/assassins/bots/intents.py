"""A line that tells what a bot means to do next. It comes from the plan that the bot follows."""

from collections.abc import Mapping, Sequence

from quietus_core.assassins.bots import greedy
from quietus_core.assassins.bots.duties import (
    ATTACK,
    FOLLOW,
    FREE,
    GO,
    HOLD,
    QUIET,
    Duty,
    duties_of,
    ground_for,
)
from quietus_core.assassins.bots.planner.bot import follows_guide
from quietus_core.assassins.bots.planner.reasons import aim_in_words
from quietus_core.assassins.bots.planner.tasks import tasks_for
from quietus_core.assassins.state import STUNNED, Assassin, State
from quietus_core.game import Intent, Role

_OWN = ("planner", "quick", "greedy", "random")


def intent_of(
    state: State, role: Role, bot: str, held: Sequence[Role], orders: Mapping[Role, str]
) -> Intent:
    if not (me := state.assassins.get(role)):
        return Intent("Dead.", obeys=not orders.get(role))
    if state.ending:
        return Intent("The mission is over.")
    duties = duties_of(state, orders)
    duty = duties[role]
    if bot not in _OWN:
        told = "Has the order, and its own program decides."
        plain = "Its own program decides." if duty.verb == FREE else told
        return Intent(duty.obstacle or plain, not duty.obstacle)
    if duty.goal:
        plan = _under_orders(state, me, duty)
    else:
        plan = _own_plan(state, me, bot, held, duties)
        if duty.verb == QUIET:
            plan += ", keeping out of sight"
        elif duty.verb != FREE and not duty.obstacle:
            deed = f"attack {duty.whom.name}" if duty.whom else f"go to {duty.place}"
            plan += f", to {deed} once in the Temple"
    stunned = "Stunned." if me.status == STUNNED else ""
    return Intent(" ".join(filter(None, (stunned, duty.obstacle, f"{plan}."))), not duty.obstacle)


def _under_orders(state: State, me: Assassin, duty: Duty) -> str:
    whom = duty.whom.name if duty.whom else ""
    steps = state.fortress.space.field(duty.goal, ground_for(state, me, duty.goal)).distance(me.at)
    far = f", {steps} step{'s' * (steps > 1)} away" if steps else ""
    if duty.verb == HOLD or (duty.pins(me) and not duty.obstacle):
        return f"Holding {duty.place}"
    if duty.verb == FOLLOW:
        return f"Following {whom}" if steps else f"Staying beside {whom}"
    if duty.verb == ATTACK or duty.quarry:
        return f"Going after {whom}" if steps else f"Attacking {whom}"
    if duty.verb == GO and duty.obstacle:
        return "Going to wait beside it" if steps else "Waiting beside it"
    return f"Going to {duty.place}{far}"


def _own_plan(
    state: State, me: Assassin, bot: str, held: Sequence[Role], duties: Mapping[Role, Duty]
) -> str:
    if bot == "planner" and follows_guide(state, held, duties):
        return "Following the lesson"
    if bot == "planner" or (bot == "quick" and duties[me.id].verb == FREE):
        return aim_in_words(state, me, tasks_for(state, held, duties)[me.id])
    if bot == "random" and duties[me.id].verb == FREE:
        return "Playing at random"
    return greedy.aim_in_words(state, me, duties)
