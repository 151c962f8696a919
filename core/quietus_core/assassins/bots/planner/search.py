"""The search of one activation: the best line of commands, averaged over how the dice may fall."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from quietus_core.assassins.board.notation import COMPASS
from quietus_core.assassins.board.schema import MOST_STAMINA
from quietus_core.assassins.board.space import mask_of
from quietus_core.assassins.bots.candidates import (
    Ploy,
    Strike,
    all_round_sight,
    can,
    facing_into,
    in_range,
    ploys,
    stamina_left,
    strikes,
)
from quietus_core.assassins.bots.planner import trials, weights
from quietus_core.assassins.bots.planner.destinations import Destinations
from quietus_core.assassins.bots.planner.evaluation import Evaluation
from quietus_core.assassins.bots.planner.tasks import BANK, Task, sure_steps
from quietus_core.assassins.bots.planner.walks import Stop
from quietus_core.assassins.forecast.odds import odds_of
from quietus_core.assassins.rules.assassin_phase.routes import Route
from quietus_core.assassins.rules.combat import blow_of, range_of
from quietus_core.assassins.rules.effects import Effect
from quietus_core.assassins.rules.sight import renegades_on
from quietus_core.assassins.state import DRASK, PATROL, STUNNED, Assassin, Figure, State
from quietus_core.dice import Dice

BREADTH = (3, 2, 1)
"""How many targets, and how many places to attack from, are tried at each depth."""


class Line(NamedTuple):
    """The start of the best line: `what` is a verb, and `then` is what a walk leads up to."""

    value: float
    what: str
    route: Route = ()
    deed: Strike | Ploy | None = None
    then: "Line | None" = None


class Search:
    def __init__(
        self, state: State, assassin: Assassin, task: Task, dice: Dice, style: str, limit: int
    ) -> None:
        """Past `limit` positions, each is valued by where the assassin can walk, and no more."""
        self._limit = limit
        self._role, self._task, self._dice = assassin.id, task, dice
        self._evaluation = Evaluation(state, assassin, task, style)
        # With no card to draw, rooms turn up bare: their guards must be met sooner or later.
        self._root = state.copy()
        self._root.room_deck = ()
        self._stranded = Destinations(self._evaluation, state, assassin).staying
        self.positions = 0

    def best(self) -> Line:
        return self._best(self._root, 0, walked=False)

    def _best(self, state: State, depth: int, *, walked: bool) -> Line:
        self.positions += 1
        if state.ending:
            swing = weights.WIN if state.ending == "drask" else -weights.WIN
            return Line(self._evaluation.material(self._root) + self._stranded + swing, "end")
        material = self._evaluation.material(state)
        if not (me := state.assassins.get(self._role)):
            return Line(material + self._stranded, "end")
        feet = Destinations(self._evaluation, state, me)
        best = self._walk_off(feet, material)
        if self.positions < self._limit:
            for line in self._lines(state, me, feet, depth, walked):
                if line.value > best.value:
                    best = line
        return best

    def _walk_off(self, feet: Destinations, material: float) -> Line:
        if not feet.walks:
            return Line(material + feet.staying, "end")
        value, stop, sprinting = feet.best_walk()
        if feet.sprints and sprinting > value:
            return Line(material + sprinting, "sprint")
        return Line(material + value, "move" if stop.steps else "end", feet.walks.route(stop))

    def _lines(
        self, state: State, me: Assassin, feet: Destinations, depth: int, walked: bool
    ) -> Iterator[Line]:
        breadth = BREADTH[min(depth, len(BREADTH) - 1)]
        options = sorted(
            strikes(state, me), key=lambda s: -self._gain(s.target, s.chance, s.wounds)
        )
        for strike in options[:breadth]:
            outcomes = trials.strike_outcomes(state, me.id, strike)
            yield Line(self._average(outcomes, depth + 1), "attack", deed=strike)
        if me.wounds and can(me, "heal"):
            yield Line(self._average(trials.heal_outcomes(state, me.id), depth + 1), "heal")
        for ploy in self._promising_ploys(state, me, feet, depth):
            outcomes = trials.ploy_outcomes(state, me.id, ploy, self._dice)
            yield Line(
                self._average(outcomes, depth + bool(ploy.targets), walked), "tactic", deed=ploy
            )
        if not feet.walks:
            return
        if line := self._look(state, me, feet, depth):
            yield line
        for stop in () if walked else self._firing_places(state, me, feet)[:breadth]:
            route = feet.walks.route(stop)
            then = self._best(trials.after_walk(state, me.id, route), depth + 1, walked=True)
            yield Line(then.value - feet.toll(stop) - 0.02, "move", route, then=then)

    def _average(self, outcomes: trials.Outcomes, depth: int, walked: bool = False) -> float:
        return sum(p * self._best(each, depth, walked=walked).value for p, each in outcomes)

    def _gain(self, target: Figure, chance: float, wounds: int) -> float:
        """A first guess at an attack's worth, to choose which to try."""
        burden = self._evaluation.burden(target, target.status)
        return chance * burden * min(wounds / stamina_left(target), 1)

    def _look(self, state: State, me: Assassin, feet: Destinations, depth: int) -> Line | None:
        """Walk to where the next room can be seen, look in, and go on."""
        errand = next((e for e in self._task.errands if e.site not in state.rooms), None)
        if not errand or errand.site == BANK or not feet.walks:
            return None
        room = state.fortress.sites[errand.site].mask
        clear = state.copy()
        clear.occupied ^= 1 << me.at
        stops = (s for s in feet.viewpoints() if facing_into(clear, s.square, room) is not None)
        for stop in islice(stops, 2):
            route = feet.walks.route(stop)
            there = trials.after_walk(state, me.id, route)
            if me.id not in there.assassins:
                continue
            if (
                way := facing_into(there, there.assassins[me.id].at, room & there.dark)
            ) is not None:
                there = trials.after(there, me.id, f"face {COMPASS[way]}", self._dice)
            if there.dark != state.dark:
                then = self._best(there, depth + 1, walked=False)
                return Line(then.value - feet.toll(stop), "look", route)
        return None

    def _firing_places(self, state: State, me: Assassin, feet: Destinations) -> list[Stop]:
        """The best square from which to fight and to shoot each likely target, best first."""
        reach = sure_steps(me, me.actions - 1)
        if not me.actions or not reach:
            return []
        space = state.fortress.space
        places: dict[Stop, float] = {}
        engaged = space.around(mask_of(each.at for each in state.renegades.values()))
        targets = renegades_on(state, state.within(me.at, reach + max(range_of(me), 1)))
        targets.sort(key=lambda each: -self._gain(each, 1, 1))
        for target in targets[:4]:
            covered = in_range(state, target.at, range_of(me))
            spots = {"fight": space.around(1 << target.at), "shoot": covered & ~engaged}
            for how, squares in spots.items():
                if not can(me, how) or not (found := feet.best_among(squares, reach, target)):
                    continue
                value, stop = found
                chance = odds_of(blow_of(me, how), target)["hit"]
                kill = chance if stamina_left(target) == 1 else 0
                value = kill * value + (1 - kill) * feet.worth_of(stop)
                value += self._gain(target, chance, 1)
                places[stop] = max(value, places.get(stop, value))
        return sorted(places, key=lambda stop: -places[stop])

    def _promising_ploys(
        self, state: State, me: Assassin, feet: Destinations, depth: int
    ) -> list[Ploy]:
        """For each tactic, the aim that promises most, if that is more than keeping it."""
        best: dict[str, tuple[float, Ploy]] = {}
        for ploy in ploys(state, me):
            kept = self._evaluation.reserve(ploy.slot, getattr(me, ploy.slot) - 1)
            promise = self._promise(state, me, feet, ploy, depth)
            if promise > best.get(ploy.slot, (kept,))[0]:
                best[ploy.slot] = promise, ploy
        return [ploy for _, ploy in best.values()]

    def _promise(
        self, state: State, me: Assassin, feet: Destinations, ploy: Ploy, depth: int
    ) -> float:
        """A generous guess at what a tactic would gain."""
        tactic, burden = ploy.tactic, self._evaluation.burden
        enemies = [each for each in ploy.targets if each.id in state.renegades]
        promise = sum(self._effect_promise(state, me, feet, ploy, each) for each in tactic.effects)
        if tactic.blow or tactic.kills:
            wounds = tactic.blow.wounds if tactic.blow and not tactic.kills else MOST_STAMINA
            promise += sum(self._gain(each, 1, wounds) + weights.HUNTER for each in enemies)
        if (tactic.stuns or tactic.calms) and (
            awake := [e for e in enemies if e.status != STUNNED]
        ):
            left = STUNNED if tactic.stuns else PATROL
            promise += feet.danger_here + sum(
                burden(each, each.status) - burden(each, left) + each.ready * weights.WOUND / 2 + 1
                for each in awake
            )
        if tactic.extra_actions > 0:
            early = not depth and DRASK in state.renegades and state.in_temple(me)
            promise += weights.WIN if early or (not me.actions and depth < 3) else 0
        # There is no guessing what other steps are worth, so they are tried on the rules.
        guessed = tactic.blow or tactic.stuns or tactic.effects or tactic.extra_actions > 0
        return promise + (weights.WIN if (ploy.mixed or not guessed) and depth < 2 else 0)

    def _effect_promise(
        self, state: State, me: Assassin, feet: Destinations, ploy: Ploy, effect: Effect
    ) -> float:
        if effect.disguise:
            return feet.danger_here + 2 * weights.WOUND * bool(feet.walks and feet.walks.watchers)
        if not can(me, effect.on):
            return 0
        fights = effect.on == "fight"
        reach = state.within(me.at, 1) if fights else all_round_sight(state, me.at)
        worthy = (
            each.id == DRASK or ploy.slot == "primaris" for each in renegades_on(state, reach)
        )
        return weights.WIN if any(worthy) else 0
