"""The Caddyfile that Compose uses, with Caddy's own authority in place of a public one."""

import os
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from quietus_client import Client, play_bot
from quietus_core.bots import RandomBot
from tests.support.nginx import DEPLOY, program
from tests.support.ports import reserved_port
from tests.support.servers import eventually, http_get

ON_LOOPBACK = """{
	admin off
	auto_https disable_redirects
	default_bind 127.0.0.1
	local_certs
	skip_install_trust
}
"""


@pytest.fixture
def store(postgres):
    return postgres.url


@pytest.fixture
def caddy(tmp_path, monkeypatch):
    """Starts Caddy in front of the given servers, and gives its URL."""
    command, started = [program("caddy"), "run"], []
    (tmp_path / "Caddyfile").write_text(ON_LOOPBACK + (DEPLOY / "compose/Caddyfile").read_text())
    root = Path(os.environ["XDG_DATA_HOME"], "caddy/pki/authorities/local/root.crt")
    monkeypatch.setenv("SSL_CERT_FILE", str(root))
    reservation, port = reserved_port()

    async def start(*servers):
        monkeypatch.setenv("DOMAIN", f"127.0.0.1:{port}")
        monkeypatch.setenv("NODES", " ".join(f"127.0.0.1:{server.port}" for server in servers))
        started.append(subprocess.Popen(command, cwd=tmp_path))
        url = f"https://127.0.0.1:{port}/"

        async def answers():
            assert started[-1].poll() is None
            with suppress(OSError):
                return root.exists() and (await http_get(f"{url}healthz"))[0] == 200

        await eventually(answers, 60)
        return url

    yield start
    reservation.close()
    for process in started:
        process.kill()
        process.wait()


async def test_a_game_outlasts_each_node_in_turn_and_the_metrics_are_private(serve, caddy):
    nodes = [await serve(), await serve()]
    url = await caddy(*nodes)
    for path in ("metrics", "%6detrics"):
        assert (await http_get(url + path))[0] == 404
    async with Client(url, "Host") as host:
        await host.join((await host.create("tally")).invite)
        await host.claim("north", "east")
        await host.start()
        for node, role in zip(nodes, ("north", "east"), strict=True):
            await node.stop()
            await host.act(role, "add 1")
            await node.start()
        assert (await play_bot(host, RandomBot()))["result"] == "won"
