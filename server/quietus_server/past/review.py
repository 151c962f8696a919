"""The chance of winning through a finished game, and why it turned. It does no I/O.

The game is cut into stretches, which are its rounds if it has any. Bots play out the position at
the start of each. Where the chance changed most, they also play out the stretch's own commands with
other dice: what those lead to on average was decided, and the rest of the change was luck.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from math import ceil, sqrt
from typing import Any, NamedTuple

from quietus_core.game import Role, View
from quietus_server.bots.playouts import Script
from quietus_server.table.results import CLOSED, is_win

_PLAYOUTS, _CLOSER_PLAYOUTS = 32, 96
_FEWEST, _STEP = 4, 8
_SURVEY_SECONDS, _SECONDS = 40, 80
"""Of playouts. A slow game gets fewer of them, and wider margins."""
_FEWEST_ROUNDS, _STRETCHES, _MOST_STRETCHES = 4, 12, 24
_TURNING_POINTS = 3
_SMALLEST_TURN = 0.15


class Step(NamedTuple):
    """A command that was not undone, and the position after it."""

    seq: int
    round: int
    role: Role
    command: str
    position: View


@dataclass
class Sample:
    """Playouts from one position."""

    step: Step
    script: Script = ()
    results: list[str] = field(default_factory=list)
    final: bool = False


class Side(NamedTuple):
    role: Role
    team: str

    def chance(self, sample: Sample) -> float:
        worth = (0.5 if each == "draw" else is_win(each, *self) for each in sample.results)
        return sum(worth) / len(sample.results)

    def margin(self, sample: Sample) -> float:
        """Half the width of Wilson's 95% interval."""
        chance, count = self.chance(sample), len(sample.results)
        spread = sqrt(chance * (1 - chance) / count + 0.96 / count**2)
        return 0 if sample.final else 1.96 * spread / (1 + 3.84 / count)


class Review:
    """`steps` start with the opening position."""

    def __init__(self, steps: list[Step], result: str) -> None:
        self.seconds = 0.0
        cuts = _cuts(steps)
        self._points = [Sample(steps[at]) for at in cuts]
        self._scripted = [
            Sample(steps[at], [(step.role, step.command) for step in steps[at + 1 : until + 1]])
            for at, until in pairwise(cuts)
        ]
        if result != CLOSED:
            self._points[-1].results, self._points[-1].final = [result], True
        self._examined: dict[Side, tuple[list[int], float]] = {}
        """The stretches that get a closer look, and the seconds at which that must end."""

    def wanted(self, side: Side) -> tuple[Sample, int] | None:
        """Where the next playouts are needed, and how many."""
        for samples, goal in self._stages(side):
            sample = min(samples, key=lambda each: len(each.results), default=None)
            if sample and len(sample.results) < goal:
                return sample, min(_STEP, goal - len(sample.results))
        return None

    def report(self, side: Side) -> dict[str, Any]:
        points = [point for point in self._points if point.results]
        done = self.wanted(side) is None
        return {
            "done": done,
            "progress": 1 if done else round(self._progress(side), 2),
            "playouts": sum(len(s.results) for s in self._points + self._scripted if not s.final),
            "points": [
                {
                    "seq": point.step.seq,
                    "round": point.step.round,
                    "chance": round(side.chance(point), 2),
                    "margin": round(side.margin(point), 2),
                }
                for point in points
            ],
            "turning_points": [
                self._turning_point(side, at)
                for at in (sorted(self._examined[side][0]) if done else ())
                if abs(self._change(side, at)) >= _SMALLEST_TURN
            ],
        }

    def _stages(self, side: Side) -> Iterator[tuple[list[Sample], int]]:
        if side not in self._examined:
            points = [point for point in self._points if not point.final]
            yield points, _FEWEST
            if self.seconds < _SURVEY_SECONDS:
                yield points, _PLAYOUTS
            sizes = {at: abs(self._change(side, at)) for at in range(len(self._scripted))}
            largest = sorted(sizes, key=lambda at: -sizes[at])[:_TURNING_POINTS]
            turns = [at for at in largest if sizes[at] >= _SMALLEST_TURN]
            self._examined[side] = turns, self.seconds + _SECONDS - _SURVEY_SECONDS
        yield self._closer(side), _FEWEST
        if self.seconds < self._examined[side][1]:
            yield self._closer(side), _CLOSER_PLAYOUTS

    def _closer(self, side: Side) -> list[Sample]:
        samples = [
            sample
            for at in self._examined[side][0]
            for sample in (self._scripted[at], *self._points[at : at + 2])
        ]
        return [sample for sample in samples if not sample.final]

    def _progress(self, side: Side) -> float:
        if side in self._examined:
            samples, goal, before = self._closer(side), _CLOSER_PLAYOUTS, 0.5
            timed = 1 - (self._examined[side][1] - self.seconds) / (_SECONDS - _SURVEY_SECONDS)
        else:
            samples, goal, before = self._points, _PLAYOUTS, 0
            timed = self.seconds / _SURVEY_SECONDS
        counted = sum(min(goal, len(each.results)) for each in samples) / (goal * len(samples))
        return min(0.99, before + min(1, max(counted, timed)) / 2)

    def _change(self, side: Side, at: int) -> float:
        return side.chance(self._points[at + 1]) - side.chance(self._points[at])

    def _turning_point(self, side: Side, at: int) -> dict[str, Any]:
        start, end = self._points[at : at + 2]
        before, decided, after = map(side.chance, (start, self._scripted[at], end))
        decisions, luck = decided - before, after - decided
        by_luck = luck * (after - before) > decisions * (after - before)
        when = f"In round {start.step.round}" if start.step.round else "Here"
        if after > before:
            way, cause = "rose", "Luck was kind" if by_luck else "Good decisions did most of that"
        else:
            way, cause = "fell", "It was mostly bad luck" if by_luck else "Decisions cost the most"
        text = (
            f"{when} the chance {way} from {before:.0%} to {after:.0%}. {cause}: "
            f"with other dice, the same moves lead to {decided:.0%}."
        )
        return {
            "seq": start.step.seq,
            "until": end.step.seq,
            "round": start.step.round,
            "change": round(after - before, 2),
            "decisions": round(decisions, 2),
            "luck": round(luck, 2),
            "kind": "luck" if by_luck else "decision",
            "text": text,
        }


def _cuts(steps: list[Step]) -> list[int]:
    """The steps at which stretches start, and the last one."""
    rounds = groupby(range(len(steps)), key=lambda at: steps[at].round)
    starts = [next(group) for _, group in rounds]
    if len(starts) < _FEWEST_ROUNDS:
        starts = list(range(0, len(steps), ceil(len(steps) / _STRETCHES)))
    return sorted({*starts[:: ceil(len(starts) / _MOST_STRETCHES)], len(steps) - 1})
