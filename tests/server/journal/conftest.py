import pytest

from quietus_server.journal.opening import open_journal


@pytest.fixture
async def opened(stalls_skipped):
    """Opens journals, and closes those that the test has not taken out of `opened.all`."""

    async def open_(location):
        open_.all.append(await open_journal(location))
        return open_.all[-1]

    open_.all = []
    yield open_
    for journal in open_.all:
        await journal.close()
