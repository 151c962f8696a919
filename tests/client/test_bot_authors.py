"""What `simulate` does for a bot's author: parameters, faults, breakpoints and saved games."""

import asyncio
import json
import re
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest

from quietus_client import Client, play_bot
from quietus_client.bots.loading import load_bot
from quietus_client.failure import Failure
from quietus_client.recording import Recording
from quietus_client.simulation.playout import Job, play_out
from tests.support.servers import QUIETUS

BOTS = """
from pathlib import Path
from quietus_client import Move

class Adder:
    def __init__(self, step: int = 1, why="", fail_at=99, stop=False, pace=1, book: Path = None):
        self.given = step, why, fail_at, stop, pace, book
        self.moves = 0

    def choose(self, turn):
        step, why, fail_at, stop, *_ = self.given
        self.moves += 1
        if self.moves == fail_at:
            return {}["missing"]
        if stop and self.moves == 2:
            breakpoint()
        return Move(turn.roles[0], f"add {step}", why)

class Needy(Adder):
    def __init__(self, depth): ...
"""


@pytest.fixture
def bots(tmp_path, monkeypatch):
    (tmp_path / "authored.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)


def test_parameters_take_the_types_that_the_constructor_shows(bots):
    text = "authored:Adder,step=2, why=12,fail-at=3,stop=True,pace=.5,book=a:b,c.txt"
    *plain, book = load_bot(text, "tally")().given
    assert (plain, book.name) == ([2, "12", 3, True, 0.5], "a:b,c.txt")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("authored:Adder,steps=1", "no parameter 'steps'; did you mean step"),
        ("authored:Adder,step=many", "step must be a whole number, not 'many'"),
        ("authored:Adder,stop=perhaps", "stop must be true or false"),
        ("authored:Adder,pace=", "pace must be a number"),
        ("authored:Adder,step=1,step=2", "given step twice"),
        ("authored:Needy", "write authored:Needy,depth=VALUE"),
        ("greedy,style=quiet", "takes no parameters"),
        ("planner,quiet", "NAME,KEY=VALUE"),
        ("planner,style=shy", "style is one of loud, balanced, quiet"),
        ("planner,positions=0", "positions is 1 or more"),
    ],
)
def test_a_wrong_parameter_is_named(bots, text, why):
    with pytest.raises(Failure, match=why):
        load_bot(text, "assassins")


def test_a_fault_shows_its_traceback_and_saves_the_game_with_its_reasons(bots, quietus, tmp_path):
    (tmp_path / "fault-1.jsonl").write_text("an earlier one")
    bot = "authored:Adder,fail_at=3,why=One at a time."
    result = quietus("simulate", "--game=tally", "--games=1", "--seed=s", "--bot", bot)
    *trace, last = result.err.splitlines()
    assert result.status == 1 and trace[0].startswith("Traceback")
    assert 'authored.py", line' in trace[1] and trace[-1] == "KeyError: 'missing'"
    assert f"--bot '{bot}' --seed s" in last and last.endswith("quietus replay fault-2.jsonl")
    assert (tmp_path / "fault-1.jsonl").read_text() == "an earlier one"
    entries = Recording.read(tmp_path / "fault-2.jsonl").entries
    assert {(e.command, e.reason) for e in entries[2:-1]} == {("add 1", "One at a time.")}
    assert "KeyError" in quietus("replay", "fault-2.jsonl").succeeded()


def test_a_simulations_replay_names_the_renegade_in_a_command(quietus, tmp_path):
    flags = ("--mission=tutorial", "--games=1", "--jobs=1", "--seed=s", "--bot=greedy")
    report = quietus("simulate", *flags, "--replays", str(tmp_path)).succeeded()
    assert report.startswith("1 game of assassins")
    [saved] = tmp_path.glob("*.jsonl")
    commands = re.findall(r"(?m)^> \w+: (?:fight|shoot) (\w+)", quietus("replay", str(saved)).out)
    assert "Arrek" in commands and not any(re.fullmatch(r"r\d+", each) for each in commands)


def test_a_refused_command_is_the_last_line_of_the_saved_game():
    with pytest.raises(Failure) as raised:
        play_out(Job("tally", {}, date(2030, 1, 1), "cheat", "s"))
    last = Recording.decode(raised.value.game).entries[-1]
    assert (last.command, last.events[0]["type"]) == ("add 100", "fault")


@pytest.mark.slow
def test_a_breakpoint_has_the_keyboard_when_one_process_plays(bots):
    def run(jobs):
        flags = f"--game tally --games 2 --jobs {jobs} --json --bot authored:Adder,stop=true"
        typed = "p 1000 + self.moves\ncontinue\n" * 9
        command = [*QUIETUS, "simulate", *flags.split()]
        return subprocess.run(command, input=typed, capture_output=True, text=True, check=False)

    alone = run(1)
    assert "1002" in alone.stderr and json.loads(alone.stdout)["won"] == 2
    assert "a breakpoint needs --jobs 1" in run(2).stderr


@pytest.mark.slow
def test_only_the_losses_are_kept_and_the_mean_score_is_told(quietus, tmp_path):
    flags = "--games 4 --seed 1 --jobs 1 --bot greedy --replays lost --losses-only --rows rows"
    report = json.loads(quietus("simulate", "--json", *flags.split()).succeeded())
    rows = [json.loads(line)["outcome"] for line in (tmp_path / "rows").read_text().splitlines()]
    lost = [f"greedy-{n}.jsonl" for n, each in enumerate(rows) if each["result"] == "lost"]
    assert 0 < len(lost) < 4
    assert sorted(path.name for path in (tmp_path / "lost").iterdir()) == lost
    assert report["score"]["mean"] == sum(each["score"] for each in rows) / 4
    assert "--replays DIR" in quietus("simulate", "--losses-only").failed()


async def test_a_headless_bot_is_shown_its_order_and_obeys(server):
    host = await server.open_table("assassins", {"difficulty": "easy"}, seed="orders")
    await host.ok("claim", roles=["vindicare", "callidus", "culexus"])
    shown, greedy = [], load_bot("greedy", "assassins")()

    class Listener:
        def choose(self, turn):
            shown.append(dict(turn.orders))
            return greedy.choose(turn)

    async with Client(server.url, "Bot", bot=True) as client:
        await client.join(f"{server.url}#{host.invite}")
        await client.claim("eversor")
        await host.ok("start")
        await host.ok("instruct", role="eversor", order="hold")
        view = await client.until(lambda view: "orders" in view["table"])
        playing = asyncio.create_task(play_bot(client, Listener(), patient=False))
        later = await client.until(
            lambda view: view["waiting"] and "eversor" not in view["waiting"]
        )
        playing.cancel()
    assert shown[0] == {"eversor": "hold"}
    assert later["game"]["figures"]["eversor"]["at"] == view["game"]["figures"]["eversor"]["at"]


@pytest.mark.slow
def test_the_example_learns_and_then_plays_as_a_bot(quietus, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    script = Path(__file__).parents[2] / "examples" / "imitate.py"
    flags = ["--batches=2", "--games=2", "--tests=1", "--weights=net.npz"]
    told = subprocess.check_output([sys.executable, script, *flags], text=True)
    assert "positions learnt" in told and "Trained, it won" in told
    bot = f"{script}:Imitator,weights=net.npz"
    quietus("simulate", "--mission=tutorial", "--games=1", "--seed=1", "--bot", bot).succeeded()
