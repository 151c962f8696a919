"""Real Chromium, driven by Playwright. Any console error or broken policy fails the test."""

import asyncio
import math
import re
import time

import pytest
from playwright.async_api import Locator, Touchscreen, async_playwright, expect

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


@pytest.fixture(autouse=True)
def unhurried_finger(monkeypatch):
    """The page takes two quick taps on one spot for a double tap, which presses nothing new.

    So a tap on a control waits, as a person's would. `touchscreen.tap` never does.
    """
    tap_control, tap_screen, taps = Locator.tap, Touchscreen.tap, []

    async def on_screen(screen, x, y):
        await tap_screen(screen, x, y)
        taps.append(((x, y), time.monotonic()))

    async def on_control(control, **options):
        if options.get("force"):
            # Playwright then does not wait, and the tap would go through to what lies beneath.
            await expect(control).not_to_have_class(re.compile("settling"))
        box = await control.bounding_box()
        at = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) if box else None
        # A tap on a board makes no click, so the page may still remember the one before it.
        near = [when for spot, when in taps if not (at and spot) or math.dist(at, spot) < 60]
        await asyncio.sleep(max(near, default=0) + 0.45 - time.monotonic())
        await tap_control(control, **options)
        taps.append((at, time.monotonic()))

    monkeypatch.setattr(Touchscreen, "tap", on_screen)
    monkeypatch.setattr(Locator, "tap", on_control)
