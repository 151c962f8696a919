"""The bot that picks at random."""

from quietus_core.champions.bots.understood import understood
from quietus_core.game import Move, Turn


class RandomPlayer:
    """Picks among the choices that need no hand."""

    def choose(self, turn: Turn) -> Move:
        role = turn.random.choice(turn.roles)
        choice = turn.random.choice(understood(turn.choices(role)))
        return Move(role, choice.command, "Picked at random.")
