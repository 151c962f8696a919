"""What every game's bots have in common."""

from collections.abc import Iterable
from random import Random

from quietus_core.game import Game, Move, Role, S, Turn


class RandomBot:
    """Plays any game by picking among its choices."""

    def choose(self, turn: Turn) -> Move:
        role = turn.random.choice(turn.roles)
        return Move(role, turn.random.choice(turn.choices(role)).command, "Picked at random.")


def turn_of(game: Game[S], state: S, held: Iterable[Role], random: Random) -> Turn:
    """What a bot that holds these roles is shown."""
    roles = tuple(held)
    return Turn(
        view=game.view(state, frozenset(roles)),
        roles=tuple(role for role in game.waiting(state) if role in roles),
        held=roles,
        choices=lambda role: game.choices(state, role) if role in roles else [],
        random=random,
    )
