"""Picks the renderer that draws a game."""

from quietus_client.failure import Failure
from quietus_client.games.registry import hooks_for
from quietus_client.tui.list_renderer import ListRenderer
from quietus_client.tui.renderer import Renderer


def renderer_for(game: str) -> tuple[type[Renderer], str]:
    """The game's own, or else the one that suits any game; and why, if its own is broken."""
    try:
        return hooks_for(game).renderer() or ListRenderer, ""
    except Failure as failure:
        return ListRenderer, str(failure)
