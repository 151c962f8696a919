"""An assassin's walk, with the look-outs and reactions that follow each step."""

from quietus_core.assassins.board.notation import COMPASS
from quietus_core.assassins.rules.alert import look_out
from quietus_core.assassins.rules.assassin_phase.activation import take_action
from quietus_core.assassins.rules.assassin_phase.routes import Route
from quietus_core.assassins.rules.combat import attack, blow_of, range_of
from quietus_core.assassins.rules.play import Play
from quietus_core.assassins.rules.sight import adjacent_assassins, notices
from quietus_core.assassins.state import DEAD, MOVE, Assassin, Figure, State


def walk(play: Play, assassin: Assassin, route: Route) -> None:
    state = play.state
    if len(route) > assassin.steps:
        take_action(assassin, "move")
        assassin.steps += MOVE
    assassin.moved = True
    square, dark, wounds = assassin.at, state.dark, assassin.wounds
    told, ready = None, [each for each in state.renegades.values() if each.ready]
    for taken, way in enumerate(route, 1):
        square += play.space.offsets[way]
        assassin.steps -= 1
        assassin.stats.steps += 1
        # Steps share a note until something else happens.
        if told is None or play.notes[-1][1] is not told:
            play.note("move", id=assassin.id, route=[])
            told = play.notes[-1][1]
        told["route"].append(play.names[square])
        told["facing"] = COMPASS[way]
        if square != assassin.at and state.occupied >> square & 1:
            continue
        state.put(assassin, square)
        assassin.facing = way
        look_out(play)
        if ready:
            _react(play, assassin, ready)
        if state.dark != dark or assassin.wounds != wounds:
            if taken < len(route) and assassin.activation != DEAD:
                play.note("halt", id=assassin.id, cause="room" if state.dark != dark else "wound")
            return


def reaction_of(state: State, renegade: Figure, assassin: Assassin) -> str:
    """`fight`, `shoot` or nothing: how a ready renegade reacts to an assassin that it notices."""
    if engaged := adjacent_assassins(state, renegade.at):
        return "fight" if assassin in engaged else ""
    in_range = state.fortress.space.span(renegade.at, assassin.at) <= range_of(renegade)
    return "shoot" if in_range else ""


def _react(play: Play, assassin: Assassin, ready: list[Figure]) -> None:
    cones, square = play.space.cones, 1 << assassin.at
    for renegade in ready:
        if (
            renegade.ready
            and cones[renegade.at * 4 + renegade.facing].squares & square
            and notices(play.state, renegade, assassin)
            and (how := reaction_of(play.state, renegade, assassin))
        ):
            renegade.ready = False
            attack(play, renegade, assassin, blow_of(renegade, how), reaction=True)
            if assassin.activation == DEAD:
                return
