"""The first moves of each recorded game, with exactly what each screen asked about them."""

from pathlib import Path

import msgspec

from benchmarks.transcripts import Transcript

FILE = Path(__file__).with_suffix(".json")
_MOVES = {"assassins": 10, "campaign": 8, "champions": 8, "thebes": 8}


class Opening(msgspec.Struct):
    """It has its moves, so that a change to a bot leaves it true."""

    script: Transcript
    steps: dict[str, list[str]]


def recorded():
    return msgspec.json.decode(FILE.read_bytes(), type=dict[str, Opening]) if FILE.exists() else {}


def opening_of(script, seats):
    most = _MOVES[script.game]
    script = script._replace(moves=script.moves[:most], standings=script.standings[:most])
    steps = {}
    for screen, seat in seats.items():
        own = sum(role == seat.role for role, _ in script.moves)
        steps[screen] = seat.steps[: 1 + most + own]
    return Opening(script, steps)
