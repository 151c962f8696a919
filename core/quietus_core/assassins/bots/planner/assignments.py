"""Shares errands out, so that all are done and the team has gathered as soon as can be."""

from collections.abc import Sequence
from typing import NamedTuple

from quietus_core.assassins.bots.planner.distances import Way

IMPROVING_PASSES = 2


class Errand(NamedTuple):
    """A place to touch. It takes `delay` rounds more, and `hurry` weighs doing it early."""

    site: int
    squares: int
    way: Way
    hurry: float
    delay: float = 0.0


class Runner(NamedTuple):
    """`speed` is in steps a round, and `late` is the share of this round that it has used up."""

    at: int
    speed: float
    late: float


class Tour(NamedTuple):
    """`rounds` is when the runner reaches the meeting place, from the start of this round."""

    errands: tuple[Errand, ...]
    rounds: float
    cost: float


def share_out(runners: Sequence[Runner], errands: Sequence[Errand], meeting: Way) -> list[Tour]:
    """A tour for each runner: the farthest errands are placed first, then each is placed anew."""
    tours = [_tour(runner, (), meeting) for runner in runners]
    remote = sorted(errands, key=lambda e: -min(e.way.steps[runner.at] for runner in runners))
    for errand in remote:
        _insert(runners, tours, errand, meeting)
    for _ in range(IMPROVING_PASSES):
        before = sum(tour.cost for tour in tours)
        for errand in remote:
            for index, tour in enumerate(tours):
                rest = tuple([each for each in tour.errands if each is not errand])
                if len(rest) < len(tour.errands):
                    tours[index] = _tour(runners[index], rest, meeting)
            _insert(runners, tours, errand, meeting)
        _swap_tails(runners, tours, meeting)
        if sum(tour.cost for tour in tours) >= before:
            break
    return tours


def _insert(runners: Sequence[Runner], tours: list[Tour], errand: Errand, meeting: Way) -> None:
    options = (
        (index, _tour(runner, (*had[:place], errand, *had[place:]), meeting))
        for index, runner in enumerate(runners)
        for had in [tours[index].errands]
        for place in range(len(had) + 1)
    )
    index, tour = min(options, key=lambda option: option[1].cost - tours[option[0]].cost)
    tours[index] = tour


def _swap_tails(runners: Sequence[Runner], tours: list[Tour], meeting: Way) -> None:
    """Let two runners trade whole tours, or all but their first errands."""
    for one in range(len(tours)):
        for other in range(one):
            for kept in (0, 1):
                ours, theirs = tours[one].errands, tours[other].errands
                first = _tour(runners[one], ours[:kept] + theirs[kept:], meeting)
                second = _tour(runners[other], theirs[:kept] + ours[kept:], meeting)
                if first.cost + second.cost < tours[one].cost + tours[other].cost:
                    tours[one], tours[other] = first, second


def _tour(runner: Runner, errands: tuple[Errand, ...], meeting: Way) -> Tour:
    at, speed, rounds = runner
    cost = done = 0.0
    for _, _, (steps, goal), hurry, delay in errands:
        done = rounds = rounds + steps[at] / speed + delay
        at = goal[at]
        cost += hurry * rounds
    rounds += meeting.steps[at] / speed
    # Squares make the slowest tour count most, since the team waits for it.
    return Tour(errands, rounds, cost + done * done + rounds * rounds)
