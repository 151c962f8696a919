"""A difficulty is data: what it adds to any mission's deck, guards, Drask and ritual."""

import tomllib
from functools import cache

from msgspec import Struct, convert
from msgspec.structs import replace

from quietus_core.assassins.board.schema import (
    MOST_COPIES,
    MOST_GUARDS,
    MOST_STAMINA,
    Mission,
)
from quietus_core.assassins.content import defaults


class Difficulty(Struct, frozen=True, forbid_unknown_fields=True):
    label: str
    events: dict[str, int] = {}
    guards: dict[str, int] = {}
    drask: int = 0
    ritual: int = 0
    score: int = 0

    def applied_to(self, mission: Mission) -> Mission:
        """The changed mission. A change stops at the bounds that every mission keeps."""
        events = {
            card: _within(0, count + self.events.get(card, 0), MOST_COPIES)
            for card, count in mission.events.items()
        }
        guards = list(mission.guards)
        for kind, change in self.guards.items():
            guards += [kind] * change
            for _ in range(min(-change, guards.count(kind))):
                guards.remove(kind)
        drask = mission.figures["drask"]
        drask = replace(drask, stamina=_within(1, drask.stamina + self.drask, MOST_STAMINA))
        return replace(
            mission,
            events=events if any(events.values()) else mission.events,
            guards=guards[:MOST_GUARDS],
            figures={**mission.figures, "drask": drask},
            ritual=_within(0, mission.ritual + self.ritual, mission.ritual_end - 1),
        )


@cache
def difficulties() -> dict[str, Difficulty]:
    return convert(tomllib.loads(defaults.content_text("difficulties.toml")), dict[str, Difficulty])


def _within(least: int, number: int, most: int) -> int:
    return max(least, min(number, most))
