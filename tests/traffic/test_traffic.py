"""The benchmarks replay a recording of the screens' requests, which must stay true."""

import math

import pytest

from benchmarks.traffic import Rates, recorded
from tests.traffic.recorder import record
from tests.web.conftest import visitors

__all__ = ["visitors"]

MOVES = {"assassins": 10, "campaign": 8, "champions": 8, "thebes": 8}
PACED = {"ask preview ..."}
"""Asked of whatever is pointed at when the last answer comes, so their number varies with pace."""


def drifts(known, seen):
    """The kinds of request that are far more or far less common than they were.

    A few moves are compared with a whole game, so a rate counts only by the whole numbers on either
    side of it. One stray request is let pass, since a screen's timers may split or join two.
    """
    found = []
    for kind in sorted({k for rates in (*known.values(), *seen.values()) for k in rates.requests}):
        count = least = most = 0
        for when, rates in seen.items():
            rate = known[when].requests.get(kind, 0) if when in known else 0
            count += round(rates.requests.get(kind, 0) * rates.occasions)
            least += math.floor(rate) * rates.occasions
            most += math.ceil(rate) * rates.occasions
        if kind in PACED and count and most:
            continue
        if not least * 0.75 - 1 <= count <= most * 1.25 + 1:
            found.append(f"{count} of `{kind}`, and not {least} to {most}")
    return found


def test_a_new_a_doubled_and_a_dropped_read_are_drifts():
    known = {"update": Rates(100, {"choices": 1, "ask sight": 1, "status": 0.3})}
    usual = {"update": Rates(10, {"choices": 1.1, "ask sight": 0.9, "status": 0.8})}
    changed = {"update": Rates(10, {"choices": 2, "ask threats": 0.5})}
    assert drifts(known, usual) == []
    assert drifts(known, changed) == [
        "0 of `ask sight`, and not 10 to 10",
        "5 of `ask threats`, and not 0 to 0",
        "20 of `choices`, and not 10 to 10",
    ]


def test_a_paced_read_drifts_by_coming_or_going():
    none, few, many = ({"update": Rates(10, {"ask preview ...": rate})} for rate in (0, 1, 4))
    assert drifts(few, many) == drifts(many, few) == []
    assert drifts(none, few) == ["10 of `ask preview ...`, and not 0 to 0"]
    assert drifts(few, none) == ["0 of `ask preview ...`, and not 10 to 10"]


@pytest.mark.slow
async def test_the_screens_send_what_the_benchmarks_replay(server, visitors):
    found = [
        f"{game}, {screen}: {drift}"
        for game, moves in MOVES.items()
        for screen, seen in (await record(server, visitors, game, moves)).items()
        for drift in drifts(recorded()[game][screen], seen)
    ]
    assert found == [], "If this is meant, record it: python -m tests.traffic"
