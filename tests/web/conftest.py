"""Real Chromium, driven by Playwright. Any console error or broken policy fails the test."""

import pytest
from playwright.async_api import async_playwright

from tests.web.pacing import unhurried
from tests.web.visitors import Visitors, find_chromium

__all__ = ["unhurried"]


@pytest.fixture
async def visitors():
    if not (chromium := find_chromium()):
        pytest.skip("Chromium is not on PATH, and QUIETUS_TEST_CHROMIUM does not name it.")
    async with async_playwright() as playwright:
        everyone = await Visitors.launch(playwright, chromium)
        yield everyone
        # A page that is shut while it loads may complain of that.
        faults = list(everyone.faults)
        await everyone.browser.close()
    assert faults == []


@pytest.fixture
def visit(visitors):
    """`await visit(url, name)` is a page in a browser profile of its own."""
    return visitors.visit
