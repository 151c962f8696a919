"""Between a table's views and commands, and a learner's observations and actions."""

from typing import Any, SupportsIndex

from quietus_core.assassins import model
from quietus_core.assassins.rl.actions import ACTIONS, legal_actions, mask_of_actions
from quietus_core.assassins.rl.observation import observe
from quietus_core.assassins.rules.assassin_phase.actions import renegade_named
from quietus_core.assassins.rules.assassin_phase.routes import plan_route
from quietus_core.assassins.rules.commands import plan_command
from quietus_core.assassins.state import State
from quietus_core.game import Refused, View


def observation_for(view: View, role: str) -> dict[str, Any]:
    """What an environment would show that assassin. The mask leaves out `wait`."""
    state = model.from_view(view)
    mask = mask_of_actions(_legal(state, role))
    if role in state.fallen:
        raise ValueError(f"{role} is dead, and a view does not say where it fell.")
    return {"observation": observe(state, role), "action_mask": mask}


def command_for(view: View, role: str, action: SupportsIndex) -> str:
    """The command that an action stands for, or ValueError if it stands for none here."""
    if command := _legal(model.from_view(view), role).get(number := int(action)):
        return command
    name = f" ({ACTIONS[number]})" if 0 <= number < len(ACTIONS) else ""
    raise ValueError(f"Action {number}{name} is no command that {role} can give now.")


def action_for(view: View, role: str, command: str) -> int:
    """The action for a legal command, or ValueError.

    A walk gives the action that goes farthest along it, by the way that the rules think best.
    """
    state = model.from_view(view)
    try:
        plan_command(state, role, command)
    except Refused as refused:
        raise ValueError(refused.why) from None
    actions = {text: number for number, text in _legal(state, role).items()}
    for text in reversed(_spellings(state, role, command)):
        if text in actions:
            return actions[text]
    raise ValueError(f"No action stands for {command!r} here.")


def _legal(state: State, role: str) -> dict[int, str]:
    if role not in state.assassins | state.fallen:
        raise ValueError(f"{role!r} is not an assassin.")
    return legal_actions(state, role) if role in state.assassins else {}


def _spellings(state: State, role: str, command: str) -> list[str]:
    """The command as the rules list it; for a walk, a move to each square along it."""
    verb, *words = command.lower().split()
    if verb == "move":
        space, assassin = state.fortress.space, state.assassins[role]
        square, moves = assassin.at, []
        for way in plan_route(state, assassin, words):
            square += space.offsets[way]
            moves.append(f"move {space.names[square]}")
        return moves
    if words and len(words[0]) > 1:
        words = [renegade_named(state, words[0]).id]
    return [" ".join([verb, *words])]
