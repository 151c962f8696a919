"""Prints a figure as its median and its range over the rounds of one run."""

from collections.abc import Sequence
from statistics import median


def show(label: str, values: Sequence[float], unit: str = "", most: float | None = None) -> None:
    """`most` is the target, if the figure has one."""
    middle = median(values)
    places = 0 if middle >= 100 else 1 if middle >= 10 else 2
    spread = f"({min(values):,.{places}f} to {max(values):,.{places}f})" * (len(values) > 1)
    target = "" if most is None else f"target {most:g}: {'met' if middle <= most else 'MISSED'}"
    print(f"  {label:40}{middle:9,.{places}f} {unit:6}{spread:20}{target}".rstrip(), flush=True)


def ratios(tops: Sequence[float], bottoms: Sequence[float]) -> list[float]:
    """Round by round, since a machine's speed drifts."""
    return [top / bottom for top, bottom in zip(tops, bottoms, strict=True)]
