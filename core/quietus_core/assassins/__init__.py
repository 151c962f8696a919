"""The assassins' game: four assassins, sixteen rounds, and a sorcerer behind a teleporter."""

from quietus_core.assassins.game import Assassins
from quietus_core.assassins.state import State
from quietus_core.game import Game

__all__ = ["GAME"]

GAME: Game[State] = Assassins()
