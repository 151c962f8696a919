"""The bots that look ahead. They see only what `Turn.imagine` gives them."""

from quietus_core.game import Move, Turn
from quietus_core.thebes.bots.reasons import reason
from quietus_core.thebes.bots.search import Line, best_answer, best_line
from quietus_core.thebes.rules.city import taken_cells
from quietus_core.thebes.state import State


def _imagined(turn: Turn) -> State:
    if turn.imagine is None:
        raise ValueError("This bot needs `Turn.imagine`.")
    state: State = turn.imagine()
    return state


def _move(state: State, line: Line) -> Move:
    role = state.houses[state.stack[-1].who].role
    return Move(role, " ".join(line.commands[0]), reason(state, line))


def _looks(state: State) -> tuple[object, ...]:
    """Enough of a position to tell whether it is the one that a plan expects."""
    step = state.stack[-1]
    city = state.tiles, state.board, state.posts, taken_cells(state)
    turn = step, state.round, state.has_fulfilled, state.has_helped
    return turn, state.houses[step.who], city, state.display, state.monuments, state.heroes


class GreedyBot:
    """Gives the answer that looks best by itself."""

    def choose(self, turn: Turn) -> Move:
        state = _imagined(turn)
        return _move(state, best_answer(state))


class PlannerBot:
    """Searches the whole turn, and keeps to its plan until it sees something new."""

    def __init__(self) -> None:
        self._plan: Line | None = None

    def choose(self, turn: Turn) -> Move:
        state = _imagined(turn)
        return _move(state, self.plan(state))

    def plan(self, state: State) -> Line:
        line = self._plan
        if not (line and line.commands and _looks(line.before[0]) == _looks(state)):
            line = best_line(state)
        self._plan = line._replace(commands=line.commands[1:], before=line.before[1:])
        return line
