"""The campaign: the Imperium and Chaos fight over a hex map for five turns."""

from quietus_core.campaign.game import Campaign
from quietus_core.campaign.state import State
from quietus_core.game import Game

__all__ = ["GAME"]

GAME: Game[State] = Campaign()
