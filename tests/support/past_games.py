"""Finished games, played through an SDK client."""

import os
import time
from datetime import datetime

from quietus_server.past import review, reviewer


class _InProcess:
    def solve(self, job, seconds):
        return job.solve()

    def stop(self):
        pass

    kill = stop


def shorten_reviews(monkeypatch):
    """A few playouts, in this process: one of the lowest priority starves on a busy machine."""
    monkeypatch.setattr(reviewer, "Worker", _InProcess)
    monkeypatch.setattr(os, "nice", lambda _: 0, raising=False)
    for name, value in {"_FEWEST": 2, "_PLAYOUTS": 2, "_CLOSER_PLAYOUTS": 2}.items():
        monkeypatch.setattr(review, name, value)


def as_stored(view):
    """A private view is worked out afresh, so it has a key that the stored games lacked."""
    if "game" not in view:
        return view
    return view | {"game": {key: it for key, it in view["game"].items() if key != "choice_keys"}}


def fix_the_day(server):
    """The daily challenge is then always the same, and no test runs across midnight."""
    server.clock.wrong = datetime.fromisoformat("2030-01-31T12:00Z").timestamp() - time.time()


async def begin(client, game, options, **fields):
    """The client plays every role at a new table."""
    await client.join(table=(await client.create(game, options, **fields)).table)
    await client.claim(*client.view["table"]["roles"])
    await client.start()


async def finish_tally(client, title=""):
    """One move wins it."""
    await begin(client, "tally", {"goal": 1}, settings={"title": title})
    await client.act("north", "add 1")
    return client.table


async def lose_tutorial(client):
    """A bot would win it from the start, so its review has a turning point."""
    await begin(client, "assassins", {"mission": "tutorial"}, seed="idle")
    await stand_still(client)


async def stand_still(client, rounds=99):
    """The assassins do nothing, until that many rounds have gone by or they have lost."""
    last = client.view["game"]["round"] + rounds
    while "outcome" not in client.view and client.view["game"]["round"] < last:
        await client.act(client.awaited[0], "end")
