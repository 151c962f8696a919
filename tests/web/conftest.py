"""Real Chromium, driven by Playwright. Any console error or broken policy fails the test."""

import pytest
from playwright.async_api import async_playwright

from tests.web.visitors import Visitors, find_chromium


@pytest.fixture
async def visitors():
    if not (chromium := find_chromium()):
        pytest.skip("Chromium is not on PATH, and QUIETUS_TEST_CHROMIUM does not name it.")
    async with async_playwright() as playwright:
        everyone = await Visitors.launch(playwright, chromium)
        yield everyone
        await everyone.browser.close()
    assert everyone.faults == []


@pytest.fixture
def visit(visitors):
    """`await visit(url, name)` is a page in a browser profile of its own."""
    return visitors.visit
