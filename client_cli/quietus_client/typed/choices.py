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
    if forecast := choice.data.get("forecast") if game == "assassins" else None:
        return " ".join([f"{choice.label}.", *(line["text"] for line in forecast)])
    return "; ".join([choice.label, *(_of_a_commander(choice.data) if game == "campaign" else ())])


def _of_a_commander(data: Mapping[str, Any]) -> Iterator[str]:
    if "price" in data:
        yield ", ".join(f"{item['label']} {item['points']:+}" for item in data["items"])
    if "fails_on" in data:
        yield "a Protector may throw it back"
