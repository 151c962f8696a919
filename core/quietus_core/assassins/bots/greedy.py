"""The `greedy` bot: it does what looks best this instant, and never asks what happens next."""

from collections.abc import Callable

from quietus_core.assassins.board.notation import COMPASS
from quietus_core.assassins.board.schema import CONTROL_BANK, TELEPORTARIUM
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
from quietus_core.assassins.bots.layout import pad_squares, sites_to_search, viewpoints
from quietus_core.assassins.rules.abilities import EFFECTS
from quietus_core.assassins.rules.assassin_phase.routes import best_routes
from quietus_core.assassins.rules.sight import renegades_on
from quietus_core.assassins.state import ACTING, ALERT, DRASK, RANGE, Assassin, State
from quietus_core.game import Move, Turn


class GreedyBot:
    def choose(self, turn: Turn) -> Move:
        state = state_of(turn.view)
        if state.chaos:
            return table_order_move(turn)
        mine = [state.assassins[role] for role in turn.roles]
        assassin = next((each for each in mine if each.activation == ACTING), mine[0])
        for urge in URGES:
            if move := urge(state, assassin):
                return move
        return Move(assassin.id, "end", "There is nothing more to do this round.")


def use_tactic(state: State, assassin: Assassin) -> Move | None:
    for ploy in ploys(state, assassin):
        if _pays_now(state, assassin, ploy):
            return Move(assassin.id, ploy.command, f"{ploy.title} pays right now.")
    return None


def attack(state: State, assassin: Assassin) -> Move | None:
    if not (options := strikes(state, assassin)):
        return None
    best = max(options, key=lambda s: (s.target.id == DRASK, s.target.status == ALERT, s.chance))
    return Move(assassin.id, best.command, f"{best.target.name} is in reach.")


def heal(state: State, assassin: Assassin) -> Move | None:
    if assassin.wounds and can(assassin, "heal") and not assassin.steps:
        return Move(assassin.id, "heal", "Heal while there is nobody to attack.")
    return None


def look(state: State, assassin: Assassin) -> Move | None:
    if not sites_to_search(state) or (way := facing_into(state, assassin.at, state.dark)) is None:
        return None
    return Move(assassin.id, f"face {COMPASS[way]}", "Look into the dark room.")


def advance(state: State, assassin: Assassin) -> Move | None:
    goal, name = _goal(state, assassin)
    space = state.fortress.space
    field = space.field(goal & ~state.occupied | goal & 1 << assassin.at or goal, state.revealed)
    if not (distance := field.distance(assassin.at)):
        return None
    routes = best_routes(state, assassin)
    # Steps in hand are walked first, which keeps the next action free for an attack.
    for squares in ([each for each in routes if len(routes[each]) <= assassin.steps], routes):
        best = min(squares, key=field.distance, default=assassin.at)
        if field.distance(best) < distance:
            return Move(assassin.id, f"move {space.names[best]}", f"Head for {name}.")
    if can(assassin, "sprint"):
        return Move(assassin.id, "sprint", f"Hurry to {name}.")
    return None


URGES: tuple[Callable[[State, Assassin], Move | None], ...] = (
    use_tactic,
    attack,
    heal,
    look,
    advance,
)


def _pays_now(state: State, assassin: Assassin, ploy: Ploy) -> bool:
    tactic, targets = ploy.tactic, ploy.targets
    at_drask = any(target.id == DRASK for target in targets)
    if tactic.fatal:
        friends = any(isinstance(target, Assassin) for target in targets)
        spent = not assassin.actions and stamina_left(assassin) == 1
        return at_drask and spent and not friends and len(state.assassins) > 1
    if tactic.blow:
        return at_drask or len(targets) > 2
    if tactic.stuns:
        hunters = [target for target in targets if target.status == ALERT]
        return not assassin.actions and len(hunters) >= (1 if at_drask else 2)
    if tactic.extra_actions:
        beside = renegades_on(state, state.within(assassin.at, 1))
        return not assassin.actions and bool(beside)
    if (effect := EFFECTS[tactic.grants]).disguise:
        near = renegades_on(state, state.within(assassin.at, RANGE))
        return not assassin.actions and sum(each.status == ALERT for each in near) > 1
    return any(s.how == effect.on and s.target.id == DRASK for s in strikes(state, assassin))


def _goal(state: State, assassin: Assassin) -> tuple[int, str]:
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
        if not state.in_temple(each)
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
    return next(nearest, (1 << assassin.at, "nowhere"))
