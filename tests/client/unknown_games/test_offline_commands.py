"""`simulate` and `scenario`, for a third party's game."""

import json

from quietus_client.commands import simulate
from quietus_client.simulation.playout import play_out


def test_simulate_reads_several_values_as_play_does(shop, quietus, tmp_path, monkeypatch):
    # A worker process would not find a game that is registered in this one alone.
    monkeypatch.setattr(simulate, "play_all", lambda jobs, *_: (play_out(job) for job in jobs))
    flags = "--game shop --games 1 --option wares=salt,tea --replays saved"
    quietus("simulate", *flags.split()).succeeded()
    (saved,) = (tmp_path / "saved").iterdir()
    first = json.loads(saved.read_text().splitlines()[1])
    assert first["patch"]["table"]["options"]["wares"] == ["salt", "tea"]


def test_a_report_says_when_its_bots_changed_seats(quietus):
    command = ["simulate", "--game=auction", "--games=2", "--jobs=1", "--bot=p1=reporter"]
    assert "then rotate" in quietus(*command, "--rotate").succeeded()
    assert "then rotate" not in quietus(*command).succeeded()


def test_a_scenario_tells_of_the_deal_and_who_hears_it(quietus, tmp_path):
    (tmp_path / "deal.toml").write_text('game = "auction"\nseed = "s"')
    assert "(to p2) " in quietus("scenario", "deal.toml").succeeded()


def test_a_scenario_ends_with_the_scores(shop, quietus, tmp_path):
    (tmp_path / "paid.toml").write_text(
        'game = "shop"\ncommands = ["buyer give gold", "buyer give gold"]'
    )
    assert "All is paid.\nScores: buyer 2.5." in quietus("scenario", "paid.toml").succeeded()
