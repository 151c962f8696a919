"""Prints a figure as its median and its range over the rounds of one run."""

import math
from collections.abc import Callable, Sequence
from statistics import median


def show(
    label: str,
    values: Sequence[float],
    unit: str = "",
    most: float | None = None,
    average: Callable[[Sequence[float]], float] = median,
) -> None:
    """`most` is the target, if the figure has one."""
    middle = average(values)
    places = 0 if middle >= 100 else 1 if middle >= 10 else 2
    spread = f"({min(values):,.{places}f} to {max(values):,.{places}f})" * (len(values) > 1)
    target = "" if most is None else f"target {most:g}: {'met' if middle <= most else 'MISSED'}"
    print(f"  {label:48}{middle:9,.{places}f} {unit:6}{spread:20}{target}".rstrip(), flush=True)


def ratios(tops: Sequence[float], bottoms: Sequence[float]) -> list[float]:
    """Round by round, since a machine's speed drifts. A very short round may count no CPU."""
    return [top / (bottom or math.nan) for top, bottom in zip(tops, bottoms, strict=True)]


def percentile(values: Sequence[float], percent: float) -> float:
    """The least value that so many in a hundred do not exceed."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]
