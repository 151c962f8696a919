"""Why a command is not on offer, in the rules' own words. Nothing is rolled or revealed."""

from quietus_core.assassins.rules.assassin_phase.actions import (
    check_action,
    check_unengaged,
    renegade_named,
)
from quietus_core.assassins.rules.assassin_phase.activation import action_barred, check_turn
from quietus_core.assassins.rules.assassin_phase.routes import reach_of
from quietus_core.assassins.rules.assassin_phase.tactics import SLOTS, tactic_of, usable_tactic
from quietus_core.assassins.rules.commands import CHAOS_WAITS, ORDERS, living_assassin, plan_command
from quietus_core.assassins.rules.play import illegal
from quietus_core.assassins.state import Assassin, State, id_of
from quietus_core.assassins.views.choices import commands_for
from quietus_core.game import Refused

_AIMED = ("move", "shoot", "fight", "face", *SLOTS)


def check_command(state: State, role: str, words: list[str]) -> str:
    """The whole command that the words mean, or `Refused`.

    `attack ID` means a fight or a shot. A verb that lacks its argument means nothing, and is
    refused only if no argument would do.
    """
    assassin = living_assassin(state, role)
    words = [words[0], *(id_of(word, state.renegades) for word in words[1:])]
    match words:
        case ["attack", name]:
            target = renegade_named(state, name)
            adjacent = state.fortress.space.direction(assassin.at, target.at) is not None
            words = ["fight" if adjacent else "shoot", name]
        case [verb] if verb in _AIMED or (verb in ORDERS and state.chaos):
            offered = commands_for(state, role)
            if verb in offered:
                return verb
            if not any(command.startswith(verb) for command in offered):
                raise _no_argument_would_do(state, assassin, verb)
            return ""
    plan_command(state, role, command := " ".join(words))
    return command


def _no_argument_would_do(state: State, assassin: Assassin, verb: str) -> Refused:
    if state.chaos:
        return illegal(CHAOS_WAITS)
    if verb in SLOTS:
        tactic = tactic_of(state, usable_tactic(assassin, verb))
        tactic.check_timing(assassin)
        reach = tactic.range
        if tactic.argument == "direction":
            reach = next((step.within for step in tactic.steps if step.seen), 0)
        near = f"within {reach} squares" if reach else "to use it on"
        return illegal(f"{assassin.name} can see no renegade {near}.")
    check_turn(state, assassin)
    if verb == "move":
        if reach_of(assassin):
            return illegal(f"{assassin.name} has no free square in reach.")
        return illegal(f"{action_barred(assassin, verb)} No step is in hand.")
    check_action(assassin, verb)
    if verb == "fight":
        return illegal(f"No renegade is adjacent to {assassin.name}.")
    check_unengaged(state, assassin)
    return illegal(f"{assassin.name} can see no renegade in range.")
