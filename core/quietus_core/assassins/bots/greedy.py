"""The `greedy` bot: it does what looks best this instant, and never asks what happens next."""

from collections.abc import Callable, Mapping
from itertools import accumulate
from typing import NamedTuple

from quietus_core.assassins.board.notation import COMPASS
from quietus_core.assassins.board.schema import CONTROL_BANK, TELEPORTARIUM
from quietus_core.assassins.board.space import mask_of
from quietus_core.assassins.bots.candidates import (
    Ploy,
    can,
    facing_into,
    ploys,
    stamina_left,
    state_of,
    strikes,
    table_order_move,
)
from quietus_core.assassins.bots.duties import (
    DETOUR,
    FOLLOW,
    QUIET,
    Duty,
    duties_of,
    ground_for,
    live_pad,
    room_in_the_way,
)
from quietus_core.assassins.bots.layout import pad_squares, sites_to_search, viewpoints
from quietus_core.assassins.bots.stealth import patrolled_squares, raises_alert
from quietus_core.assassins.rules.assassin_phase.routes import best_routes, passable_for
from quietus_core.assassins.rules.effects import Effect
from quietus_core.assassins.rules.sight import renegades_on
from quietus_core.assassins.state import ACTING, ALERT, DRASK, MOVE, Assassin, State
from quietus_core.game import Move, Turn


class Aim(NamedTuple):
    """An assassin's `duty`, the squares that it heads for, and what to call them."""

    duty: Duty
    goal: int
    name: str


class GreedyBot:
    def choose(self, turn: Turn) -> Move:
        state = state_of(turn.view)
        if state.chaos:
            return table_order_move(turn)
        mine = [state.assassins[role] for role in turn.roles]
        duties = duties_of(state, turn.orders)
        me = min(mine, key=lambda e: (e.activation != ACTING, duties[e.id].verb == FOLLOW))
        return next_move(state, me, duties)


def next_move(state: State, assassin: Assassin, duties: Mapping[str, Duty]) -> Move:
    aim = _aim(state, assassin, duties)
    hurried = aim.duty.goal and not aim.goal >> assassin.at & 1
    for urge in URGES_UNDER_WAY if hurried else URGES:
        if move := urge(state, assassin, aim):
            return move
    return Move(assassin.id, "end", "There is nothing more to do this round.")


def aim_in_words(state: State, assassin: Assassin, duties: Mapping[str, Duty]) -> str:
    aim = _aim(state, assassin, duties)
    if fight := attack(state, assassin, aim):
        return f"Attacking {state.renegades[fight.command.split()[-1]].name}"
    if heal(state, assassin, aim):
        return "Healing a wound"
    return f"{'Staying by' if aim.goal >> assassin.at & 1 else 'Heading for'} {aim.name}"


def use_tactic(state: State, assassin: Assassin, aim: Aim) -> Move | None:
    for ploy in ploys(state, assassin):
        if _pays_now(state, assassin, ploy) and _allowed(state, assassin, aim, ploy.command):
            return Move(assassin.id, ploy.command, f"{ploy.title} pays right now.")
    return None


def attack(state: State, assassin: Assassin, aim: Aim) -> Move | None:
    options = [s for s in strikes(state, assassin) if _allowed(state, assassin, aim, s.command)]
    if not options:
        return None
    first = aim.duty.quarry if aim.duty.goal and aim.duty.quarry else DRASK
    best = max(options, key=lambda s: (s.target.id == first, s.target.status == ALERT, s.chance))
    return Move(assassin.id, best.command, f"{best.target.name} is in reach.")


def attack_quarry(state: State, assassin: Assassin, aim: Aim) -> Move | None:
    in_reach = any(each.target.id == aim.duty.quarry for each in strikes(state, assassin))
    return attack(state, assassin, aim) if in_reach else None


def fight_through(state: State, assassin: Assassin, aim: Aim) -> Move | None:
    """Of those adjacent, the one nearest to the goal is the one in the way."""
    steps = state.fortress.space.field(aim.goal, ground_for(state, assassin, aim.goal)).distance
    fights = (each for each in strikes(state, assassin) if each.how == "fight")
    if not (best := min(fights, key=lambda each: steps(each.target.at), default=None)):
        return None
    return Move(assassin.id, best.command, f"{best.target.name} is in the way.")


def heal(state: State, assassin: Assassin, aim: Aim) -> Move | None:
    if assassin.wounds and can(assassin, "heal") and not assassin.steps:
        return Move(assassin.id, "heal", "Heal while there is nobody to attack.")
    return None


def heal_to_survive(state: State, assassin: Assassin, aim: Aim) -> Move | None:
    return heal(state, assassin, aim) if stamina_left(assassin) == 1 else None


def look(state: State, assassin: Assassin, aim: Aim) -> Move | None:
    if aim.duty.goal:
        rooms = room_in_the_way(state, assassin, aim.goal)
    else:
        rooms = state.dark if sites_to_search(state) else 0
    if not rooms or (way := facing_into(state, assassin.at, rooms)) is None:
        return None
    return Move(assassin.id, f"face {COMPASS[way]}", "Look into the dark room.")


