"""The Champions: a co-operative card game in which each card's text is its program."""

from quietus_core.champions.game import Champions
from quietus_core.champions.rules.state import State
from quietus_core.game import Game

__all__ = ["GAME"]

GAME: Game[State] = Champions()
