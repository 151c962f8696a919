"""What psql takes, Quietus takes: poolers, standbys and libpq's parameters."""

import os
import shutil
import socket
import subprocess
import sys
from contextlib import suppress

import pytest

from quietus_server.journal.interface import StoreError, Unavailable
from quietus_server.journal.postgres.database import connect, fetch
from quietus_server.journal.postgres.url import read_url
from tests.support.ports import reserved_port
from tests.support.postgres import PASSWORD, Postgres
from tests.support.servers import eventually


async def answer(url, sql="SELECT 1"):
    connection = await connect(url)
    try:
        return (await fetch(connection, sql))[0][0]
    finally:
        connection.terminate()


@pytest.mark.parametrize(
    "query",
    [
        "connect_timeout=10&keepalives=1&keepalives_idle=30&keepalives_interval=5&keepalives_count=3",
        "channel_binding=prefer&gssencmode=disable&sslcompression=0&sslsni=1&tcp_user_timeout=9000",
        "client_encoding=LATIN1&fallback_application_name=x&target_session_attrs=read-write",
        "hostaddr=127.0.0.1&host=db.invalid&connect_timeout=0&keepalives=0&replication=false",
        "options=-c%20work_mem%3D8MB&application_name=club@home&sslmode=disable",
    ],
)
async def test_a_url_that_psql_takes_works(postgres, query):
    url = f"{postgres.url}?{query}"
    assert postgres.run("psql", "-XAt", "-d", url, "-c", "SELECT 1") == "1"
    assert await answer(url, "SHOW statement_timeout") == "3s"


async def test_keepalives_reach_the_socket(postgres):
    connection = await connect(f"{postgres.url}?keepalives_count=3")
    sock = connection._transport.get_extra_info("socket")
    assert sock.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
    assert sock.getsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPCNT) == 3
    connection.terminate()


@pytest.mark.parametrize(
    "demand",
    ["gssencmode=require", "require_auth=scram-sha-256", "requirepeer=postgres", "sslcrldir=/crl"],
)
def test_a_demand_for_security_that_cannot_be_met_is_refused(demand, monkeypatch, tmp_path):
    name = demand.partition("=")[0]
    with pytest.raises(StoreError, match=name):
        read_url(f"postgresql://db/games?{demand}")
    (tmp_path / "services").write_text(f"[club]\nhost=db\n{demand}\n")
    monkeypatch.setenv("PGSERVICEFILE", str(tmp_path / "services"))
    with pytest.raises(StoreError, match=name):
        read_url("postgresql://?service=club")


@pytest.mark.parametrize("demand", ["channel_binding=require", "ssl=true", "requiressl=1"])
async def test_a_demand_for_tls_is_never_met_in_the_clear(postgres, demand):
    with pytest.raises(Unavailable, match="SSL"):
        await answer(f"{postgres.url}?{demand}")


@pytest.mark.slow
async def test_channel_binding_is_met_by_checking_the_certificate():
    with Postgres() as postgres:
        postgres.stop()
        data = postgres.folder / "data"
        make = (
            "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -keyout server.key -out server.crt"
        )
        names = ["-subj", "/CN=db", "-addext", "subjectAltName=IP:127.0.0.1"]
        subprocess.run([*make.split(), *names], cwd=data, check=True, capture_output=True)
        os.chown(data / "server.key", data.stat().st_uid, -1)
        postgres._settings["ssl"] = "on"
        postgres.start()
        url = f"{postgres.url}?sslmode=require&channel_binding=require"
        with pytest.raises(Unavailable, match=r"CERTIFICATE_VERIFY_FAILED.*sslrootcert"):
            await answer(url)
        in_use = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
        assert await answer(f"{url}&sslrootcert={data / 'server.crt'}", in_use) is True


async def test_a_silent_host_is_passed_over(postgres):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        first = f"@127.0.0.1:{silent.getsockname()[1]},"
        assert await answer(postgres.url.replace("@", first) + "?connect_timeout=2") == 1


@pytest.mark.slow
async def test_a_standby_that_comes_first_is_passed_over(postgres, serve):
    with Postgres() as standby:
        standby.stop()
        (standby.folder / "data" / "standby.signal").touch()
        standby.start()
        assert await answer(standby.url, "SELECT pg_is_in_recovery()") is True
        server = await serve(postgres.url.replace("@", f"@127.0.0.1:{standby.port},"))
        host, _ = await server.running_table()
        await host.act("north", "roll")


@pytest.fixture
async def pooled(postgres):
    """The URL of a PgBouncer in session mode, with its defaults otherwise."""
    if not (program := shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")):
        pytest.skip("PgBouncer is not installed")
    reservation, port = reserved_port()
    (postgres.folder / "users.txt").write_text(f'"quietus" "{PASSWORD}"\n')
    (postgres.folder / "pgbouncer.ini").write_text(
        f"[databases]\ngames = host=127.0.0.1 port={postgres.port}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "pool_mode = session\nauth_type = scram-sha-256\nauth_file = users.txt\n"
    )
    user = {"user": "nobody"} if os.geteuid() == 0 else {}
    process = subprocess.Popen([program, "-q", "pgbouncer.ini"], cwd=postgres.folder, **user)

    def listens():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    try:
        await eventually(listens)
        yield postgres.url.replace(f":{postgres.port}/", f":{port}/")
    finally:
        process.kill()
        process.wait()
        reservation.close()


async def test_two_nodes_play_through_pgbouncer(pooled, serve):
    one, other = await serve(pooled), await serve(pooled)
    host, _ = await one.running_table()
    watcher = await other.guest(host.watch)
    await host.act("north", "roll")
    assert (await watcher.reach(host.seq))["game"]["total"] > 0
    assert await answer(pooled, "SHOW statement_timeout") == "3s"


def test_a_home_that_may_not_be_entered_does_not_matter(postgres, tmp_path):
    (home := tmp_path / "barred").mkdir(mode=0)
    program = """if True:
        import asyncio, os, sys
        from quietus_server.journal.postgres.database import connect
        async def main():
            await (await connect(sys.argv[1] + "?sslmode=disable")).close()
            os.environ["HOME"] = sys.argv[2]
            if os.geteuid() == 0:
                os.setuid(65534)
            await (await connect(sys.argv[1])).close()
        asyncio.run(main())
    """
    subprocess.run([sys.executable, "-c", program, postgres.url, home], check=True)
    home.chmod(0o700)
