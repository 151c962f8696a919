"""Intervals and a test for rates. Every interval is at 95%."""

from fractions import Fraction
from math import comb, sqrt
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def wilson(count: int, games: int) -> tuple[float, float]:
    """Wilson's score interval, which stays sound near 0% and 100%."""
    centre = count + _Z**2 / 2
    spread = _Z * sqrt(count * (games - count) / games + _Z**2 / 4)
    low, high = ((centre + sign * spread) / (games + _Z**2) for sign in (-1, 1))
    return (low if count else 0.0), (high if count < games else 1.0)


def paired_difference(only_first: int, only_second: int, games: int) -> tuple[float, float]:
    """Agresti and Min's interval for the difference of two rates on the same seeds."""
    first, second, total = only_first + 0.5, only_second + 0.5, games + 2
    centre = (first - second) / total
    spread = _Z * sqrt(first + second - (first - second) ** 2 / total) / total
    return max(-1.0, centre - spread), min(1.0, centre + spread)


def mcnemar(only_first: int, only_second: int) -> float:
    """The exact two-sided p-value, from the seeds that just one of two bots won."""
    differing = only_first + only_second
    tail = sum(comb(differing, k) for k in range(min(only_first, only_second) + 1))
    return min(1.0, float(Fraction(2 * tail, 2**differing)))
