"""Chooses who acts, and turns the best line into a command."""

from quietus_core.assassins.board.notation import COMPASS
from quietus_core.assassins.bots.candidates import facing_into, state_of, table_order_move
from quietus_core.assassins.bots.planner.orders import BANK, orders_for
from quietus_core.assassins.bots.planner.reasons import reason_for
from quietus_core.assassins.bots.planner.search import Line, Search
from quietus_core.assassins.rules.assassin_phase.routes import Route, best_route, reach_of
from quietus_core.assassins.state import ACTING, Assassin, State
from quietus_core.assassins.views.guide import guided_move
from quietus_core.dice import RandomDice
from quietus_core.game import Move, Turn


class PlannerBot:
    """Keeps nothing between turns, so a hint is the very move that the bot would play."""

    def choose(self, turn: Turn) -> Move:
        state = state_of(turn.view)
        if state.chaos:
            return table_order_move(turn)
        # A hint must not contradict the lesson on the screen.
        alone = state.assassins.keys() <= set(turn.held)
        if alone and (guided := guided_move(state)) and guided.role in turn.roles:
            return guided
        mine = [state.assassins[role] for role in turn.roles]
        orders = orders_for(state, turn.held)
        me = min(mine, key=lambda each: (each.activation != ACTING, orders[each.id].rank))
        order = orders[me.id]
        rooms = sum(state.fortress.sites[e.site].mask for e in order.errands if e.site != BANK)
        if (way := facing_into(state, me.at, rooms)) is not None:
            return Move(me.id, f"face {COMPASS[way]}", "Look into the dark room: turning is free.")
        line = Search(state, me, order, RandomDice(turn.random)).best()
        return Move(me.id, _command(state, me, line), reason_for(state, me, order, line))


def _command(state: State, me: Assassin, line: Line) -> str:
    if line.deed:
        return line.deed.command
    return _move(state, me, line.route) if line.route else line.what


def _move(state: State, me: Assassin, route: Route) -> str:
    """As much of the route as one command can walk, spelled out only if it has to be."""
    space, squares = state.fortress.space, [me.at]
    for way in route[: reach_of(me)]:
        squares.append(squares[-1] + space.offsets[way])
    while len(squares) > 1 and not state.is_free(squares[-1]):
        squares.pop()
    if len(squares) == 1:
        return "end"
    if best_route(state, me, squares[-1]) == route[: len(squares) - 1]:
        return f"move {space.names[squares[-1]]}"
    return " ".join(["move", *(space.names[square] for square in squares[1:])])
