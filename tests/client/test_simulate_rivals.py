"""`quietus simulate` with several bots at one table."""

import json
from datetime import date

import pytest

from quietus_client.recording import Recording
from quietus_client.simulation import rivals
from quietus_client.simulation.lineup import Lineup
from quietus_client.simulation.playout import Job, Played, play_out
from quietus_client.simulation.statistics import binomial_test, mcnemar, mean_interval
from quietus_core.game import Move
from quietus_core.registry import find_game


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_the_statistics_match_their_textbook_values():
    assert binomial_test(1, 10, 0.5) == pytest.approx(mcnemar(1, 9))
    assert binomial_test(4, 4, 0.25) == pytest.approx(2 / 256)
    assert mean_interval([1, 3]) == pytest.approx((-10.706, 14.706), abs=1e-3)
    assert mean_interval([1, 2, 3, 4, 5, 6]) == pytest.approx((1.537, 5.463), abs=2e-3)


def test_one_seat_against_two_is_held_to_a_third():
    def game(result, *points):
        outcome = {"result": result, "scores": dict(zip("xyz", points, strict=True))}
        bots, sides = {"x": "a", "y": "b", "z": "b"}, {role: [role] for role in "xyz"}
        return Played("", outcome, 1, 0, 0, bots, sides)

    (duel,) = rivals.head_to_head([game("x", 9, 1, 3), game("z", 2, 2, 6), game("draw", 4, 4, 4)])
    assert (duel["bots"], duel["wins"], duel["rate"]) == (["a", "b"], [1, 1], 0.5)
    assert duel["even"] == pytest.approx(1 / 3, abs=1e-6)
    assert duel["score_difference"]["mean"] == pytest.approx(5 / 3, abs=1e-6)


def test_a_team_rotates_as_one():
    game = find_game("campaign")
    roles = game.roles(game.prepare({"players": 1}, date.today()).options)
    lineup = Lineup("a", {"imperium": "b", "imperium-1": "c", "referee": "d"})
    assert lineup.rotated(roles, 1).named == {"chaos": "b", "chaos-1": "c", "referee": "d"}
    assert lineup.rotated(roles, 2) == lineup


def test_bots_take_turns_in_each_seat_and_every_game_has_a_row(quietus, tmp_path):
    flags = "--games 4 --players 2 --bot random --bot p1=reporter --rotate --seed s --jobs 1"
    command = f"simulate --game auction {flags} --rows rows.jsonl --json"
    report, rows = json.loads(quietus(*command.split()).succeeded()), lines(tmp_path / "rows.jsonl")
    assert [row["seed"] for row in rows] == ["s", "s/1", "s/2", "s/3"]
    assert [list(row["bots"].values()) for row in rows] == [
        ["reporter", "random"],
        ["random", "reporter"],
    ] * 2
    winners = [row["bots"][row["outcome"]["result"]] for row in rows]
    (duel,) = report["head_to_head"]
    assert duel["wins"] == [winners.count("reporter"), winners.count("random")]
    assert report["scores"]["p2"]["mean"] == sum(r["outcome"]["scores"]["p2"] for r in rows) / 4


def test_against_compares_rivals_too(quietus, tmp_path):
    command = "simulate --game auction --games 2 --against random --jobs 1 --rows rows.jsonl"
    assert (
        "On the same seeds and as p1, reporter alone won" in quietus(*command.split()).succeeded()
    )
    assert ["against" in row for row in lines(tmp_path / "rows.jsonl")] == [False, True] * 2
    assert "Head to head, reporter won" in quietus(*command.split(), "--rotate").succeeded()


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        ("--players 4", "is for 1 to 3 players"),
        ("--players 1", "It takes two"),
        ("--players 2 --bot p3=random", "'p3'; choose from p1, p2"),
        ("--bot p1=", "needs the name of a bot"),
        ("--bot p1=clever", "no bot called 'clever'"),
        ("--rotate", "needs two bots"),
        ("--rows nowhere/rows.jsonl", "No such file"),
    ],
)
def test_a_wrong_flag_is_named_before_any_game(quietus, flags, why):
    assert why in quietus("simulate", "--game=auction", *flags.split()).failed()


def test_a_bot_is_given_its_events_its_prompt_and_a_way_to_imagine(monkeypatch):
    turns = []

    class Caller:
        def choose(self, turn):
            turns.append(turn)
            return Move(turn.roles[0], "match" if turn.prompts else "call")

    monkeypatch.setitem(find_game("auction").info.bots, "caller", Caller)
    play_out(Job("auction", {}, date.today(), "caller", "seed", players=2))
    told = [(*turn.held, [event["type"] for event in turn.events]) for turn in turns[:4]]
    assert told == [
        ("p1", ["stake"]),
        ("p2", ["stake", "call"]),
        ("p2", ["match"]),
        ("p1", ["call", "match", "call"]),
    ]
    assert [list(turn.prompts) for turn in turns[:2]] == [[], ["p2"]]
    deals = [turns[0].imagine()["stakes"] for _ in range(30)]
    assert [len({deal[role] for deal in deals}) > 1 for role in ("p1", "p2")] == [False, True]


async def test_a_recording_describes_its_table_as_a_server_does(server, tmp_path):
    play_out(Job("auction", {}, date.today(), "random", "seed", tmp_path / "game.jsonl"))
    recording = Recording.read(tmp_path / "game.jsonl")
    ours, real = recording[0].view["table"], (await server.open_table("auction")).view["table"]
    assert ours.keys() == real.keys()
    assert (ours["role_info"], ours["settings"]) == (real["role_info"], real["settings"])
    # Who is asked to match a call is a secret.
    calls = [each for each in recording if any(event["type"] == "call" for event in each.events)]
    assert [call.view["waiting"] for call in calls] == [[]] * 3


async def test_debugging_shows_where_a_bot_went_wrong(launch, monkeypatch):
    monkeypatch.setenv("QUIETUS_DEBUG", "1")
    run = await launch("simulate", "--game=tally", "--games=1", "--bot=faulty")
    assert 'in choose\n    raise RuntimeError("a fault in a bot")' in (await run.finish()).err
