"""Finds games through the `quietus.games` entry-point group."""

from collections.abc import Iterable
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

from quietus_core.game import Game, Refused

_collection: list[Path] = []
_with_collection: dict[str, Game[Any]] = {}


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="quietus.games")}


def game_names() -> list[str]:
    return sorted(_entry_points())


def find_game(name: str) -> Game[Any]:
    """The installed game of that name, with any collection that is in use; or `Refused`."""
    return _with_collection.get(name) or _installed(name)


def collecting_games() -> list[str]:
    """The games to which an owner can add files."""
    return [name for name in game_names() if _can_collect(name)]


def use_collection(paths: Iterable[Path]) -> None:
    """Add these files and folders, and no others, to the games of this process; or `Refused`."""
    if (paths := list(paths)) == _collection:
        return
    games = {
        name: collect(paths)
        for name in (collecting_games() if paths else ())
        if (collect := _installed(name).info.collect)
    }
    _collection[:] = paths
    _with_collection.clear()
    _with_collection.update(games)


def _can_collect(name: str) -> bool:
    # A game that cannot be loaded is reported where it is asked for, and must not stop the others.
    try:
        return _installed(name).info.collect is not None
    except Exception:
        return False


@cache
def _installed(name: str) -> Game[Any]:
    if name not in _entry_points():
        known = ", ".join(game_names())
        raise Refused(
            "bad_request", f"There is no game called {name[:40]!r}. Choose from: {known}."
        )
    game: Game[Any] = _entry_points()[name].load()
    return game
