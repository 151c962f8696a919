"""Finds games through the `quietus.games` entry-point group."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from quietus_core.game import Game, Refused


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="quietus.games")}


def game_names() -> list[str]:
    return sorted(_entry_points())


@cache
def find_game(name: str) -> Game[Any]:
    """The installed game of that name, or `Refused`."""
    if name not in _entry_points():
        known = ", ".join(game_names())
        raise Refused(
            "bad_request", f"There is no game called {name[:40]!r}. Choose from: {known}."
        )
    game: Game[Any] = _entry_points()[name].load()
    return game
