import json
from datetime import date
from xml.etree import ElementTree

import pytest

from quietus_client.failure import Failure
from quietus_client.simulation import report
from quietus_client.simulation.playout import Job, Played, play_out
from quietus_client.simulation.statistics import mcnemar, paired_difference, wilson
from tests.support.servers import QUIETUS

OWN_BOT = """
from quietus_client import Move

class Ones:
    def choose(self, turn):
        print("thinking")
        return Move(turn.roles[0], "add 1")
"""


def played(*endings):
    outcomes = (
        {"result": "won"} if how == "won" else {"result": "lost", "reason": "", "ending": how}
        for how in endings
    )
    return [Played("seed", outcome, 10, 0.1, 0.01) for outcome in outcomes]


def test_the_statistics_match_their_textbook_values():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert mcnemar(1, 9) == 22 / 1024
    assert mcnemar(0, 0) == 1
    assert paired_difference(150, 86, 1600) == pytest.approx((0.0212, 0.0587), abs=1e-4)


def test_a_report_says_how_games_were_lost_and_pairs_them_by_seed():
    first = played("won", "won", "ritual", "ritual", "wiped_out")
    second = played("won", "ritual", "ritual", "ritual", "ritual")
    summary, paired = report.summarise("a", first), report.compare(first, second)
    assert (summary["games"], summary["won"], summary["commands"]) == (5, 2, 50)
    assert {how: n["games"] for how, n in summary["losses"].items()} == {
        "ritual": 2,
        "wiped_out": 1,
    }
    assert (paired["only_bot"], paired["only_against"], paired["difference"]) == (1, 0, 0.2)


def test_a_seed_gives_the_same_games_on_any_number_of_cores(quietus):
    command = "simulate --game campaign --games 4 --seed 7 --json --jobs"
    one, two = (json.loads(quietus(*command.split(), jobs).succeeded()) for jobs in (1, 2))
    assert (one["commands"], one["results"]) == (two["commands"], two["results"])
    assert one["results"].keys() <= {"imperium", "chaos", "draw"}
    assert sum(side["games"] for side in one["results"].values()) == one["games"] == 4
    assert one["seconds"] > 0


async def test_an_own_bot_is_compared_and_its_games_are_saved(launch, quietus, tmp_path):
    (tmp_path / "mine.py").write_text(OWN_BOT)
    flags = "--bot mine:Ones --against adder --replays games --plot rates.svg --json"
    result = await (await launch(*f"simulate --game tally --games 3 {flags}".split())).finish()
    assert result.status == 0 and "thinking" in result.err
    found = json.loads(result.out)
    assert (found["won"], found["commands"], found["comparison"]["p_value"]) == (3, 90, 1)
    assert found["against"]["commands"] < 90
    assert "mine:Ones" in "".join(ElementTree.parse(tmp_path / "rates.svg").getroot().itertext())
    games = list((tmp_path / "games").iterdir())
    assert len(games) == 6
    assert all("Verified" in quietus("verify", game).succeeded() for game in games)


async def test_a_terminal_gets_a_progress_bar_and_a_table(launch):
    command = ["sh", "-c", 'exec "$@" 2>&1', "sh", *QUIETUS]
    run = await launch("simulate", "--game=tally", "--games=5", terminal=True, program=command)
    shown = (await run.finish()).succeeded()
    assert "5/5" in shown and "100.0%  56.6% to 100.0%" in shown


@pytest.mark.parametrize(
    ("bot", "cause"),
    [("faulty", r"RuntimeError: a fault in a bot \(tally.py, line"), ("cheat", "was refused")],
)
def test_a_bots_mistake_is_told_with_the_way_to_repeat_it(bot, cause):
    with pytest.raises(Failure, match=f"With --bot {bot} --seed s/2 --games 1, .*{cause}"):
        play_out(Job("tally", {}, date.today(), bot, "s/2"))


@pytest.mark.parametrize(
    ("flags", "cause"),
    [("--bot dying", "process died"), ("--bot stuck --timeout 0.1", "longer than --timeout")],
)
def test_a_bot_that_dies_or_hangs_ends_the_run(quietus, flags, cause):
    assert cause in quietus("simulate", "--game=tally", "--games=1", *flags.split()).failed()
