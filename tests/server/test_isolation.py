"""One table's slow or hanging rules, and one client's dear requests, hold up nobody else."""

import asyncio
import time
from functools import partial

import pytest

from quietus_server.connections.admission import Admission
from quietus_server.node import Node
from quietus_server.settings import Settings
from quietus_server.stored.listings import listed
from quietus_server.stored.tables import load_table
from quietus_server.watchdog import METER, Meter, Runner, Watchdog
from tests.support.servers import eventually


@pytest.mark.parametrize("how", ["spin", "sleep"])
async def test_rules_that_hang_cost_one_command(spawn_server, how):
    server = spawn_server("--limit", "rules_seconds=1")
    (host, guest), (other, _) = await server.running_table(), await server.running_table()
    seq = host.seq
    hung = [
        await host.send("act", role="north", command=f"hang {how}"),
        await guest.send("ask", question=f"hang {how}"),
    ]
    await other.act("north", "add 1")
    for wire, sent in zip((host, guest), hung, strict=True):
        reply = await wire.next(id=sent)
        assert reply["code"] == "internal" and "took too long" in reply["message"]
    assert (await host.act("north", "add 2"))["seq"] == seq + 1
    assert (await guest.ok("ask", question="left"))["answer"] == {"left": 28}
    assert server.stop() == 0


async def test_other_tables_play_on_while_slow_rules_work_and_their_result_stands(
    spawn_server, tmp_path
):
    server = spawn_server("--limit", "rules_seconds=60")
    (host, guest), (other, _) = await server.running_table(), await server.running_table()
    gate = tmp_path / "gate"
    slow = await host.send("act", role="north", command=f"await {gate}")
    await eventually(gate.with_suffix(".waiting").exists)
    await other.act("north", "add 1")
    # A read at the same table is not held up either.
    assert (await guest.ok("ask", question="left"))["answer"] == {"left": 30}
    gate.touch()
    assert (await host.next(id=slow))["type"] == "ok"
    assert [event["text"] for event in host.events].count("The gate is open.") == 1


async def test_an_answer_is_worked_out_once_for_a_position_and_audience(server, monkeypatch):
    from tally import Tally

    asked, ask = [], Tally.ask
    monkeypatch.setattr(Tally, "ask", lambda *given: asked.append(given[2]) or ask(*given))
    host, guest = await server.running_table()
    watchers = [await server.guest(host.watch, codec=codec) for codec in ("json", "msgpack")]

    async def answers():
        replies = [await wire.ok("ask", question="left") for wire in (*watchers, host, *watchers)]
        return {(reply["answer"]["left"], reply["seq"]) for reply in replies}

    seq = host.seq
    assert await answers() == {(30, seq)} and asked == [frozenset(), {"north"}]
    await guest.ok("chat", text="Well?")
    assert await answers() == {(30, seq + 1)} and len(asked) == 2
    await host.act("north", "add 2")
    assert await answers() == {(28, seq + 2)}
    await host.ok("undo")
    assert await answers() == {(30, seq + 3)}


async def test_a_dear_client_rests_but_its_neighbours_cheap_requests_do_not():
    now = 0
    admission = Admission(Node(Settings(), None, time.time, lambda: now))
    dear, second, cheap = (admission.cpu_bucket() for _ in range(3))
    address = "127.0.0.1"
    assert admission.delay(dear, address, 0.9) <= 0
    assert admission.delay(dear, address, 0.15) == pytest.approx(0.5)
    assert admission.delay(second, address, 0.05) == pytest.approx(0.2)
    assert admission.delay(cheap, address, 0.001) <= 0
    assert admission.delay(dear, address, 60) == pytest.approx(1)
    now = 12
    assert admission.delay(dear, address, 0.9) <= 0


@pytest.mark.parametrize("runner", [Runner, partial(Watchdog, 60)])
async def test_rules_that_raise_stop_iteration_on_a_thread_still_answer(runner):
    async with asyncio.timeout(30):
        with pytest.raises(RuntimeError, match="StopIteration"):
            await runner().aside(lambda: next(iter(())), "", "", 60)


async def test_a_client_is_charged_for_the_records_that_it_has_read_but_not_for_bots(server):
    host, _ = await server.running_table()
    METER.set(meter := Meter())

    async def read():
        await load_table(server.journal, host.table)
        done.set()

    node, done = Node(Settings(), server.journal, time.time), asyncio.Event()
    node.spawn(read())
    await done.wait()
    assert meter.seconds == 0
    await read()
    for_records, meter.seconds = meter.seconds, 0
    await listed(node, host.player, 10)
    assert for_records > 0 and meter.seconds > 0
