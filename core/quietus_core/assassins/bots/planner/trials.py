"""Tries commands on copies of a position, by the real rules and with the planner's own dice."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import product
from math import prod

from quietus_core.assassins.bots.candidates import Ploy, Strike
from quietus_core.assassins.forecast.odds import chance_of, odds_of, stun_chance
from quietus_core.assassins.rules.alert import look_out
from quietus_core.assassins.rules.assassin_phase.actions import HEALS_ON, PLANS
from quietus_core.assassins.rules.assassin_phase.activation import take_action
from quietus_core.assassins.rules.assassin_phase.routes import Route
from quietus_core.assassins.rules.assassin_phase.tactics import SLOTS, plan_tactic
from quietus_core.assassins.rules.assassin_phase.walking import walk
from quietus_core.assassins.rules.combat import blow_of
from quietus_core.assassins.rules.play import GameOver, Play
from quietus_core.assassins.state import MOVE, State
from quietus_core.dice import Dice

Outcomes = Iterator[tuple[float, State]]
"""The positions that a command can lead to, each with its chance."""

MOST_EXACT_TARGETS = 3
SAMPLES = 8
USUAL_RUN = 3


class LoadedDice:
    """Shows these faces, and ones ever after."""

    def __init__(self, faces: Iterable[int] = ()) -> None:
        self._faces = iter(faces)

    def roll(self, sides: int = 6) -> int:
        return min(next(self._faces, 1), sides)


def after(state: State, role: str, command: str, dice: Dice) -> State:
    """The position after a legal command. The round never runs on."""
    state = state.copy()
    assassin, play = state.assassins[role], Play(state, dice)
    word, *words = command.split()
    with suppress(GameOver):
        if word in SLOTS:
            plan_tactic(state, assassin, word, words)(play)
        else:
            PLANS[word](state, assassin, words)(play)
        look_out(play)
    return state


def after_walk(state: State, role: str, route: Route) -> State:
    """The position after a walk of any number of Moves, in which every reaction misses."""
    state = state.copy()
    assassin = state.assassins[role]
    while len(route) > assassin.steps + MOVE:
        take_action(assassin, "move")
        assassin.steps += MOVE
    with suppress(GameOver):
        walk(Play(state, LoadedDice()), assassin, route)
    return state


def strike_outcomes(state: State, role: str, strike: Strike) -> Outcomes:
    sixes = [6] * blow_of(state.assassins[role], strike.how).dice
    for chance, faces in ((strike.chance, sixes), (1 - strike.chance, [])):
        if chance:
            result = after(state, role, strike.command, LoadedDice(faces))
            if result.assassins[role].steps:
                result.assassins[role].steps = USUAL_RUN
            yield chance, result


def heal_outcomes(state: State, role: str) -> Outcomes:
    yield chance_of(HEALS_ON), after(state, role, "heal", LoadedDice([6]))
    yield 1 - chance_of(HEALS_ON), after(state, role, "heal", LoadedDice())


def ploy_outcomes(state: State, role: str, ploy: Ploy, dice: Dice) -> Outcomes:
    """Every mix of hits and misses or, for a crowd or other rolls, a sample of them."""
    if blow := ploy.tactic.blow:
        rolls = [(odds_of(blow, target)["hit"], blow.dice) for target in ploy.targets]
    else:
        stunned = ploy.targets if ploy.tactic.stuns else ()
        rolls = [(chance, 1) for chance in map(stun_chance, stunned) if chance < 1]
    if len(rolls) > MOST_EXACT_TARGETS or not ploy.tactic.plain:
        for _ in range(SAMPLES):
            yield 1 / SAMPLES, after(state, role, ploy.command, dice)
        return
    for mix in product(*(((hit, [6] * n), (1 - hit, [1] * n)) for hit, n in rolls)):
        if chance := prod(share for share, _ in mix):
            faces = [face for _, shown in mix for face in shown]
            yield chance, after(state, role, ploy.command, LoadedDice(faces))
