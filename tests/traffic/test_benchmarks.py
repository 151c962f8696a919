"""The benchmarks at their smallest, so that they keep working. No figure is judged."""

import re
from datetime import date

import pytest

from benchmarks import crowd, isolation, large_content, transcripts
from benchmarks.figures import percentile
from benchmarks.load import running
from benchmarks.plan import Plan
from benchmarks.quietus import Quietus, screens_of
from benchmarks.traffic import SCREENS, kind_of, recorded, request_of
from quietus_core.registry import find_game


@pytest.fixture(autouse=True)
def private_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(transcripts, "user_cache_path", lambda name: tmp_path / name)


async def test_each_games_recorded_traffic_is_answered_and_a_finished_game_replaced():
    openings = [transcripts.transcript("smoke", game, 6) for game in transcripts.BOTS]
    async with running(Quietus(openings[:1], screens_of("assassins", SCREENS))) as rig:
        for known in openings:
            server = Quietus([known], screens_of(known.game, SCREENS))
            table = await server.open_table(rig.port, 0)
            await rig.play([table], lambda table: table.length)
            assert table.played == 6
            assert table.read
            table.close()

        players = crowd.Crowd(rig)
        await players.resize(2)
        ending = rig.tables[0]
        await rig.play([ending], lambda table: table.length - table.played - 1)
        spell = await players.play(0.05)
        assert len(spell.waits) == 2
        assert ending.played == ending.length
        assert ending not in rig.tables


@pytest.mark.slow
async def test_a_table_is_timed_beside_a_neighbour(capsys):
    await isolation.isolation(Plan(scale=0.1, inputs=["past-positions"]))
    assert re.search(r"Beside past-positions, p99 +[\d.,]+ ms +target 10", capsys.readouterr().out)


def test_every_recorded_kind_of_request_can_be_made_again():
    habits = [each for screens in recorded().values() for each in screens.values()]
    kinds = {kind for each in habits for rates in each.values() for kind in rates.requests}
    assert "choices" in {kind.split()[0] for kind in kinds}
    assert {kind_of(request_of(kind, "a", ("b", "move c4"))) for kind in kinds} == kinds


def test_kept_games_are_played_again_only_if_new_rules_refuse_them(monkeypatch):
    games = transcripts.transcripts("campaign", 2)
    spoilt = games[1]._replace(moves=games[1].moves[1:])
    assert transcripts._renewed("campaign", 1, spoilt) == games[1] != games[0]
    monkeypatch.delattr(transcripts, "transcript")
    assert transcripts.transcripts("campaign", 1) == games[:1]
    monkeypatch.setattr(transcripts, "_rules_digest", lambda: "changed")
    assert transcripts.transcripts("campaign", 2) == games


@pytest.mark.slow
def test_the_large_files_are_legal():
    cards = {f"file{place}": large_content.card_file(place, 0) for place in range(4)}
    assert sum(map(len, cards.values())) > 900_000
    for game, options in [
        ("assassins", {"mission": large_content.mission(0)}),
        ("campaign", {"map": large_content.campaign_map()}),
        ("champions", {"cards": cards}),
    ]:
        assert find_game(game).prepare(options, date.today()).preview


def test_a_percentile_is_one_of_the_values():
    assert [percentile(range(400, 0, -1), percent) for percent in (50, 99, 100)] == [200, 396, 400]
