"""Whose fault it is when a bot's worker ends, and whose turn it is to think."""

import asyncio
import os
import signal
import threading
from contextlib import suppress
from datetime import date

import psutil
import pytest

from quietus_core.game import Move
from quietus_core.registry import find_game
from quietus_protocol.errors import RequestError
from quietus_server.bots import pool as pool_module
from quietus_server.bots.job import BotJob
from quietus_server.bots.pool import WorkerPool
from quietus_server.bots.worker import Crashed, Killed, Worker
from quietus_server.settings import Limits, Settings
from quietus_server.table.records import Content, seal
from tests.support.servers import eventually

JOB = BotJob("table", "tally", "adder", b"", {}, [], [], "")


@pytest.fixture
async def pool():
    pool = WorkerPool(Settings(bot_workers=1, limits=Limits(bot_seconds=1, bot_queue=8)))
    yield pool
    await pool.close()


def workers_of(server):
    children = psutil.Process(server.process.pid).children()
    with suppress(psutil.Error):
        return [child for child in children if "spawn_main" in " ".join(child.cmdline())]
    return []


@pytest.mark.slow
async def test_bots_keep_their_seats_while_workers_are_killed(spawn_server):
    server, killed = spawn_server("--no-rate-limits", "--bot-workers=1"), set()
    host = await server.open_table(options={"goal": 10**9})
    await host.ok("seat_bot", roles=["north", "east"], bot="adder")
    await host.ok("start")
    await host.until(lambda view: view["game"]["total"] > 0)
    while len(killed) < 6:
        for worker in await eventually(lambda: set(workers_of(server)) - killed):
            worker.kill()
            killed.add(worker)
    total = (await server.guest(host.watch)).view["game"]["total"]
    await host.until(lambda view: view["game"]["total"] > total + 20)
    assert set(host.view["table"]["seats"]) == {"north", "east"}
    assert "bot failed" not in server.log.read_text()
    server.hang_up()


@pytest.mark.parametrize(
    ("how", "verdict"), [(signal.SIGKILL, Killed), (signal.SIGUSR1, Crashed), (None, Crashed)]
)
def test_how_a_worker_ends_in_mid_thought_tells_whose_fault_it_is(monkeypatch, how, verdict):
    worker, hand_over = Worker(), Worker._hand_over

    def and_then_signal(worker, job):
        trouble = hand_over(worker, job)
        if how:
            os.kill(worker._process.pid, how)
        return trouble

    monkeypatch.setattr(Worker, "_hand_over", and_then_signal)
    game = find_game("tally")
    options = game.prepare({}, date.today()).options
    position = {"version": 1, "state": game.dump(game.start(options, None)[0])}
    content = seal(Content({}, options))
    with pytest.raises(verdict):
        worker.solve(
            BotJob("t", "tally", "stuck", content, position, ["north"], ["north"], ""),
            30 if how else 0.1,
        )


async def test_a_worker_that_cannot_start_is_the_servers_trouble(pool, monkeypatch):
    def no_more_processes(process):
        raise BlockingIOError(11, "Resource temporarily unavailable")

    monkeypatch.setattr("multiprocessing.process.BaseProcess.start", no_more_processes)
    for _ in range(5):
        with pytest.raises(RequestError) as refusal:
            await pool.think(JOB, attended=True)
        assert refusal.value.code == "unavailable"
    assert pool.load == 0


async def test_a_bot_under_which_every_worker_is_killed_is_blamed_in_the_end(pool, monkeypatch):
    def solve(worker, job, seconds):
        if job.table == "greedy":
            raise Killed("SIGKILL")
        return Move("north", "roll")

    async def blamed():
        await pool.think(JOB, attended=True)
        try:
            await pool.think(JOB._replace(table="greedy"), attended=True)
        except RequestError as refusal:
            excuses.append(refusal.code)
        except Crashed:
            return True

    excuses = []
    monkeypatch.setattr(Worker, "solve", solve)
    await eventually(blamed)
    assert len(excuses) >= pool_module._KILLS - 1 and set(excuses) == {"unavailable"}


async def test_hints_cannot_crowd_out_seated_bots_or_each_other(pool, monkeypatch):
    order, all_asked = [], threading.Event()

    def solve(worker, job, seconds):
        all_asked.wait(30)
        order.append(job.table)

    async def refusals(askers, *, attended):
        """Each asks for a hint, and then a seated bot must move."""
        all_asked.clear()
        asking = asyncio.gather(
            *(pool.think(JOB._replace(table=one), attended=True, asker=one) for one in askers),
            pool.think(JOB, attended=attended),
            return_exceptions=True,
        )
        await asyncio.sleep(0)
        all_asked.set()
        return [answer and answer.code for answer in await asking]

    monkeypatch.setattr(Worker, "solve", solve)
    assert not any(await refusals(["pest"] * 50 + ["ann"], attended=True))
    assert order[:3] == ["pest", "ann", "table"]
    crowd = [f"asker {number}" for number in range(50)]
    assert await refusals(crowd, attended=False) == [None] * 3 + ["rate_limited"] * 47 + [None]
