"""Makes a test as unhurried as a person, whatever the speed of the machine and the network.

Before each click, tap, key and one-off reading, the page comes to rest: it has heard all that the
server has said, has its answers, has run its short timers and has been laid out. Those timers are
run early, so a rest takes about a frame. A toast stays until the next click, tap or key.
"""

import asyncio
from functools import wraps
from pathlib import Path

import pytest
from playwright.async_api import Browser, Keyboard, Locator, Mouse, Page, Touchscreen

from tests.web.visitors import PATIENCE

_INPUTS = {
    Locator: "click dblclick tap hover fill press press_sequentially check uncheck focus"
    " select_option",
    Mouse: "move click down up wheel",
    Keyboard: "press type down up",
    Touchscreen: "tap",
    Page: "goto reload go_back",
}
_READINGS_OF_ONE = "evaluate bounding_box get_attribute inner_text text_content input_value"
_READINGS = {
    Locator: "count is_visible all all_inner_texts evaluate_all",
    Page: "evaluate content",
}
_evaluate, _tap, _resize = Page.evaluate, Touchscreen.tap, Page.set_viewport_size


async def rest(page, **how):
    async with asyncio.timeout(PATIENCE / 1000):
        await _evaluate(page, "how => window.pacing?.rest(how)", how)


async def let_pass(page, seconds):
    """Runs the page's timers of up to that length."""
    await rest(page)
    await rest(page, pause=1000 * seconds)


async def double_tap(page, x, y):
    await rest(page, clearToasts=True)
    await _evaluate(page, "pacing.standStill()")
    for _ in range(2):
        await _tap(page.touchscreen, x, y)
    await rest(page)


async def play_until(page, selector=None, text=""):
    """Moves play out at once, but pause while that is on the screen. Skip ends the pause."""
    await _evaluate(page, "until => pacing.playUntil(until)", [selector, text])


async def paused(page):
    """Waits for the pause that `play_until` has asked for."""
    await page.wait_for_function("() => pacing.isPaused()")


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    contexts, handled = [], []
    new_context = Browser.new_context

    async def paced_context(browser, **options):
        contexts.append(context := await new_context(browser, **options))
        await context.add_init_script(path=Path(__file__).with_name("page.js"))
        return context

    async def resize(page, size):
        await rest(page)
        await _resize(page, size)
        fits = "(width: {width}px) and (height: {height}px)".format(**size)
        await page.wait_for_function("fits => matchMedia(fits).matches", arg=fits)

    def page_of(part):
        pages = (page for context in contexts for page in context.pages)
        mine = (page for page in pages if part in (page.mouse, page.keyboard, page.touchscreen))
        return part if isinstance(part, Page) else getattr(part, "page", None) or next(mine)

    def slow_down(owner, name, *, is_input=False, awaits=None):
        at_once = getattr(owner, name)

        @wraps(at_once)
        async def after_a_rest(part, *arguments, **options):
            page = page_of(part)
            # What was done on another page must have reached the server, to be heard on this one.
            for other in handled:
                if other is not page and not other.is_closed():
                    await rest(other)
            if awaits:
                await part.wait_for(state=awaits)
            await rest(page, clearToasts=is_input)
            handled[:] = [page] if is_input else []
            return await at_once(part, *arguments, **options)

        monkeypatch.setattr(owner, name, after_a_rest)

    monkeypatch.setattr(Browser, "new_context", paced_context)
    monkeypatch.setattr(Page, "set_viewport_size", resize)
    for owner, names in _INPUTS.items():
        for name in names.split():
            slow_down(owner, name, is_input=True, awaits=owner is Locator and "visible")
    slow_down(Locator, "set_input_files", is_input=True, awaits="attached")
    for name in _READINGS_OF_ONE.split():
        slow_down(Locator, name, awaits="attached")
    for owner, names in _READINGS.items():
        for name in names.split():
            slow_down(owner, name)
