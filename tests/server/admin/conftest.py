import json
import sqlite3
from contextlib import closing

import pytest

from quietus_server.live import hub


@pytest.fixture(autouse=True)
def attentive(monkeypatch):
    """A server on a file learns of the operator's edits only by looking."""
    monkeypatch.setattr(hub, "_POLL_SECONDS", 0.1)


@pytest.fixture(
    params=[
        pytest.param("sqlite", marks=pytest.mark.sqlite),
        pytest.param("postgres", marks=pytest.mark.slow),
    ]
)
def store(request, tmp_path):
    if request.param == "postgres":
        return request.getfixturevalue("postgres").url
    return str(tmp_path / "games.db")


@pytest.fixture
def admin(beside, store):
    """Runs `quietus admin ARGUMENTS` beside the test's servers, and gives what --json prints."""

    async def run(*arguments, status=0):
        result = await beside("admin", *arguments, "--db", store, "--json")
        assert (result.status, result.err) == (status, ""), result
        return json.loads(result.out)

    async def text(*arguments):
        return await beside("admin", *arguments, "--db", store)

    run.text = text
    return run


@pytest.fixture
def sql(request, store):
    """Runs a statement on either store, in which `@` stands for the schema's prefix."""
    if "://" in store:
        return lambda text: request.getfixturevalue("postgres").sql(text.replace("@", "quietus."))

    def run(text):
        with closing(sqlite3.connect(store)) as db, db:
            db.execute(text.replace("@", ""))

    return run