def walk(state: State, assassin: Assassin, aim: Aim) -> Move | None:
    if (goal := aim.goal) >> assassin.at & 1:
        return None
    space = state.fortress.space
    ground = ground_for(state, assassin, goal) if aim.duty.goal else state.revealed
    field = space.field(goal & ~state.occupied or goal, ground)
    if aim.duty.goal:
        clear = space.field(goal, ground & (passable_for(state, assassin) | state.dark))
        if clear.distance(assassin.at) <= field.distance(assassin.at) + DETOUR:
            field = clear
    distance, routes = field.distance(assassin.at), best_routes(state, assassin)
    if aim.duty.goal:
        shunned = live_pad(state) & ~goal
        routes = {end: route for end, route in routes.items() if not shunned >> end & 1}
    elif aim.duty.verb == QUIET and (watched := patrolled_squares(state, assassin)):
        routes = {
            end: route
            for end, route in routes.items()
            if not watched
            & mask_of(accumulate((space.offsets[w] for w in route), initial=assassin.at))
        }
    # Steps in hand are walked first, which keeps the next action free for an attack.
    for squares in ([each for each in routes if len(routes[each]) <= assassin.steps], routes):
        best = min(squares, key=field.distance, default=assassin.at)
        if field.distance(best) < distance:
            return Move(assassin.id, f"move {space.names[best]}", f"Head for {aim.name}.")
    return None


def sprint(state: State, assassin: Assassin, aim: Aim) -> Move | None:
    if aim.goal >> assassin.at & 1 or not can(assassin, "sprint"):
        return None
    return Move(assassin.id, "sprint", f"Hurry to {aim.name}.")


Urges = tuple[Callable[[State, Assassin, Aim], Move | None], ...]

URGES: Urges = (use_tactic, attack, heal, look, walk, sprint)
URGES_UNDER_WAY: Urges = (
    attack_quarry,
    look,
    walk,
    heal_to_survive,
    use_tactic,
    fight_through,
    sprint,
)
"""For one who has been sent somewhere, and is not there yet."""


def _allowed(state: State, assassin: Assassin, aim: Aim, command: str) -> bool:
    """Quiet or not, Drask has to be attacked."""
    if aim.duty.verb != QUIET or command.endswith(DRASK):
        return True
    return not raises_alert(state, assassin, command)


def _aim(state: State, assassin: Assassin, duties: Mapping[str, Duty]) -> Aim:
    if (duty := duties[assassin.id]).goal:
        return Aim(duty, duty.goal, duty.whom.name if duty.whom else duty.place)
    return Aim(duty, *_goal(state, assassin, duties))


def _pays_now(state: State, assassin: Assassin, ploy: Ploy) -> bool:
    tactic, targets = ploy.tactic, ploy.targets
    at_drask = any(target.id == DRASK for target in targets)
    if tactic.fatal:
        friends = any(isinstance(target, Assassin) for target in targets)
        spent = not assassin.actions and stamina_left(assassin) == 1
        return at_drask and spent and not friends and len(state.assassins) > 1
    if (tactic.blow or tactic.kills or tactic.stuns) and any(
        isinstance(target, Assassin) for target in targets
    ):
        return False
    if (tactic.blow or tactic.kills) and (at_drask or len(targets) > 2):
        return True
    if tactic.heals and assassin.wounds and stamina_left(assassin) == 1:
        return True
    hunters = sum(target.status == ALERT for target in targets)
    if not assassin.actions:
        if (tactic.stuns or tactic.calms) and hunters >= (1 if at_drask else 2):
            return True
        if tactic.extra_actions > 0 and renegades_on(state, state.within(assassin.at, 1)):
            return True
    return any(_effect_pays(state, assassin, effect) for effect in tactic.effects)


def _effect_pays(state: State, assassin: Assassin, effect: Effect) -> bool:
    if not effect.disguise:
        return any(s.how == effect.on and s.target.id == DRASK for s in strikes(state, assassin))
    if assassin.actions:
        return False
    near = renegades_on(state, state.within(assassin.at, MOVE))
    return sum(each.status == ALERT for each in near) > 1


def _goal(state: State, assassin: Assassin, duties: Mapping[str, Duty]) -> tuple[int, str]:
    """The squares to head for, and what to call them."""
    space = state.fortress.space
    if state.in_temple(assassin) and (drask := state.renegades.get(DRASK)):
        return space.around(1 << drask.at), drask.name
    errands = [(viewpoints(state, site), "a dark room") for site in sites_to_search(state)]
    if not state.control and (bank := pad_squares(state, CONTROL_BANK)):
        errands.append((bank, "the control bank"))
    # The nearest pair of an assassin and an errand is matched first.
    pairs = sorted(
        (space.field(squares, state.revealed).distance(each.at), index, each.id)
        for index, (squares, _) in enumerate(errands)
        for each in state.assassins.values()
        if not state.in_temple(each) and not duties[each.id].goal
    )
    matched: dict[str, int] = {}
    for _, index, name in pairs:
        if name not in matched and index not in matched.values():
            matched[name] = index
    if assassin.id in matched:
        return errands[matched[assassin.id]]
    if pad := pad_squares(state, TELEPORTARIUM):
        return pad, "the teleportarium"
    nearest = (errands[index] for _, index, name in pairs if name == assassin.id)
    return next(nearest, (1 << assassin.at, "its square"))
