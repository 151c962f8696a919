import hashlib
from collections import Counter

import pytest
from msgspec.structs import replace

from quietus_core.assassins.board.parsing import parse_board
from quietus_core.assassins.board.schema import Temple
from quietus_core.assassins.missions.catalogue import generated, read_file
from quietus_core.assassins.missions.generator.chance import Chance
from quietus_core.assassins.missions.generator.temple import build_temple
from quietus_core.assassins.missions.playability import judge, patrol_poses
from quietus_core.assassins.missions.writing import boards_as_toml

SEEDS = [str(number) for number in range(12)]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_fortress_is_as_large_and_as_guarded_as_the_standard_one(seed):
    mission = generated(seed)
    sanctum = parse_board(mission.sanctum)
    assert (sanctum.width, sanctum.height) == (33, 20)
    assert Counter(site.numeral for site in sanctum.sites) == {1: 4, 2: 4, 3: 4}
    assert len(sanctum.entries) == len(mission.temple.entries) == 6
    assert sum(len(set(ways)) > 1 for ways in sanctum.arrows.values()) >= 3
    walked = {cell for cell, _ in patrol_poses(sanctum)}
    assert 0.3 < len(walked) / len(sanctum.floor) < 0.7
    assert walked.isdisjoint(cell for cell, _ in sanctum.infiltration)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_printed_file_is_the_same_mission(seed):
    mission = generated(seed)
    assert read_file(boards_as_toml(mission)).finished() == replace(mission, name="custom")


def test_every_plan_of_the_temple_is_sound_however_it_is_fitted():
    for seed in range(150):
        assert judge(Temple(**build_temple(Chance(str(seed)))))[1] == []


def test_seeds_give_different_maps_and_capitals_change_nothing():
    assert len({generated(seed).sanctum.map for seed in SEEDS}) == len(SEEDS)
    assert generated(" Friday ") == generated("friday")


def test_a_seed_keeps_its_map():
    """The day's map is the same everywhere only while this holds on every machine and Python."""
    digest = hashlib.sha256(boards_as_toml(generated("7")).encode()).hexdigest()
    assert digest[:16] == "5c8e6bbfc871ec9a"
