from collections import Counter

import pytest

from quietus_client import RequestError
from quietus_server.live.table import LiveTable
from quietus_server.table.rules import absence, rights
from quietus_server.table.table import Table
from quietus_server.uptime import Uptime
from tests.simulation.evening import Evening
from tests.simulation.world import World


def run_until_seen(wanted, run, least):
    """Any change to the server shifts what a seed does, so a few more may be needed."""
    seen = Counter()
    for seed in range(least + 30):
        world = run(seed).run()
        seen += world.faults + world.played
        if seed + 1 >= least and set(seen) >= wanted:
            return
    pytest.fail(f"No seed had: {wanted - set(seen)}")


@pytest.mark.parametrize(
    ("game", "wanted"),
    [
        ("assassins", {"instruct", "fork", "enter_ladder"}),
        ("campaign", {"private view"}),
        ("champions", {"private view", "prompt", "fork"}),
        ("thebes", {"private view", "prompt", "fork"}),
    ],
)
def test_each_game_is_played_undone_and_copied_whatever_goes_wrong(game, wanted):
    run_until_seen(wanted | {"act", "undo", "again"}, lambda seed: World(seed, game), 1)


def test_nothing_is_lost_or_doubled_whatever_goes_wrong():
    faults = {
        "append that lands late",
        "append with an unknown result",
        "clock that jumps",
        "crash",
        "dropped connection",
        "failed append",
        "failed read",
        "half-open connection",
        "lost frame",
        "lost race",
        "missed notification",
        "repeated request",
        "stalled reader",
        "store outage",
        "unflushed append discarded",
    }
    run_until_seen(faults, lambda seed: World(seed, "tally"), 20)


def test_a_seed_gives_the_same_run_again():
    first, again, other = (World(seed).run().ledger.story for seed in (7, 7, 9))
    assert first == again != other


def test_it_catches_a_server_that_sends_before_it_stores(monkeypatch):
    store = LiveTable._store

    async def send_first(live, verdict):
        live.audience.tell(verdict.record.update(live.id, frozenset()))
        return await store(live, verdict)

    monkeypatch.setattr(LiveTable, "_store", send_first)
    with pytest.raises(AssertionError, match="before it was stored"):
        World(1).run()


def test_it_catches_a_server_that_forgets_requests(monkeypatch):
    monkeypatch.setattr(Table, "receipt", lambda *arguments: None)
    with pytest.raises((AssertionError, RequestError)):
        World(1).run()


def test_absence_costs_nobody_anything_and_gains_no_rival_anything():
    story = {"absence", "absent host", "cover", "new host", "rematch", "rest", "timeout"}
    run_until_seen(story | {"clock that jumps", "crash", "store outage"}, Evening, 12)


@pytest.mark.parametrize(
    ("owner", "name", "planted", "caught"),
    [
        (absence, "_playing_on", lambda draft: ["anyone"], "nobody left"),
        (absence, "GONE_SECONDS", 0, "became the host"),
        (Uptime, "_overdue", lambda uptime: 0, "of their time"),
        (rights, "is_rival", lambda *arguments: False, "rival picked"),
        (rights, "_require_may_replace", lambda *arguments: None, "lost a seat|saw a secret"),
    ],
)
def test_it_catches_a_broken_policy(monkeypatch, owner, name, planted, caught):
    monkeypatch.setattr(owner, name, planted)
    with pytest.raises(AssertionError, match=caught):
        for seed in range(40):
            Evening(seed).run()
