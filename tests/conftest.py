import os
import signal
import sys
from functools import cache
from pathlib import Path
from random import Random

import pytest

pytest_plugins = [
    "tests.support.nginx",
    "tests.support.postgres",
    "tests.support.servers",
    "tests.support.commands",
]

# The `tally` game is installed as a third party's would be, for this process and its children.
PLUGIN = str(Path(__file__).parent / "support" / "plugin")
sys.path.append(PLUGIN)
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), PLUGIN]))

if os.environ.get("QUIETUS_TEST_LAG"):
    from tests.support.lag import lateness

    # A worker of pytest-xdist has been made late already.
    if "lateness" not in sys.modules:
        lateness.install()
    os.environ["PYTHONPATH"] += os.pathsep + str(Path(lateness.__file__).parent)

# A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_configure(config):
    config.addinivalue_line("markers", "sqlite: needs a SQLite file as its `store`")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test touches the real user's profiles, saved games or settings."""
    for variable in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(variable, str(tmp_path / "home" / variable.lower()))
    for variable in [name for name in os.environ if name.startswith("QUIETUS_")]:
        if not variable.startswith("QUIETUS_TEST_"):
            monkeypatch.delenv(variable)


@pytest.fixture(autouse=True)
def repeatable_secrets(request, monkeypatch):
    """In this process, ids, codes and seeds follow from the test's name, so a failure repeats.

    Each size has a stream of its own, so that the masks of frames do not shift the seeds.
    """
    name = request.node.nodeid + os.environ.get("QUIETUS_TEST_CHANCE", "")
    stream = cache(lambda size: Random(f"{name} {size}"))
    monkeypatch.setattr("random._urandom", lambda size: stream(size).randbytes(size))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything that a test can need, so a skip there is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report
