import pytest


@pytest.fixture
def store(postgres):
    return postgres.url


@pytest.fixture
async def nodes(serve):
    """Two nodes, whose heartbeats are too far apart to make up for a notification."""
    return await serve(heartbeat=600), await serve(heartbeat=600)
