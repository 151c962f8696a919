"""What no validator can know: that the files in deploy/ agree with the program."""

import json
import re
import shlex
import sys

import pytest
import typer

from quietus_client import cli
from tests.support.nginx import DEPLOY


def test_every_variable_that_is_set_is_one_that_the_server_reads():
    serve = typer.main.get_command(cli.build(["serve"])).commands["serve"]
    files = [path for path in DEPLOY.rglob("*") if path.is_file()]
    used = {name for path in files for name in re.findall(r"QUIETUS_[A-Z_]+", path.read_text())}
    assert "QUIETUS_DB" in used
    assert used <= {parameter.envvar for parameter in serve.params}


@pytest.mark.parametrize("healthy", [True, False])
async def test_the_images_health_check_follows_the_store(server, launch, monkeypatch, healthy):
    check = re.search(r"HEALTHCHECK.*?CMD (\[.*?\])\n", (DEPLOY / "Dockerfile").read_text(), re.S)

    async def answer():
        return healthy

    monkeypatch.setattr(server.journal, "healthy", answer)
    monkeypatch.setenv("QUIETUS_PORT", str(server.port))
    checking = await launch(*json.loads(check[1])[1:], program=[sys.executable])
    assert await checking.finish() == (0 if healthy else 1, "", "")


async def test_the_timers_command_can_run_again_and_again(server, beside, monkeypatch, tmp_path):
    await server.running_table()
    command = re.search(r"ExecStart=(.*)", (DEPLOY / "quietus-backup.service").read_text())[1]
    arguments = shlex.split(command.replace("/var/lib", str(tmp_path)))[1:]
    monkeypatch.setenv("QUIETUS_DB", server.store)
    for _ in range(2):
        (await beside(*arguments)).succeeded()
    assert len(list((tmp_path / "quietus-backups").glob("quietus-*"))) == 2
