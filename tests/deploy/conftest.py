import os
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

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
def caddy(tmp_path, monkeypatch):
    """Starts Caddy, with its own authority, in front of the given servers, and gives its URL."""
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
