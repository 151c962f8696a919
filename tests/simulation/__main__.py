"""Runs many seeds of the simulation: `python -m tests.simulation --seeds 10000`."""

import argparse
import sys
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat

import tests.conftest  # noqa: F401 (installs the tally game)
from tests.simulation.casts import GAMES
from tests.simulation.evening import Evening
from tests.simulation.world import World


def run(seed, game):
    try:
        world = (Evening(seed) if seed % 2 and not game else World(seed, game)).run()
    except Exception:
        return Counter(), f"Seed {seed} failed:\n{traceback.format_exc(-3)}"
    return world.faults + world.played + Counter(records=len(world.ledger.records)), None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--seeds", type=int, default=10_000, help="how many seeds")
    parser.add_argument("--game", choices=GAMES, help="only the busy story, with this game")
    parser.add_argument("--jobs", type=int, help="processes; by default one for each core")
    asked = parser.parse_args()
    totals, failed = Counter(), 0
    with ProcessPoolExecutor(asked.jobs) as pool:
        seeds = range(asked.first, asked.first + asked.seeds)
        for counts, failure in pool.map(run, seeds, repeat(asked.game), chunksize=10):
            totals += counts
            if failure:
                failed += 1
                print(failure, flush=True)
    for what, count in sorted(totals.items()):
        print(f"{count:10,} {what}")
    print(f"{asked.seeds - failed} passed, {failed} failed")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
