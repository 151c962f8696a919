"""Runs the servers' benchmarks on loopback. Give them the machine to themselves."""

import argparse
import gc
import os
import platform
import signal
from time import perf_counter

import uvloop

from benchmarks import rivalry
from benchmarks.crowd import crowd
from benchmarks.growth import growth
from benchmarks.isolation import isolation
from benchmarks.neighbours import INPUTS
from benchmarks.plan import Plan
from benchmarks.traffic import SCREENS
from quietus_server.net.sockets import allow_many_files

PARTS = {
    "commands": rivalry.commands,
    "games": rivalry.games,
    "spectators": rivalry.spectators,
    "crowd": crowd,
    "isolation": isolation,
    "growth": growth,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    flag = parser.add_argument
    flag("--only", choices=PARTS, action="append", help="repeatable")
    flag("--rounds", type=int, choices=range(1, 21), metavar="1..20")
    flag("--screen", dest="screens", choices=SCREENS, action="append", help="else both, by turns")
    flag("--tables", type=int, help="in the crowd")
    flag("--minutes", type=float, help="for which the crowd plays; 10 to look for rare pauses")
    flag("--steps", type=int, help="of the search for the largest crowd; 0 for no search")
    flag("--input", dest="inputs", choices=INPUTS, action="append", help="of isolation; repeatable")
    flag("--scale", type=float, help="shrinks other sizes, for a trial whose figures mean nothing")
    asked = {name: value for name, value in vars(parser.parse_args()).items() if value is not None}
    parts, plan = asked.pop("only", PARTS), Plan(**asked)
    if min(plan.tables, plan.minutes, plan.scale) <= 0 or plan.steps < 0:
        parser.error("--tables, --minutes and --scale must be above 0, and --steps at least 0")
    allow_many_files()
    # So that a run which is stopped takes its servers with it.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    # A pause of the load would be counted against the server.
    gc.disable()
    for part in parts:
        began = perf_counter()
        uvloop.run(PARTS[part](plan))
        print(f"  ({part} took {perf_counter() - began:.0f} s)", flush=True)
        gc.collect()


if __name__ == "__main__":
    main()
