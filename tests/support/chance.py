"""Chance that repeats, so that a failure does."""

import os
from functools import cache
from random import Random


def fix_secrets(monkeypatch, name):
    """In this process, ids, codes and seeds follow from the name.

    Each size has a stream of its own, so that the masks of frames do not shift the seeds.
    """
    name += os.environ.get("QUIETUS_TEST_CHANCE", "")
    stream = cache(lambda size: Random(f"{name} {size}"))
    monkeypatch.setattr("random._urandom", lambda size: stream(size).randbytes(size))
