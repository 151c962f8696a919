"""The forward model: the real rules, for a bot to think ahead with dice of its own.

    state = model.from_view(turn.view)
    after, events = model.apply(state, "eversor", "sprint", RandomDice(turn.random))

A view holds the whole state, and the decks are bags, so nothing is guessed and no roll is known.
"""

from quietus_core.assassins.board.fortress import fortress_of
from quietus_core.assassins.rules.assassin_phase.activation import waiting
from quietus_core.assassins.rules.commands import perform
from quietus_core.assassins.saving import load
from quietus_core.assassins.state import State
from quietus_core.assassins.views.choices import choices_for as choices
from quietus_core.assassins.views.choices import commands_for as commands
from quietus_core.assassins.views.narration import narrate
from quietus_core.assassins.views.view import outcome_of as outcome
from quietus_core.assassins.views.view import view_of as view
from quietus_core.dice import Dice
from quietus_core.game import Event, Role, View

__all__ = [
    "State",
    "advance",
    "apply",
    "choices",
    "commands",
    "copy",
    "from_view",
    "outcome",
    "view",
    "waiting",
]


def from_view(game_view: View) -> State:
    """The state that a view shows. The view is neither changed nor kept."""
    return load(fortress_of(game_view["content"]["mission"]), game_view)


def copy(state: State) -> State:
    """A state that can be advanced without touching this one."""
    return state.copy()


def apply(state: State, role: Role, command: str, dice: Dice) -> tuple[State, list[Event]]:
    """The next state and what led to it, or `Refused`. The given state is left as it is."""
    after = state.copy()
    return after, narrate(state, perform(after, role, command, dice))


def advance(state: State, role: Role, command: str, dice: Dice) -> None:
    """Like `apply`, but in place and without events. A refusal changes nothing."""
    perform(state, role, command, dice)
