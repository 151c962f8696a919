import logging
import os
import signal
import sys
from pathlib import Path

import pytest
import structlog

from tests.support.chance import fix_secrets

pytest_plugins = [
    "tests.support.nginx",
    "tests.support.postgres",
    "tests.support.servers",
    "tests.support.commands",
]

# The `tally` game is installed as a third party's would be, for this process and its children.
PLUGIN, STARTUP, LAG = (
    str(Path(__file__).parent / "support" / folder) for folder in ("plugin", "startup", "lag")
)
sys.path.append(PLUGIN)
os.environ["PYTHONPATH"] = os.pathsep.join(
    filter(None, [os.environ.get("PYTHONPATH"), PLUGIN, STARTUP, LAG])
)

if os.environ.get("QUIETUS_TEST_LAG"):
    from tests.support.lag import lateness

    lateness.install()

# A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_configure(config):
    config.addinivalue_line("markers", "sqlite: needs a SQLite file as its `store`")


def pytest_collection_modifyitems(items):
    """The limit is for hangs, and a long test on a busy machine is not one."""
    for item in items:
        if item.get_closest_marker("slow") and not item.get_closest_marker("timeout"):
            item.add_marker(pytest.mark.timeout(900))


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
    fix_secrets(monkeypatch, request.node.nodeid)


@pytest.fixture(autouse=True)
def usual_logs():
    """A command that runs in this process sets logging up, which no later test may inherit."""
    yield
    structlog.reset_defaults()
    root = logging.getLogger()
    root.setLevel(logging.WARNING)
    for handler in list(root.handlers):
        if isinstance(handler.formatter, structlog.stdlib.ProcessorFormatter):
            root.removeHandler(handler)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything that a test can need, so a skip there is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report
