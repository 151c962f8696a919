"""The bots that play the assassins' game."""

from collections.abc import Callable

from quietus_core.assassins.bots.greedy import GreedyBot
from quietus_core.assassins.bots.planner import PlannerBot
from quietus_core.assassins.bots.quick import QuickBot
from quietus_core.assassins.bots.random_command import RandomCommandBot
from quietus_core.game import Bot

BOTS: dict[str, Callable[[], Bot]] = {
    "random": RandomCommandBot,
    "greedy": GreedyBot,
    "quick": QuickBot,
    "planner": PlannerBot,
}
DEFAULT_BOT = "planner"
