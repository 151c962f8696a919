"""The benchmarks replay a recording of the screens' requests, which must stay true."""

import pytest

from benchmarks.transcripts import BOTS
from tests.traffic import openings
from tests.traffic.recorder import record
from tests.web.conftest import visitors

__all__ = ["visitors"]


@pytest.mark.slow
async def test_the_screens_send_what_the_benchmarks_replay(server, visitors):
    """The players wait for their screens after every gesture, so no count depends on timing."""
    for game in BOTS:
        known = openings.recorded()[game]
        seats = await record(server, visitors, known.script)
        seen = {screen: seat.steps for screen, seat in seats.items()}
        assert seen == known.steps, f"If meant, record it: python -m tests.traffic --game {game}"
