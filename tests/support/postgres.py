"""A real PostgreSQL on loopback, in a folder of its own."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from tests.support.ports import reserved_port

PASSWORD = "correct-horse-battery"


def _programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or (debian and debian[-1])
    if not initdb:
        pytest.skip("PostgreSQL is not installed")
    return Path(initdb).resolve().parent


class Postgres:
    """Use it with `with`. Quietus connects as a plain user, who owns the database."""

    def __init__(self, **settings):
        self._programs = _programs()
        self._settings = {"shared_buffers": "32MB", "unix_socket_directories": ""} | settings
        self.process = None

    def __enter__(self):
        self._reservation, self.port = reserved_port()
        self.folder = Path(tempfile.mkdtemp(prefix="quietus-postgres-"))
        try:
            # PostgreSQL refuses to run as root.
            self._as = {"user": "nobody"} if os.geteuid() == 0 else {}
            if self._as:
                shutil.chown(self.folder, "nobody")
            self._create()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception):
        self.stop(signal.SIGQUIT)
        self._reservation.close()
        shutil.rmtree(self.folder)

    def _create(self):
        options = ["--no-sync", "--auth=trust", "--username=admin", "--no-locale", "-E", "UTF8"]
        initdb = [self._programs / "initdb", *options, "data"]
        subprocess.run(initdb, cwd=self.folder, check=True, capture_output=True, **self._as)
        (self.folder / "data" / "pg_hba.conf").write_text(
            "host all admin 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n"
        )
        self.start()
        self.sql(f"CREATE USER quietus PASSWORD '{PASSWORD}'", database="postgres")
        self.url = self.create_database("games")

    def create_database(self, name):
        self.sql(f"CREATE DATABASE {name} OWNER quietus", database="postgres")
        return f"postgresql://quietus:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def start(self):
        settings = self._settings | {"listen_addresses": "127.0.0.1", "port": self.port}
        flags = [f"--{name}={value}" for name, value in settings.items()]
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                [self._programs / "postgres", "-D", "data", *flags],
                cwd=self.folder,
                stderr=log,
                **self._as,
            )
        ready = [self._programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(self.port)]
        deadline = time.monotonic() + 60
        while subprocess.run([*ready, "-U", "admin", "-d", "postgres"]).returncode:
            assert self.process.poll() is None and time.monotonic() < deadline, self.log
            time.sleep(0.05)

    def stop(self, how=signal.SIGINT):
        """SIGINT is a clean stop. After SIGQUIT the next start recovers as from a crash."""
        if self.process and self.process.poll() is None:
            self.process.send_signal(how)
            self.process.wait(60)

    def processes(self):
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children()]

    @contextmanager
    def frozen(self):
        self.process.send_signal(signal.SIGSTOP)
        family = self.processes()
        try:
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            yield
        finally:
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def run(self, program, *arguments):
        """One of PostgreSQL's client programs, as its superuser."""
        server = ["-h", "127.0.0.1", "-p", str(self.port), "-U", "admin"]
        done = subprocess.run(
            [self._programs / program, *server, *arguments],
            capture_output=True,
            text=True,
            timeout=60,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def sql(self, statements, database="games"):
        return self.run("psql", "-XAtq", "-d", database, "-c", statements)

    def hang_up(self, condition="true"):
        """End Quietus's connections, as an administrator or a firewall might."""
        whose = f"usename = 'quietus' AND {condition}"
        self.sql(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {whose}")


@pytest.fixture(scope="session")
def running_postgres():
    # A flush can take seconds beside an installation, and only a power cut would miss it.
    with Postgres(fsync="off") as postgres:
        yield postgres


@pytest.fixture
def postgres(running_postgres):
    """PostgreSQL, running and empty, whatever the test before did to it."""
    if running_postgres.process.poll() is not None:
        running_postgres.start()
    running_postgres.sql("ALTER USER quietus RESET ALL; DROP SCHEMA IF EXISTS quietus CASCADE")
    return running_postgres
