"""A real nginx on loopback, running the configuration that the project ships."""

import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest

from tests.support.ports import reserved_port

DEPLOY = Path(__file__).parents[2] / "deploy"

_MAIN = """
daemon off;
pid nginx.pid;
events {{ worker_connections 2048; }}
http {{
    access_log off;
    {temporary}
    include quietus.conf;
}}
"""
_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def program(name):
    """Its path. The test is skipped if it is not installed."""
    path = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    return path or pytest.skip(f"{name} is not installed")


def replaced(text, old, new):
    assert old in text, f"The shipped file no longer has: {old}"
    return text.replace(old, new)


def wait_for_port(process, port):
    deadline = time.monotonic() + 60
    while True:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        assert process.poll() is None and time.monotonic() < deadline, "The proxy did not start."
        time.sleep(0.02)


class Nginx:
    """Use it with `with`. Clients trust it once SSL_CERT_FILE names its `certificate`.

    Only what an operator would change is changed: the port, the certificate and the nodes.
    """

    def __init__(self, folder, node_ports):
        self._nginx, self._openssl = program("nginx"), program("openssl")
        self._folder, self._node_ports = folder, node_ports
        self.certificate = folder / "fullchain.pem"

    def __enter__(self):
        self._folder.mkdir()
        reservation, self.port = reserved_port()
        self.url = f"https://127.0.0.1:{self.port}/games/"
        with reservation:
            self._make_certificate()
            self._configure()
            command = [self._nginx, "-p", self._folder, "-c", "nginx.conf", "-e", "error.log"]
            checked = subprocess.run([*command, "-t"], capture_output=True, text=True)
            assert checked.returncode == 0, checked.stderr
            self.process = subprocess.Popen(command)
            try:
                wait_for_port(self.process, self.port)
            except BaseException:
                self.__exit__()
                raise
        return self

    def __exit__(self, *exception):
        self.process.terminate()
        self.process.wait(30)

    def _make_certificate(self):
        options = (
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=test "
            "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
        )
        command = [self._openssl, *options.split()]
        subprocess.run(command, cwd=self._folder, check=True, capture_output=True)

    def _configure(self):
        site = (DEPLOY / "nginx.conf").read_text()
        (node,) = [line for line in site.splitlines() if "server 127.0.0.1:8470" in line]
        nodes = [node.replace("8470", str(port)) for port in self._node_ports]
        site = replaced(site, node, "\n".join(nodes))
        site = replaced(site, "listen 443", f"listen 127.0.0.1:{self.port}")
        site = replaced(site, "/etc/letsencrypt/live/example.org", str(self._folder))
        (self._folder / "quietus.conf").write_text(site)
        temporary = " ".join(f"{kind}_temp_path {kind};" for kind in _TEMPORARY)
        (self._folder / "nginx.conf").write_text(_MAIN.format(temporary=temporary))


@pytest.fixture
def nginx(tmp_path, monkeypatch):
    """Starts nginx in front of the given servers. This process and its children trust it."""
    started = []

    def start(*servers):
        started.append(Nginx(tmp_path / "nginx", [server.port for server in servers]).__enter__())
        monkeypatch.setenv("SSL_CERT_FILE", str(started[-1].certificate))
        return started[-1]

    yield start
    for proxy in started:
        proxy.__exit__()
