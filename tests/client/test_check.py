"""`quietus check`, and `quietus scenario` for a game other than the default."""

import json

from quietus_core.campaign.config import shipped


def test_a_kind_of_file_finds_its_game(quietus, tmp_path):
    (tmp_path / "map.toml").write_text(shipped("noctis-prime.toml"))
    assert "Noctis Prime" in quietus("check", "map", "map.toml").succeeded()
    wrong = quietus("check", "mission", "map.toml")
    assert wrong.status == 1 and "sanctum: this key is missing." in wrong.out
    assert "did you mean map?" in quietus("check", "maps", "map.toml").failed()
    assert "no files to check" in quietus("check", "map", "map.toml", "--game=tally").failed()


def test_a_scenario_is_played_by_the_game_that_it_names(quietus, tmp_path):
    text = 'game = "tally"\noptions.goal = 2\ncommands = ["north add 2"]\nexpect.outcome = "won"'
    (tmp_path / "case.toml").write_text(text)
    assert "The game is won." in quietus("scenario", "case.toml").succeeded()
    assert json.loads(quietus("scenario", "case.toml", "--json").succeeded())["game"]["total"] == 2
