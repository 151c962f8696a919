"""Where an assassin could walk from one position, and what each place is worth."""

from collections.abc import Iterator

from quietus_core.assassins.board.space import squares_in
from quietus_core.assassins.bots.candidates import can
from quietus_core.assassins.bots.planner import weights
from quietus_core.assassins.bots.planner.evaluation import Danger, Evaluation
from quietus_core.assassins.bots.planner.tasks import sure_steps
from quietus_core.assassins.bots.planner.threats import FACES
from quietus_core.assassins.bots.planner.walks import Stop, Walks
from quietus_core.assassins.state import Assassin, Figure, State

EFFORT = 0.01
"""The cost of a step in itself, so that nobody walks for nothing."""


class Destinations:
    def __init__(self, evaluation: Evaluation, state: State, assassin: Assassin) -> None:
        self._evaluation, self._assassin = evaluation, assassin
        self._danger = Danger(evaluation, state, assassin)
        self._to_go, self._seen, self._views = evaluation.progress(state)
        self.sure = sure_steps(assassin, assassin.actions)
        self._base = sure_steps(assassin, assassin.actions - 1)
        self.sprints = can(assassin, "sprint") and self._base == self.sure
        self._reach = 0 if evaluation.pinned else self.sure + FACES * self.sprints
        self.walks = Walks(state, assassin, self._reach) if self._reach else None
        self.here = Stop(assassin.at, 0, 0)
        self.staying = self.worth_of(self.here)
        self.danger_here = self._promise(assassin.at) - self.staying

    def worth_of(self, stop: Stop, without: Figure | None = None) -> float:
        danger = self._danger.at(stop.square, self.passed(stop), without)
        return self._promise(stop.square) - EFFORT * stop.steps - danger

    def passed(self, stop: Stop) -> list[Figure]:
        if not stop.passed or not self.walks:
            return []
        return [each.renegade for n, each in enumerate(self.walks.watchers) if stop.passed >> n & 1]

    def toll(self, stop: Stop) -> float:
        """What the reactions on the way there are likely to cost."""
        none, one = 1.0, 0.0
        for renegade in self.passed(stop):
            if renegade.ready:
                hit = self._evaluation.odds(renegade, self._assassin)[0]
                none, one = none * (1 - hit), one * (1 - hit) + none * hit
        return self._evaluation.harm(self._assassin, none, one)

    def best_walk(self) -> tuple[float, Stop, float]:
        """The worth of the best place in sure reach, that place, and the worth of sprinting."""
        best, place = self.staying, self.here
        by_roll = [best] * FACES
        for promise, stop in self._by_promise(self._reach, -1):
            if promise <= best:
                break
            roll = max(stop.steps - self.sure - 1, 0)
            if stop.steps > self.sure and promise <= by_roll[roll]:
                continue
            value = self.worth_of(stop)
            if stop.steps <= self.sure and value > best:
                best, place = value, stop
            while roll < FACES and by_roll[roll] < value:
                by_roll[roll] = value
                roll += 1
        return best, place, sum(by_roll) / FACES - EFFORT

    def best_among(
        self, squares: int, reach: int, without: Figure | None = None
    ) -> tuple[float, Stop] | None:
        found = None
        for promise, stop in self._by_promise(reach, squares):
            if found and promise <= found[0]:
                break
            value = self.worth_of(stop, without)
            if not found or value > found[0]:
                found = value, stop
        return found

    def viewpoints(self) -> list[Stop]:
        """The places in sure reach from which to see the next room, those most on the way first."""
        step = self._evaluation.task.step
        stops = [stop for _, stop in self._by_promise(self.sure, self._views)]
        return sorted(
            stops,
            key=lambda stop: (
                step * (stop.steps + self._to_go[stop.square])
                + weights.HUNTER * stop.passed.bit_count()
                + EFFORT * stop.steps
            ),
        )

    def _promise(self, square: int) -> float:
        """The worth of ending on a square, were there no danger."""
        task = self._evaluation.task
        value = self._seen - task.step * self._to_go[square]
        for squares, bonus in task.stands:
            if squares >> square & 1:
                value += bonus
        return value

    def _by_promise(self, reach: int, among: int) -> Iterator[tuple[float, Stop]]:
        promise = self._promise
        options = [
            (promise(square) - EFFORT * steps, square, steps, passed)
            for steps, passed, squares in (self.walks.groups(reach, among) if self.walks else ())
            for square in squares_in(squares)
        ]
        options.sort(reverse=True)
        for value, square, steps, passed in options:
            yield value, Stop(square, steps, passed)
