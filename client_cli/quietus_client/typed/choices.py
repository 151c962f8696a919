"""Choices in words, with what the server says of each: who would notice, the odds, the price."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any

from quietus_core.game import Choice

_LISTED_IN_FULL = 6


def list_choices(game: str, offered: Iterable[Choice], *, in_full: bool) -> list[str]:
    """A line for each choice; or, unless `in_full`, one line for a long run of one verb."""
    lines = []
    for verb, group in groupby(offered, lambda choice: choice.command.partition(" ")[0]):
        run = list(group)
        if in_full or len(run) <= _LISTED_IN_FULL:
            lines += [f"  {choice.command}: {_describe(game, choice)}" for choice in run]
        else:
            arguments = ", ".join(choice.command.partition(" ")[2] for choice in run)
            lines.append(f"  {verb}: {arguments} (`choices {verb}` explains each)")
    return lines


def _describe(game: str, choice: Choice) -> str:
    """The label, and for a shipped game whatever a board would show before the click."""
    remarks = {"assassins": _of_an_assassin, "campaign": _of_a_commander}.get(game)
    return "; ".join([choice.label, *(remarks(choice.data) if remarks else ())])


def _of_an_assassin(data: Mapping[str, Any]) -> Iterator[str]:
    if spotters := data.get("spotted_by"):
        yield f"spotted by {', '.join(spotters)}"
    elif data.get("exposed"):
        yield f"in a renegade's sight on {', '.join(data['exposed'])}"
    for reaction in data.get("reactions", ()):
        yield f"{reaction['id']} reacts at {reaction['at']} ({_chance(reaction['hit'])} to wound)"
    if "reveals" in data:
        yield "reveals a room" + (f" and stops at {data['halts_at']}" if "halts_at" in data else "")
    if odds := data.get("odds"):
        for target, each in ({data["target"]: odds} if "hit" in odds else odds).items():
            yield f"{_chance(each['hit'])} to wound {target}, {_chance(each['kill'])} to kill"
    for target, chance in data.get("stuns", {}).items():
        yield f"{_chance(chance)} to stun {target}"
    if witnesses := data.get("witnesses"):
        yield f"a kill alerts {', '.join(witnesses)}"
    if "chance" in data:
        yield f"{_chance(data['chance'])} to succeed"


def _of_a_commander(data: Mapping[str, Any]) -> Iterator[str]:
    if "price" in data:
        yield ", ".join(f"{item['label']} {item['points']:+}" for item in data["items"])
    if "fails_on" in data:
        yield "a Protector may throw it back"


def _chance(chance: float) -> str:
    """Only a certainty is rounded to 0% or 100%."""
    return f"{chance if chance in (0, 1) else min(max(chance, 0.01), 0.99):.0%}"
