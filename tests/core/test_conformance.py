"""What every registered game must do, shown over seeded random play. See `conformance/`."""

from functools import lru_cache

import pytest

from quietus_core.registry import find_game, game_names
from tests.core.conformance import CHECKS
from tests.core.conformance.records import play


def tables():
    for name in game_names():
        yield pytest.param((name, 1), id=name)
        yield pytest.param((name, 2), id=f"{name}, other options")
        for seed in range(3, 13):
            yield pytest.param((name, seed), id=f"{name}, {seed}", marks=pytest.mark.slow)


@lru_cache(maxsize=2)
def record_of(name, seed):
    return play(find_game(name), seed)


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize("table", list(tables()))
def test_the_game_conforms(table, check):
    CHECKS[check](record_of(*table))


@pytest.mark.parametrize("name", game_names())
def test_the_game_has_a_rulebook_and_its_registered_name(name):
    info = find_game(name).info
    assert (info.name, info.rules().startswith("# ")) == (name, True)
