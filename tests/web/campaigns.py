"""The fixtures and steps that the campaign's browser tests share."""

from contextlib import AsyncExitStack

import pytest

from quietus_client import Client
from tests.support.campaigns import SEED, STRAIT

HOSTILE = "<i>Bo</i>"


@pytest.fixture
async def war(server):
    """Ada is the referee and all of the Imperium, and Bo is all of Chaos."""
    async with AsyncExitStack() as stack:

        async def war(*also, **options):
            ada = await stack.enter_async_context(Client(server.url, "Ada"))
            created = await ada.create(
                "campaign", {"players": 1, "map": STRAIT} | options, seed=SEED
            )
            bo = await stack.enter_async_context(Client(created.invite, HOSTILE))
            await ada.join(table=created.table)
            await bo.join()
            roles = [role for role in ada.view["table"]["roles"] if role != "steward"]
            await bo.claim(*(role for role in roles if role.startswith("chaos")))
            await ada.claim(*(role for role in roles if role not in bo.roles), *also)
            await ada.start()
            return ada, bo

        yield war


@pytest.fixture
def sit(server, visit):
    """The page of the same player as an SDK client."""
    return lambda client, **how: visit(
        f"{server.url}#/{client.table}", "-", token=client.token, **how
    )


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def tile(page, at):
    return page.locator(f".hex[data-key={at}]")


async def click(page, *names):
    for name in names:
        await page.get_by_role("button", name=name).click()


async def rows(table):
    return [" ".join(row.split()) for row in await table.get_by_role("row").all_inner_texts()]
