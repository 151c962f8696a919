"""Chooses who acts, and turns the best line into a command."""

from collections.abc import Collection, Mapping

from quietus_core.assassins.board.notation import COMPASS
from quietus_core.assassins.bots.candidates import facing_into, state_of, table_order_move
from quietus_core.assassins.bots.duties import FREE, QUIET, Duty, duties_of
from quietus_core.assassins.bots.planner import weights
from quietus_core.assassins.bots.planner.reasons import reason_for
from quietus_core.assassins.bots.planner.search import Line, Search
from quietus_core.assassins.bots.planner.tasks import rooms_to_open, tasks_for
from quietus_core.assassins.bots.planner.walks import walk_command
from quietus_core.assassins.state import ACTING, Assassin, State
from quietus_core.assassins.views.guide import guided_move
from quietus_core.dice import RandomDice
from quietus_core.game import Move, Turn


class PlannerBot:
    """Keeps nothing between turns, so a hint is the very move that the bot would play.

    `style` is how much it minds being seen, and `positions` how many it may try for one command.
    """

    def __init__(self, style: str = "balanced", positions: int = 600) -> None:
        if style not in weights.STYLES:
            raise ValueError(f"style is one of {', '.join(weights.STYLES)}")
        if positions < 1:
            raise ValueError("positions is 1 or more")
        self._style, self._positions = style, positions

    def choose(self, turn: Turn) -> Move:
        state = state_of(turn.view)
        if state.chaos:
            return table_order_move(turn)
        duties = duties_of(state, turn.orders)
        guided = guided_move(state) if follows_guide(state, turn.held, duties) else None
        if guided and guided.role in turn.roles:
            return guided
        mine = [state.assassins[role] for role in turn.roles]
        tasks = tasks_for(state, turn.held, duties)
        me = min(mine, key=lambda each: (each.activation != ACTING, tasks[each.id].rank))
        task = tasks[me.id]
        if (way := facing_into(state, me.at, rooms_to_open(state, me, task))) is not None:
            return Move(me.id, f"face {COMPASS[way]}", "Look into the dark room: turning is free.")
        style = QUIET if task.duty.verb == QUIET else self._style
        line = Search(state, me, task, RandomDice(turn.random), style, self._positions).best()
        return Move(me.id, _command(state, me, line), reason_for(state, me, task, line))


def follows_guide(state: State, held: Collection[str], duties: Mapping[str, Duty]) -> bool:
    """A hint must not contradict the lesson on the screen."""
    alone = state.assassins.keys() <= set(held)
    unbidden = all(duty.verb == FREE for duty in duties.values())
    return bool(state.fortress.mission.guide) and alone and unbidden


def _command(state: State, me: Assassin, line: Line) -> str:
    if line.deed:
        return line.deed.command
    return walk_command(state, me, line.route) if line.route else line.what
