"""The Seven Gates: one to four houses rebuild Thebes, and a lone one faces Antigone."""

from quietus_core.game import Game
from quietus_core.thebes.game import Thebes
from quietus_core.thebes.state import State

GAME: Game[State] = Thebes()

__all__ = ["GAME"]
