from random import Random

from benchmarks.engine import contenders
from benchmarks.transcripts import transcript


def test_every_contender_plays_whole_games_and_counts_its_commands():
    games = [transcript("one"), transcript("two")]
    counts = {name: run() for name, run in contenders(games, Random(1)).items()}
    assert counts["apply, with events"] == len(games[0].moves)
    assert counts["advance, in place"] == len(games[1].moves)
    assert min(counts.values()) >= 7
