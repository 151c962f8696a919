"""Intervals and tests for rates and means. Every interval is at 95%."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb, exp, fsum, lgamma, log, sqrt
from statistics import NormalDist, fmean, stdev

_Z = NormalDist().inv_cdf(0.975)
_SMALL_T = (12.7062, 4.3027, 3.1824, 2.7764)
"""Student's t for the first degrees of freedom, where its series is poor."""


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


def binomial_test(count: int, games: int, chance: float) -> float:
    """The exact two-sided p-value: twice the smaller tail."""

    def exactly(k: int) -> float:
        ways = lgamma(games + 1) - lgamma(k + 1) - lgamma(games - k + 1)
        return exp(ways + k * log(chance) + (games - k) * log(1 - chance))

    tails = range(count + 1), range(count, games + 1)
    return min(1.0, 2 * min(fsum(map(exactly, tail)) for tail in tails))


def mean_interval(values: Sequence[float]) -> tuple[float, float]:
    """Student's interval for the mean of two or more values."""
    spread = _student(len(values) - 1) * stdev(values) / sqrt(len(values))
    return fmean(values) - spread, fmean(values) + spread


def _student(freedom: int) -> float:
    if freedom <= len(_SMALL_T):
        return _SMALL_T[freedom - 1]
    terms = (
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
    )
    return _Z + fsum(term / freedom**power for power, term in enumerate(terms, 1))
