"""The campaign: the Imperium and Chaos fight over a hex map for five turns."""

from quietus_core.campaign.draw import draw_view
from quietus_core.campaign.game import Campaign
from quietus_core.campaign.options import resolve
from quietus_core.campaign.state import State
from quietus_core.campaign.view import board
from quietus_core.game import Game, Refused

__all__ = ["GAME", "check_map"]

GAME: Game[State] = Campaign()


def check_map(data: bytes | str) -> str:
    """A map file drawn as text, or `Refused` with every mistake in it."""
    if not data:
        raise Refused("bad_request", "The map file is empty.")
    return draw_view(board(State.before_the_drop(resolve({"map": data}))))
