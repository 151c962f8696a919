"""`quietus verify` against a forger who knows the seed, the recipe and the format."""

import gzip
import json
from datetime import date
from itertools import count
from pathlib import Path

import pytest

from quietus_client.failure import Failure
from quietus_client.recording import Recording
from quietus_client.recording.dice import check_dice
from quietus_client.simulation.playout import Job, play_out
from quietus_core import ledger
from quietus_core.dice import draw

RELEASE_1 = Path(__file__).parents[1] / "server" / "stored" / "format-1.jsonl.gz"


def lines_of(data):
    return [json.loads(line) for line in data.splitlines()]


def verdict(lines):
    try:
        return check_dice(Recording.decode("\n".join(map(json.dumps, lines)).encode()))
    except Failure as failure:
        return str(failure)


async def exported(server, beside, **fields):
    host = await server.open_table(options={"goal": 40, "players": 1}, **fields)
    await host.ok("claim", roles=["north"])
    await host.ok("start")
    while "outcome" not in host.view:
        await host.act("north", "roll")
    return lines_of((await beside("export", f"{server.url}#{host.watch}")).succeeded())


def ending(lines):
    return next(line["patch"] for line in lines[1:] if "outcome" in line["patch"])


def rolling(lines):
    return [line for line in lines if "draws" in line]


def every_die_a_six(lines):
    """Pads each update with the seed's next draws until enough sixes have come up."""
    seed, numbers = ending(lines)["table"]["seed"], count()
    for line in rolling(lines):
        line["draws"] = []
        for event in line["events"]:
            for index in range(len(event.get("dice", []))):
                event["dice"][index] = 6
                while line["draws"].append([6, face := draw(seed, next(numbers), 6)]) or face < 6:
                    pass


def a_draw_added(lines):
    seed, drawn = ending(lines)["table"]["seed"], sum(len(each["draws"]) for each in rolling(lines))
    rolling(lines)[-1]["draws"].append([6, draw(seed, drawn, 6)])


def the_last_draw_dropped(lines):
    last = rolling(lines)[-1]
    del last["draws"], last["events"][0]["dice"]


def a_draw_given_to_the_update_before(lines):
    first, second, *_ = rolling(lines)
    first["draws"] += second.pop("draws")
    first["events"][0]["dice"] += second["events"][0].pop("dice")


def a_roll_told_as_another(lines):
    rolling(lines)[0]["events"][0]["text"] = "East adds 60."


def who_chose_flipped(lines):
    table = lines[1]["patch"]["table"]
    table["chosen_seed"] = not table["chosen_seed"]


def sum_again(lines):
    table, summed = lines[1]["patch"]["table"], b""
    for line in rolling(lines):
        summed = ledger.entered(summed, line["seq"], line["draws"], line["events"])
    end = ending(lines)
    total = ledger.total(summed, table["id"], end["table"]["seed"], table["chosen_seed"])
    end["proof"]["ledger"] = total


def sign_again(lines):
    sum_again(lines)
    proof = ending(lines)["proof"]
    proof["signature"] = ledger._private_key("mine").sign(proof["ledger"].encode()).hex()


def dress_as_old(lines):
    del ending(lines)["proof"]


def leave_the_proof(lines):
    pass


FORGERIES = [
    every_die_a_six,
    a_draw_added,
    the_last_draw_dropped,
    a_draw_given_to_the_update_before,
    a_roll_told_as_another,
    who_chose_flipped,
]


def forged(honest, *steps):
    lines = json.loads(json.dumps(honest))
    for step in steps:
        step(lines)
    return verdict(lines)


async def test_no_forgery_of_a_game_whose_seed_the_server_picked_passes(server, beside):
    honest = await exported(server, beside)
    assert verdict(honest).startswith("Verified: ") and "Not proved" not in verdict(honest)
    for forge in FORGERIES:
        for cover in (leave_the_proof, sum_again, sign_again, dress_as_old):
            assert forged(honest, forge, cover).startswith("Verification failed"), (forge, cover)
    assert "ledger that this table kept is missing" in forged(honest, dress_as_old)


async def test_a_game_with_a_chosen_seed_is_never_more_than_verified_in_part(server, beside):
    # An earlier table's seed, chosen again, has a key in it too.
    honest = await exported(server, beside, seed=ledger.seed_for("abcdefghijkl", "mine"))
    total = ending(honest)["proof"]["ledger"]
    assert verdict(honest).startswith("Verified in part") and total in verdict(honest)
    for forge in FORGERIES:
        assert forged(honest, forge).startswith("Verification failed"), forge
        for cover in (sum_again, sign_again, dress_as_old):
            said = forged(honest, forge, cover)
            assert not said.startswith("Verified:") and total not in said, (forge, cover)
    for cover in (sum_again, dress_as_old):
        assert "no server picks such a one" in forged(honest, who_chose_flipped, cover)


async def test_a_game_verifies_after_a_player_is_erased_and_the_operator_closes_it(server, beside):
    host, guest = await server.running_table()
    await host.act("north", "roll")
    await guest.act("east", "roll")
    await guest.ok("chat", text="Ann was here.")
    await guest.ok("erase")
    (await beside("admin", "close", host.table, "--db", server.store)).succeeded()
    await host.until(lambda view: "outcome" in view)
    export = (await beside("export", f"{server.url}#{host.watch}")).succeeded()
    assert "Guest" not in export and "Ann was here" not in export
    assert verdict(lines_of(export)).startswith("Verified: all 2 draws")


async def test_secret_events_cannot_stand_in_for_the_rolls_that_a_replay_shows(server, beside):
    honest = await exported(server, beside)
    (rolled,) = rolling(honest)[0]["events"]

    def shown(*events):
        return forged(honest, lambda lines: rolling(lines)[0].update(private_events=list(events)))

    secret, other_face = {"type": "peek", "text": "You peek."}, [rolled["dice"][0] % 6 + 1]
    assert "leave out or change" in shown(rolled | {"text": "North adds 60."})
    assert "did not roll" in shown(rolled, secret | {"dice": other_face})
    said = shown(secret, rolled)
    assert said.startswith("Verified: ") and "secrets" in said and "secrets" not in verdict(honest)


def test_an_export_of_release_1_verifies_in_part_and_cannot_be_padded():
    honest = lines_of(gzip.decompress(RELEASE_1.read_bytes()))
    assert verdict(honest).startswith("Verified in part") and "Not proved" in verdict(honest)
    assert "opened by Quietus 0.1" in verdict(honest)
    for forge in (every_die_a_six, a_draw_added):
        assert "none of its events accounts for" in forged(honest, forge)


@pytest.mark.parametrize("games", [2, pytest.param(40, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("game", "options"), [("assassins", {}), ("campaign", {"battles": "rolled"})]
)
def test_the_shipped_games_account_for_every_draw(tmp_path, game, options, games):
    for seed in range(games):
        play_out(Job(game, options, date.today(), "random", str(seed), tmp_path / "game.jsonl"))
        honest = lines_of((tmp_path / "game.jsonl").read_text())
        assert verdict(honest).startswith("Verified in part")
    assert "none of its events accounts for" in forged(honest, every_die_a_six, dress_as_old)
