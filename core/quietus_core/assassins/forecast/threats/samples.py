"""Plays the Chaos phase a few dozen times on dice of its own, and sums up what happens.

Two things make few trials go far. Each roll shows its faces evenly across the trials. And an
attack counts by its exact chance to wound or kill, whatever it then rolls.
"""

from collections import Counter, defaultdict
from contextlib import suppress
from functools import lru_cache
from random import Random
from typing import Any

from msgspec import Struct, field

from quietus_core.assassins.forecast.odds import chance_of, chance_to_wound
from quietus_core.assassins.rules.chaos_phase.steps import run_chaos
from quietus_core.assassins.rules.combat import Blow, range_of
from quietus_core.assassins.rules.play import GameOver, Play, result_of
from quietus_core.assassins.rules.rounds import end_assassin_phase
from quietus_core.assassins.rules.sight import assassin_squares
from quietus_core.assassins.state import ALERT, Chaos, Figure, State

HIGHEST = 6
FEWEST, MOST = 18, 48
TURNS = 240
"""About how many renegades' turns all the trials together may take."""

WHOLE_TRIALS = 6
"""After these, a hunter too far off to attack is not moved."""

MOST_NOTES = 2000
"""Cuts the trials short if a mission's own cards make very long phases."""


class Sums(Struct):
    """Each number is a sum over all the `trials`."""

    trials: int = 0
    lost: int = 0
    wounds: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    deaths: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    stuns: Counter[str] = field(default_factory=Counter)
    alerts: Counter[str] = field(default_factory=Counter)
    quarries: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By hunter and assassin: whom it attacked or, failing that, hunted."""
    attacks: Counter[tuple[str, str]] = field(default_factory=Counter)
    unmoved: Counter[str] = field(default_factory=Counter)
    walked: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    stops: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))


def sample(state: State) -> Sums:
    sums, notes = Sums(), 0
    busy = len(state.renegades) - len(_far_hunters(state))
    trials = min(max(TURNS // (busy + 3) // 6 * 6, FEWEST), MOST)
    while sums.trials < trials and notes < MOST_NOTES:
        play = _Trial(state.copy(), sums, trials)
        with suppress(GameOver):
            run_chaos(play, enter_chaos(play))
        _count(play, sums)
        notes += len(play.notes)
    return sums


def enter_chaos(play: Play) -> Chaos:
    """End the Assassin phase, unless that is past. The renegades will act in table order."""
    if play.state.chaos is None:
        end_assassin_phase(play)
        play.state.chaos = Chaos()
    play.state.chaos.auto = True
    return play.state.chaos


def _far_hunters(state: State) -> set[str]:
    hunters = [each for each in state.renegades.values() if each.status == ALERT]
    reach = HIGHEST + max([1, *map(range_of, hunters)])
    near = state.fortress.space.field(assassin_squares(state), state.revealed).within(reach)
    return {each.id for each in hunters if not near >> each.at & 1}


class _EvenDice:
    """One trial's dice. A roll is known by who makes it, and how many they have made."""

    __slots__ = ("_made", "_roller", "_state", "_trial", "_trials")

    def __init__(self, state: State, trial: int, trials: int) -> None:
        self._state, self._trial, self._trials = state, trial, trials
        self._roller: tuple[str, ...] = ()
        self._made = 0

    def roll(self, sides: int = 6) -> int:
        return int(self.fraction() * sides) + 1

    def fraction(self) -> float:
        chaos = self._state.chaos
        roller = (chaos.step, *chaos.left[:1]) if chaos else ()
        self._made = self._made + 1 if roller == self._roller else 0
        self._roller = roller
        return _fractions(roller, self._made, self._trials)[self._trial]


@lru_cache(maxsize=2048)
def _fractions(roller: tuple[str, ...], made: int, trials: int) -> list[float]:
    """Evenly spread from 0 to 1, with every face of a die in each six trials."""
    random, sixes = Random(f"{roller} {made}"), trials // 6
    offset, parts = random.random(), [random.sample(range(sixes), sixes) for _ in range(6)]
    return [
        (face * sixes + parts[face][six] + offset) / trials
        for six in range(sixes)
        for face in random.sample(range(6), 6)
    ]


class _Trial(Play):
    __slots__ = ("_sums", "_wounds")
    dice: _EvenDice

    def __init__(self, state: State, sums: Sums, trials: int) -> None:
        super().__init__(state, _EvenDice(state, sums.trials, trials))
        self._sums = sums
        self._wounds = {name: each.stats.wounds for name, each in state.assassins.items()}

    def roll_for(self, needs: int, dice: int = 1) -> list[int]:
        fails = (1 - chance_of(needs)) ** dice
        return [needs - 1 if self.dice.fraction() < fails else needs]

    def note(self, kind: str, /, **data: Any) -> None:
        self.notes.append((kind, data))
        if kind == "chaos" and data["step"] == "hunters" and self._sums.trials >= WHOLE_TRIALS:
            chaos, far = enter_chaos(self), _far_hunters(self.state)
            chaos.left = tuple(name for name in chaos.left if name not in far)
            self._sums.unmoved.update(far)

    def imperil(self, target: Figure, blow: Blow | None) -> None:
        if assassin := self.state.assassins.get(target.id):
            chance = chance_to_wound(blow, target) if blow else 1.0
            if assassin.stats.wounds == self._wounds[target.id]:
                self._sums.wounds[target.id] += chance
            if not blow or target.wounds + blow.wounds >= target.kind.profile.stamina:
                self._sums.deaths[target.id] += chance


def _count(play: Play, sums: Sums) -> None:
    state, quarries, attacks = play.state, {}, {}
    sums.trials += 1
    sums.lost += bool(state.ending) and result_of(state.ending) == "lost"
    for kind, data in play.notes:
        if kind == "patrol":
            sums.walked[data["id"]].update(data["route"])
        elif kind == "hunt":
            quarries[data["id"]] = data["quarry"]
        elif kind == "attack" and "id" in data:
            quarries[data["id"]] = attacks[data["id"]] = data["target"]
        elif kind == "alert":
            sums.alerts[data["id"]] += 1
        elif kind == "stun":
            sums.stuns[data["id"]] += data["stunned"]
    sums.quarries.update(quarries.items())
    sums.attacks.update(attacks.items())
    for name in quarries.keys() & state.renegades.keys():
        sums.stops[name].add(play.names[state.renegades[name].at])
