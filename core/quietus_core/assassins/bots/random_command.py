"""The random bot. It plays as `RandomBot` would, without paying for forecasts that it ignores."""

from quietus_core.assassins import model
from quietus_core.game import Move, Turn


class RandomCommandBot:
    def choose(self, turn: Turn) -> Move:
        role = turn.random.choice(turn.roles)
        commands = model.commands(model.from_view(turn.view), role)
        return Move(role, turn.random.choice(commands), "Picked at random.")
