"""Finds a game's part of the client through the `quietus.renderers` entry-point group.

An entry has the game's name, and points at a `Renderer` class, or at a `GameHooks` class that
gives one.
"""

from contextlib import suppress
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import TYPE_CHECKING

from quietus_client.failure import Failure
from quietus_client.games.hooks import GameHooks
from quietus_core.game import View

if TYPE_CHECKING:
    from quietus_client.tui.renderer import Renderer


class _OnlyRenderer(GameHooks):
    """Also for an entry that cannot be loaded, which then stops no client but the UI."""

    def __init__(self, entry: EntryPoint) -> None:
        self._entry = entry

    def renderer(self) -> "type[Renderer]":
        from quietus_client.tui.renderer import Renderer

        whose = f"The renderer of {self._entry.name}, {self._entry.value},"
        try:
            found = self._entry.load()
        except Exception as error:
            raise Failure(f"{whose} cannot be loaded: {error!r}.") from None
        if not (isinstance(found, type) and issubclass(found, Renderer)):
            raise Failure(f"{whose} is not a Renderer class.")
        return found


@cache
def _entries() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="quietus.renderers")}


@cache
def hooks_for(game: str) -> GameHooks:
    if (entry := _entries().get(game)) is None:
        return GameHooks()
    with suppress(Exception):
        if issubclass(found := entry.load(), GameHooks):
            hooks: GameHooks = found()
            return hooks
    return _OnlyRenderer(entry)


def hooks_of(view: View) -> GameHooks:
    return hooks_for(view.get("table", {}).get("game", ""))


def all_hooks() -> list[GameHooks]:
    return [hooks_for(game) for game in sorted(_entries())]
