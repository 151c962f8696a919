"""`quietus export`, `replay` and `verify`."""

import json
from datetime import date

import pytest

from quietus_client.recording import Recording
from quietus_client.simulation.playout import Job, play_out
from quietus_core.dice import draw


@pytest.fixture
def saved(tmp_path):
    """A finished game of nothing but rolls, one in each update from the third on."""
    play_out(Job("tally", {}, date.today(), "adder", "seed", tmp_path / "game.jsonl"))
    return tmp_path / "game.jsonl"


def lines_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


async def test_an_export_is_verified_only_once_the_game_is_over(server, beside, tmp_path):
    host, guest = await server.running_table({"goal": 8})
    await host.act("north", "note swordfish")
    await host.act("north", "roll")
    link = f"{server.url}#{host.invite}"

    early = (await beside("export", link)).succeeded()
    (tmp_path / "early.jsonl").write_text(early)
    assert "cannot prove that any roll was fair" in (await beside("verify", "early.jsonl")).failed()

    rolls = 1
    while "outcome" not in (view := await host.reach(guest.seq)):
        role = view["waiting"][0]
        await {"north": host, "east": guest}[role].act(role, "roll")
        rolls += 1
    assert len(view["table"]["players"]) == 2
    for secret in ("swordfish", host.invite, host.token, view["table"]["seed"]):
        assert secret not in early
    assert "Saved" in (await beside("export", link, "-o", "game.jsonl")).succeeded()
    await server.stop()
    verdict = (await beside("verify", "game.jsonl")).succeeded()
    assert f"all {rolls} draws of " in verdict
    assert view["table"]["commitment"] in verdict and "host chose" not in verdict
    assert Recording.read(tmp_path / "game.jsonl")[-1].view["outcome"] == view["outcome"]


def another_face(lines):
    lines[4]["draws"][0][1] = lines[4]["draws"][0][1] % 6 + 1


def another_face_shown(lines):
    lines[4]["events"][0]["dice"][0] = lines[4]["draws"][0][1] % 6 + 1


def a_draw_left_out(lines):
    del lines[3]["draws"], lines[3]["events"][0]["dice"]


def an_update_left_out(lines):
    del lines[4]


def two_updates_swapped(lines):
    lines[4:6] = lines[5], lines[4]


def another_seed(lines):
    lines[-1]["patch"]["table"]["seed"] = "lucky"


def a_later_commitment(lines):
    lines[3]["patch"]["table"] = {"commitment": "0" * 64}


def the_end_cut_off(lines):
    del lines[-1]


@pytest.mark.parametrize(
    ("tamper", "cause"),
    [
        (another_face, "update 4 drew"),
        (another_face_shown, "update 4 shows the dice"),
        (a_draw_left_out, "where the seed gives"),
        (an_update_left_out, "update 5 stands where update 4 should"),
        (two_updates_swapped, "update 5 stands where update 4 should"),
        (another_seed, "not the one to which the table committed"),
        (a_later_commitment, "changes at update 3"),
        (the_end_cut_off, "cut short"),
    ],
)
def test_tampering_is_caught(quietus, saved, tamper, cause):
    assert "host chose this seed" in quietus("verify", saved).succeeded()
    tamper(lines := lines_of(saved))
    saved.write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    assert cause in quietus("verify", saved).failed()


@pytest.mark.parametrize(("game", "bot"), [("assassins", "greedy"), ("campaign", "commander")])
def test_a_die_cannot_be_given_the_sides_that_suit_a_forger(quietus, tmp_path, game, bot):
    options = {"battles": "rolled"} if game == "campaign" else {}
    play_out(Job(game, options, date.today(), bot, "seed", saved := tmp_path / "game.jsonl"))
    assert "Verified" in quietus("verify", saved).succeeded()
    lines = lines_of(saved)
    first = next(line for line in lines if "draws" in line)
    first["draws"][0] = [1000, face := draw("seed", 0, 1000)]
    first["events"] = [{"type": "roll", "text": "A lucky roll.", "dice": [face]}]
    saved.write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    assert "which it did not roll" in quietus("verify", saved).failed()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_an_export_that_a_windows_shell_redirected_reads_the_same(quietus, saved, encoding):
    story = quietus("replay", saved).succeeded()
    saved.write_bytes((saved.read_text() + "\n").replace("\n", "\r\n").encode(encoding))
    assert quietus("replay", saved).succeeded() == story


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: "", "is empty"),
        (lambda text: text.replace('"version":1', '"version":"1"'), "header on the first line"),
        (lambda text: "[" * 100_000, "not a game"),
        (lambda text: text[:-20], "cut short"),
        (lambda text: text.replace('"version":1', '"version":2'), "newer Quietus"),
        (lambda text: text.replace('"seq":3', '"seq":"three"'), "Line 4 is not an update"),
        (lambda text: text.replace('"commitment"', '"c"'), "Line 2 does not describe a table"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(quietus, saved, damage, cause):
    saved.write_text(damage(saved.read_text()))
    assert cause in quietus("replay", saved).failed()


def test_a_replay_tells_the_story_and_holds_no_escape(quietus, saved):
    saved.write_text(saved.read_text().replace("The total is 0.", "\\u001b[2J[b]Zero"))
    story = quietus("replay", saved).succeeded()
    assert "\ufffd[2J[b]Zero\n> North: roll - A die is worth more than 1.\nNorth adds " in story
    assert story.endswith("The game is over (won). The goal is reached.\n")
    first_roll = lines_of(saved)[3]["draws"][0][1]
    assert f"total: {first_roll}\n" in quietus("replay", saved, "--at", 3).succeeded()
    assert "updates 1 to" in quietus("replay", saved, "--at", 0).failed()


async def test_on_a_terminal_a_replay_steps_both_ways(launch, saved):
    last = lines_of(saved)[0]["updates"]
    replay = await launch("replay", saved, "--plain", terminal=True)
    for line, number in (("", 2), ("last", last), ("b", last - 1), ("3", 3)):
        await replay.expect("> ")
        replay.type(line)
        await replay.expect(f"Update {number} of {last}")
    (await replay.finish("quit")).succeeded()
