"""The bots that play the assassins' game."""

from collections.abc import Callable

from quietus_core.bots import RandomBot
from quietus_core.game import Bot

BOTS: dict[str, Callable[[], Bot]] = {"random": RandomBot}
DEFAULT_BOT = "random"
