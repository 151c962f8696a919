"""What may come of a command, and how likely it is, summed over its rehearsals."""

from collections.abc import Iterable
from typing import TypeAlias, TypeVar

from msgspec import Struct

from quietus_core.assassins.forecast.trials import Way
from quietus_core.assassins.rules.play import Note
from quietus_core.assassins.state import State, figure_name

Key = TypeVar("Key")

Alert: TypeAlias = tuple[str, str]
"""A renegade's id, and the cause."""

_FATES = ("death", "wound", "stun", "calm", "heal", "effect")


class Consequences(Struct):
    """Chances from 0 to 1. Those after a room is revealed are as if nobody stood in it."""

    alerts: dict[Alert, float] = {}
    later_alerts: dict[Alert, float] = {}
    """Those raised once a room has been revealed."""
    opens: dict[int, float] = {}
    """The first site revealed."""
    wounds: dict[str, float] = {}
    """By assassin. A death counts as a wound too."""
    deaths: dict[str, float] = {}
    milestones: dict[tuple[str, str], float] = {}
    """Other events worth a word, as their type and whom they concern."""
    fates: dict[tuple[str, str], float] = {}
    """What else befalls a figure, by its id and the event's type: see `_FATES`."""
    reactors: dict[str, str] = {}
    """Who may react, and how."""
    seen: dict[str, str] = {}
    """For each renegade alerted by sight, whom it most likely sees."""
    newcomers: dict[str, str] = {}
    """The names of renegades that would enter."""


def consequences_of(state: State, ways: Iterable[Way]) -> Consequences:
    found = Consequences()
    for chance, notes in ways:
        _count(found, state, chance, notes)
    return found


def _count(found: Consequences, state: State, chance: float, notes: list[Note]) -> None:
    alerts, hurt, fates = found.alerts, set(), {}
    for kind, data in notes:
        if kind == "alert":
            _add(alerts, (data["id"], data["cause"]), chance)
            if data["cause"] == "sight":
                found.seen.setdefault(data["id"], data["by"])
        elif kind == "reveal" and alerts is found.alerts:
            _add(found.opens, data["site"], chance)
            alerts = found.later_alerts
        elif kind in ("wound", "death") and data["id"] in state.assassins:
            if data["id"] not in hurt:
                hurt.add(data["id"])
                _add(found.wounds, data["id"], chance)
            if kind == "death":
                _add(found.deaths, data["id"], chance)
        elif kind in _FATES:
            if data.get("stunned", True):
                fates[data["id"], kind] = chance
        elif kind == "attack" and "reaction" in data:
            found.reactors[data["id"]] = data["how"]
        elif kind == "enter":
            kinds = state.fortress.kinds
            found.newcomers[data["id"]] = figure_name(data["id"], kinds[data["kind"]])
        elif kind in ("unmask", "teleport", "control", "chaos", "over"):
            _add(found.milestones, (kind, data.get("id") or data.get("result", "")), chance)
    for name, kind in fates:
        if kind == "death" or (name, "death") not in fates:
            _add(found.fates, (name, kind), chance)


def _add(chances: dict[Key, float], key: Key, chance: float) -> None:
    chances[key] = chances.get(key, 0.0) + chance


def rounded(chance: float) -> float:
    """To four places, but only what is impossible is 0, and only what is certain is 1."""
    if chance > 1 - 1e-12:
        return 1.0
    return min(max(round(chance, 4), 0.0001), 0.9999) if chance else 0.0
