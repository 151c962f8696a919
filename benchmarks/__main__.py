"""Runs the servers' benchmarks on loopback. Give them the machine to themselves."""

import argparse
import gc
import os
import platform
import resource

import uvloop

from benchmarks import rivalry, scale
from benchmarks.transcripts import transcript

PARTS = {
    "commands": rivalry.commands,
    "spectators": rivalry.spectators,
    "crowd": scale.crowd,
    "growth": scale.growth,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="repeatable")
    parser.add_argument("--rounds", type=int, default=5, choices=range(1, 21), metavar="1..20")
    asked = parser.parse_args()
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    transcripts = [transcript(f"benchmark {number}") for number in range(25)]
    # A pause of the load would be counted against the server.
    gc.disable()
    for part in asked.only or PARTS:
        uvloop.run(PARTS[part](asked.rounds, transcripts))
        gc.collect()


main()
