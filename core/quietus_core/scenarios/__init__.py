"""Scenarios: a position, some commands, and what is expected of them.

A game with a format of its own sets `GameInfo.scenario`, and builds it from `play_commands` and
`result_of`. Any other game's scenario is played from the start of the game.
"""

from quietus_core.scenarios.playing import Commands, play_commands, run_scenario, split_game
from quietus_core.scenarios.results import ABSENT, Result, Step, result_of

__all__ = [
    "ABSENT",
    "Commands",
    "Result",
    "Step",
    "play_commands",
    "result_of",
    "run_scenario",
    "split_game",
]
