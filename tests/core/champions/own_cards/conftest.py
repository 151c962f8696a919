import pytest

from quietus_core.champions import GAME
from tests.core.champions.own_cards import packs


@pytest.fixture(scope="session")
def clone(tmp_path_factory):
    return packs.clone(tmp_path_factory.mktemp("clone"))


@pytest.fixture(scope="session")
def game(clone):
    return GAME.info.collect([clone])
