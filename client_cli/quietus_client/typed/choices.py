"""Choices in words, with what the server says of each: who would notice, the odds, the price."""

from collections.abc import Iterable
from itertools import groupby

from quietus_client.games.registry import hooks_for
from quietus_client.table.option_text import how_many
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
            arguments = hooks_for(game).abridge(run)
            lines.append(f"  {verb}: {arguments} (`choices {verb}` explains each)")
    return lines


def _describe(game: str, choice: Choice) -> str:
    text = hooks_for(game).describe(choice)
    if not (vary := choice.vary):
        return text
    words = (word if word == label else f"{word} ({label})" for word, label in vary.among)
    how = f"or type `{vary.stem}` and {how_many(vary.least, vary.most)} of: {', '.join(words)}"
    return f"{text.rstrip('.')}; {how}"
