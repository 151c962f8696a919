"""Finds the stage that draws a game."""

from importlib.metadata import entry_points
from pkgutil import resolve_name

from quietus_client.tui.generic_renderer import GenericStage
from quietus_client.tui.renderer import Stage

_SHIPPED = {
    "assassins": "quietus_client.games.assassins.renderer:AssassinsStage",
    "campaign": "quietus_client.games.campaign.renderer:CampaignStage",
}
"""A game's name, and its stage as `module:Class`."""
_GROUP = "quietus.stages"


def stage_for(game: str) -> type[Stage]:
    """A shipped stage, one that another package registers, or else the one that suits any game."""
    known = {entry.name: entry.value for entry in entry_points(group=_GROUP)} | _SHIPPED
    stage: type[Stage] = resolve_name(known[game]) if game in known else GenericStage
    return stage
