"""Takes a command from its text to the next decision."""

from quietus_core.assassins.board.schema import ASSASSINS
from quietus_core.assassins.rules.alert import look_out
from quietus_core.assassins.rules.assassin_phase.actions import PLANS
from quietus_core.assassins.rules.assassin_phase.activation import check_turn
from quietus_core.assassins.rules.assassin_phase.tactics import SLOTS, plan_tactic
from quietus_core.assassins.rules.chaos_phase.steps import plan_order
from quietus_core.assassins.rules.play import Deed, GameOver, Note, Play, illegal
from quietus_core.assassins.rules.rounds import run_on
from quietus_core.assassins.state import ACTING, Assassin, State
from quietus_core.dice import Dice
from quietus_core.files import quoted
from quietus_core.game import Refused

ORDERS = ("next", "auto")
COMMANDS = (*PLANS, *SLOTS, *ORDERS)
CHAOS_WAITS = "The Chaos phase is under way. Answer 'next' with a renegade, or 'auto'."


def perform(state: State, role: str, command: str, dice: Dice) -> list[Note]:
    """Change the state in place, or raise `Refused` and leave it and the dice untouched.

    On a `State.copy` this is the cheapest way to look ahead: no sentence is written.
    """
    play = Play(state, dice)
    resolve(play, role, command)
    return play.notes


def resolve(play: Play, role: str, command: str) -> None:
    carry_out(play, role, *plan_command(play.state, role, command))


def carry_out(play: Play, role: str, word: str, deed: Deed) -> None:
    if word in PLANS:
        play.state.assassins[role].activation = ACTING
    try:
        deed(play)
        if word not in ORDERS:
            look_out(play)
        run_on(play)
    except GameOver:
        pass


def plan_command(state: State, role: str, command: str) -> tuple[str, Deed]:
    """The command's verb and what it will do, or `Refused`. Nothing is rolled or changed."""
    assassin = living_assassin(state, role)
    word, *words = command.lower().split() or [""]
    if word not in COMMANDS:
        raise illegal(f"{quoted(word)} is not a command. Choose from: {', '.join(COMMANDS)}.")
    if word in ORDERS:
        if not state.chaos:
            raise illegal(f"'{word}' is for when the Chaos phase waits to be put in order.")
        return word, plan_order(state, state.chaos, word, words)
    if state.chaos:
        raise illegal(CHAOS_WAITS)
    if word in SLOTS:
        return word, plan_tactic(state, assassin, word, words)
    check_turn(state, assassin)
    return word, PLANS[word](state, assassin, words)


def living_assassin(state: State, role: str) -> Assassin:
    if state.ending:
        raise illegal("The game is over.")
    if role in state.assassins:
        return state.assassins[role]
    if role in ASSASSINS:
        raise Refused("not_your_turn", f"{state.fortress.kinds[role].profile.name} is dead.")
    raise illegal(f"{quoted(role)} is not an assassin. Choose from: {', '.join(ASSASSINS)}.")
