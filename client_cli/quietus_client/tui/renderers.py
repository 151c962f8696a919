"""Finds the renderer that draws a game."""

from importlib.metadata import entry_points
from pkgutil import resolve_name

from quietus_client.tui.generic_renderer import GenericRenderer
from quietus_client.tui.renderer import Renderer

_SHIPPED = {
    "assassins": "quietus_client.games.assassins.renderer:AssassinsRenderer",
    "campaign": "quietus_client.games.campaign.renderer:CampaignRenderer",
}
"""A game's name, and its renderer as `module:Class`."""
_GROUP = "quietus.renderers"


def renderer_for(game: str) -> type[Renderer]:
    """A shipped renderer, one that another package registers, or else the one that suits any game."""
    known = {entry.name: entry.value for entry in entry_points(group=_GROUP)} | _SHIPPED
    renderer: type[Renderer] = resolve_name(known[game]) if game in known else GenericRenderer
    return renderer
