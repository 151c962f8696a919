"""The random bot. It plays as `RandomBot` would, without paying for forecasts that it ignores."""

from msgspec.structs import replace

from quietus_core.assassins import model
from quietus_core.assassins.bots.greedy import GreedyBot
from quietus_core.game import Move, Turn


class RandomCommandBot:
    """Chance cannot obey, so a role that has an order is played as `greedy` would play it."""

    def choose(self, turn: Turn) -> Move:
        role = turn.random.choice(turn.roles)
        if turn.orders.get(role, "free") != "free":
            return GreedyBot().choose(replace(turn, roles=(role,)))
        commands = model.commands(model.from_view(turn.view), role)
        return Move(role, turn.random.choice(commands), "Picked at random.")
