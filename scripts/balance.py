"""Prints the table of win rates in docs/balance.md. `make balance` runs it."""

import json
import subprocess
import sys

from quietus_core.assassins import GAME

SEED = "fresh"
"""Never tune on these seeds."""
GAMES = {"planner": 300, "quick": 100, "greedy": 400, "random": 200}


def simulate(bot: str, difficulty: str) -> tuple[str, float, float]:
    """The table's cell, and the CPU seconds of the slowest game and command."""
    flags = f"--json --bot {bot} --difficulty {difficulty} --seed {SEED} --games {GAMES[bot]}"
    command = [sys.executable, "-m", "quietus_client", "simulate", *flags.split()]
    report = json.loads(subprocess.check_output(command))
    low, high = report["interval"]
    cell = f"{report['win_rate']:.1%} ({100 * low:.1f}–{100 * high:.1f})"
    return cell, report["slowest_game"], report["slowest_command"]


def main() -> None:
    (option,) = (each for each in GAME.info.options if each.name == "difficulty")
    levels = [value for value, _ in option.choices]
    heads = ["Bot", "Games", *(f"`{level}`" for level in levels), "Slowest game", "Slowest command"]
    print("|", " | ".join(heads), "|")
    print("|---" * len(heads) + "|")
    for bot, games in GAMES.items():
        cells, slowest_games, slowest_commands = zip(
            *(simulate(bot, level) for level in levels), strict=True
        )
        times = (f"{max(seconds):.2f} s" for seconds in (slowest_games, slowest_commands))
        print("|", " | ".join([f"`{bot}`", str(games), *cells, *times]), "|", flush=True)


if __name__ == "__main__":
    main()
