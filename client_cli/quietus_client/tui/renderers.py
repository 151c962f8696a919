"""Picks the renderer that draws a game."""

from functools import cache

from quietus_client.failure import Failure
from quietus_client.games.hooks import GameHooks
from quietus_client.games.registry import hooks_for
from quietus_client.tui.list_renderer import ListRenderer
from quietus_client.tui.renderer import Renderer


def renderer_for(game: str) -> tuple[type[Renderer], str]:
    """The game's own, or else the one that suits any game; and why, if its own is broken."""
    return _load(hooks_for(game))


@cache
def _load(hooks: GameHooks) -> tuple[type[Renderer], str]:
    try:
        return hooks.renderer() or ListRenderer, ""
    except Failure as failure:
        return ListRenderer, str(failure)
