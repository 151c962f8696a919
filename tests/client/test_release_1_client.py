"""Release 1's own client, taken from the repository's history, against today's server."""

import io
import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from quietus_client import Client

RELEASE_1 = "0cff51d"
FOLDERS = ("core", "protocol", "server", "client_cli", "client_web")
SDK_PROGRAM = """
import asyncio, sys
import quietus_client
from quietus_client import Client, play_bot
from quietus_core.bots import RandomBot

async def main():
    async with Client(sys.argv[1], "Old", bot=True) as client:
        await client.join((await client.create("tally", {"goal": 12})).invite)
        await client.claim("north")
        await client.seat_bot("east")
        await client.start()
        await client.act("north", "add 1", at=client.seq)
        await client.chat("Hello.")
        outcome = await play_bot(client, RandomBot())
        seqs = [update["seq"] async for update in client.history()]
        assert seqs == list(range(1, client.seq + 1))
        print(quietus_client.__file__, outcome["result"])

asyncio.run(main())
"""

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder, root = tmp_path_factory.mktemp("release-1"), Path(__file__).parents[2]
    archive = subprocess.check_output(["git", "archive", RELEASE_1, *FOLDERS], cwd=root)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extraction_filter = getattr(tarfile, "data_filter", None)
        files.extractall(folder)
    return folder


@pytest.fixture
def old(source, launch):
    """As `launch`, with release 1's packages ahead of today's."""

    def start(*arguments, **how):
        path = os.pathsep.join(
            [*(str(source / each) for each in FOLDERS), os.environ["PYTHONPATH"]]
        )
        return launch(*arguments, env=os.environ | {"PYTHONPATH": path}, **how)

    return start


async def output(started, *lines):
    return (await (await started).finish(*lines)).succeeded()


async def test_its_sdk_plays_a_game(old, source, server):
    printed = await output(old("-c", SDK_PROGRAM, server.url, program=[sys.executable]))
    assert printed.startswith(str(source)) and printed.endswith(" won\n")


async def test_its_commands_host_join_play_export_and_verify(old, server, beside):
    flags = ("--mission", "tutorial", "--autostart", "--detach", "--json")
    links = json.loads(await output(old("host", server.url, *flags)))
    roles = ",".join(links["roles"])
    joining = old("join", links["invite"], "--plain", "--as", roles)
    printed = await output(joining, "choices", "callidus move e3", "say Hello.", "release")
    assert "Refused" not in printed and "e3" in printed and "[chat]" in printed
    assert "The game is over" in await output(old("bot", links["invite"], "--bot", "greedy"))
    await output(old("export", links["watch"], "-o", "old.jsonl"))
    assert (await output(old("verify", "old.jsonl"))).startswith("Verified")
    assert (await beside("verify", "old.jsonl")).succeeded().startswith("Verified")


async def test_its_steward_runs_a_campaigns_missions(old, server):
    flags = ("--game", "campaign", "--option", "battles=played", "--detach", "--json")
    links = json.loads(await output(old("host", server.url, *flags)))
    missions = ("--mission-option", "mission=tutorial", "--mission-bot", "greedy")
    steward = await old("bot", links["invite"], "--as", "steward", *missions)
    await steward.expect("Playing steward.")
    token = (await output(old("join", links["invite"], "--plain"), "device link")).split()[-1]
    async with Client(token, "Host") as host:
        await host.join()
        await host.request("start", bots=True)
        await steward.expect("has its mission")
        await steward.expect("Reported: ")
        events = [event async for update in host.history() for event in update["events"]]
        assert {"mission_opened", "result"} <= {event["type"] for event in events}
