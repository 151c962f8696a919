"""What would put a patrol on alert, for a bot that does not search."""

from quietus_core.assassins.bots.planner.trials import LoadedDice, after
from quietus_core.assassins.rules.sight import exposed_squares
from quietus_core.assassins.state import PATROL, Assassin, State

_SIXES = 64


def patrolled_squares(state: State, assassin: Assassin) -> int:
    """The free squares on which a renegade who is still on patrol would see the assassin."""
    calm = state.copy()
    calm.renegades = {name: e for name, e in calm.renegades.items() if e.status == PATROL}
    return exposed_squares(calm, assassin, state.revealed)


def raises_alert(state: State, assassin: Assassin, command: str) -> bool:
    """Whether an attack or a tactic alerts anyone, with the best dice or with the worst."""
    trials = (after(state, assassin.id, command, LoadedDice([face] * _SIXES)) for face in (1, 6))
    return any(each.alerts > state.alerts for each in trials)
