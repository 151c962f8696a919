"""The `quick` bot: the planner's team plan, carried out by rules of thumb, for many playouts."""

from quietus_core.assassins.board.notation import COMPASS
from quietus_core.assassins.board.space import squares_in
from quietus_core.assassins.bots import greedy
from quietus_core.assassins.bots.candidates import (
    Strike,
    can,
    facing_into,
    stamina_left,
    state_of,
    strikes,
    table_order_move,
)
from quietus_core.assassins.bots.duties import FREE, duties_of, live_pad
from quietus_core.assassins.bots.planner.distances import way_through
from quietus_core.assassins.bots.planner.tasks import Task, rooms_to_open, tasks_for
from quietus_core.assassins.bots.planner.walks import Stop, Walks, walk_command
from quietus_core.assassins.rules.assassin_phase.routes import reach_of
from quietus_core.assassins.rules.sight import renegades_on
from quietus_core.assassins.state import ACTING, ALERT, DRASK, MOVE, PATROL, Assassin, State
from quietus_core.game import Move, Turn

# In the units of the planner's weights.
_NEAR_A_HUNTER = 0.7
_BEFORE_A_PATROL = 1.0
_PAST_A_WATCHER = 1.5


class QuickBot:
    """It keeps the team's plan for a round, unless something happens that bears on it."""

    def __init__(self) -> None:
        self._situation: object = None
        self._tasks: dict[str, Task] = {}

    def choose(self, turn: Turn) -> Move:
        state = state_of(turn.view)
        if state.chaos:
            return table_order_move(turn)
        duties, mine = duties_of(state, turn.orders), [state.assassins[r] for r in turn.roles]
        acting = next((each for each in mine if each.activation == ACTING), None)
        situation = state.fortress, state.round, state.dark, turn.held, [*duties], {**turn.orders}
        # Whether to teleport depends on who has reached the pad.
        if situation != self._situation or (not acting and live_pad(state)):
            self._situation, self._tasks = situation, tasks_for(state, turn.held, duties)
        me = acting or min(mine, key=lambda each: self._tasks[each.id].rank)
        if duties[me.id].verb != FREE:
            return greedy.next_move(state, me, duties)
        task = self._tasks[me.id]
        if (way := facing_into(state, me.at, rooms_to_open(state, me, task))) is not None:
            return Move(me.id, f"face {COMPASS[way]}", "Look into the dark room.")
        tactic = greedy.use_tactic(state, me, greedy.Aim(duties[me.id], task.goal, ""))
        return tactic or Move(me.id, *_action(state, me, task))


def _action(state: State, me: Assassin, task: Task) -> tuple[str, str]:
    """One action is kept for walking. The other goes on an attack, a wound or a sprint."""
    there = task.next_goal >> me.at & 1
    strike = max(strikes(state, me), key=_urgency, default=None)
    attack = strike and (strike.command, f"{strike.target.name} is in reach.")
    if strike and attack and strike.target.id == DRASK:
        return attack
    spare, hurt = there or me.actions > 1 or not can(me, "move"), me.wounds and can(me, "heal")
    if hurt and spare and not me.steps and stamina_left(me) == 1:
        return "heal", "One more wound would kill."
    if attack and spare and not me.steps and (there or task.aim != "drask"):
        return attack
    if walk := _walk(state, me, task):
        return walk, "Press on."
    if attack:
        return attack
    if hurt and there:
        return "heal", "Heal while there is time."
    if not there and can(me, "sprint"):
        return "sprint", "Hurry on."
    return "end", "There is nothing more to do this round."


def _urgency(strike: Strike) -> tuple[bool, bool, float]:
    target = strike.target
    return target.id == DRASK, target.status != PATROL, strike.chance / stamina_left(target)


def _walk(state: State, me: Assassin, task: Task) -> str:
    if not (reach := reach_of(me)):
        return ""
    space, walks = state.fortress.space, Walks(state, me, reach)
    to_go = way_through(space, (task.next_goal,), state.revealed).steps
    fear = 0 if me.ignored else 2 if stamina_left(me) == 1 else 1
    marks = list(task.stands)
    for each in renegades_on(state, state.within(me.at, reach + MOVE)):
        cone = space.cones[each.at * 4 + each.facing].squares
        if each.status == ALERT:
            covered = state.within(each.at, 4) | cone & state.within(each.at, 9)
            marks.append((covered, -_NEAR_A_HUNTER * fear))
        elif each.status == PATROL:
            marks.append((cone, -_BEFORE_A_PATROL))

    def worth(square: int) -> float:
        value = -task.step * to_go[square]
        for squares, bonus in marks:
            if squares >> square & 1:
                value += bonus
        return value

    best, place = worth(me.at), None
    for steps, passed, squares in walks.groups(reach, -1):
        toll = _PAST_A_WATCHER * fear * passed.bit_count()
        for square in squares_in(squares):
            if (value := worth(square) - toll) > best:
                best, place = value, Stop(square, steps, passed)
    return walk_command(state, me, walks.route(place)) if place else ""
