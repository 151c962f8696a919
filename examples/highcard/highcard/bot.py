"""A bot that looks ahead without seeing anyone's hand."""

from typing import Any

from quietus_core.dice import RandomDice
from quietus_core.game import Game, Move, Turn

DEALS = 20


class LookAhead:
    def __init__(self, game: Game[Any]) -> None:
        self._game = game

    def choose(self, turn: Turn) -> Move:
        assert turn.imagine
        role, deals = turn.roles[0], [turn.imagine() for _ in range(DEALS)]
        moves = [Move(role, choice.command) for choice in turn.choices(role)]
        best = max(moves, key=lambda move: sum(self._score(deal, move, turn) for deal in deals))
        return Move(role, best.command, "It took the most tricks in the deals that I tried.")

    def _score(self, state: Any, move: Move, turn: Turn) -> float:
        """The mover's score after this move and then random play."""
        game, dice = self._game, RandomDice(turn.random)
        state, _ = game.apply(state, move.role, move.command, dice)
        while not (outcome := game.outcome(state)):
            role = turn.random.choice(game.waiting(state))
            choice = turn.random.choice(game.choices(state, role))
            state, _ = game.apply(state, role, choice.command, dice)
        return outcome.scores[move.role]
