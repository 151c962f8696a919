"""Lists, durations and a table's settings, in plain words."""

from collections.abc import Sequence
from math import ceil

from quietus_core.game import Option

_UNITS = (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1))
_SWITCHES = {
    "public": ("anyone may watch", "watching needs a link"),
    "spectator_chat": ("spectators may chat", "spectators may not chat"),
    "autostart": ("the game starts once every seat is taken", "the host starts the game"),
    "bots_wait": ("bots let people go first", "bots move at once"),
}


def listed(items: Sequence[str], most: int | None = None) -> str:
    if most is not None and len(items) > most + 1:
        items = [*items[:most], f"{len(items) - most} more"]
    *first, last = items
    return f"{', '.join(first)} and {last}" if first else last


def duration(seconds: int) -> str:
    """Exactly, as in "1 minute and 30 seconds"."""
    parts = []
    for unit, size in _UNITS:
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(_counted(count, unit))
    return listed(parts or ["0 seconds"])


def rough_duration(seconds: float) -> str:
    """In one unit, rounded up."""
    unit, size = next((each for each in _UNITS if seconds > 2 * each[1]), _UNITS[-1])
    return _counted(ceil(seconds / size), unit)


def setting(name: str, value: object) -> str:
    if name == "title":
        return f"the title is {value}" if value else "no title"
    if name == "timer":
        return (
            f"{duration(value)} for each move" if isinstance(value, int) and value else "no timer"
        )
    return _SWITCHES[name][not value]


def option(fields: Sequence[Option], name: str, value: object) -> str:
    """A game's option as its form shows it. Long or compound values are left out."""
    named = [field for field in fields if field.name == name]
    label = named[0].label if named else name.replace("_", " ").capitalize()
    choices = {choice: text for field in named for choice, text in field.choices}
    if isinstance(value, bool):
        return f"{label}: {'on' if value else 'off'}"
    if isinstance(value, str | int):
        return f"{label}: {choices.get(str(value), value)}"
    return label


def _counted(count: int, unit: str) -> str:
    return f"{count} {unit}{'' if count == 1 else 's'}"
