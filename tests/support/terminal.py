"""The terminal UI under Textual's pilot: press keys, click on words, and read the screen."""

import asyncio
import contextvars
import inspect
import unicodedata
from collections import Counter
from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual import events, keys
from textual._context import visible_screen_stack

_CLICK = [events.MouseDown, events.MouseUp, events.Click]
SMALL, LARGE = (80, 24), (120, 40)
_PATIENCE = 30
_BRISKLY = 0.005
_LOOKS_AT_A_NOTICE = 50
_CALM_PASSES = 6
"""More turns of the loop than it takes for a reply to lead to the next request."""


async def maybe_awaited(result):
    return await result if inspect.iscoroutine(result) else result


def _key_event(key):
    """As a terminal reports it: a sign has a name, and carries its character."""
    name = keys._character_to_key(key) if len(key) == 1 else key
    try:
        character = unicodedata.lookup(keys._get_unicode_name_from_key(name))
    except KeyError:
        character = None
    return events.Key(name, key if len(key) == 1 else character)


class Terminal:
    """`client` is the SDK client that the app plays through, or None in a replay."""

    def __init__(self, pilot, client):
        self.pilot, self.app, self.client = pilot, pilot.app, client
        self.bells = 0
        self.app.bell = self._ring
        # The pilot's mouse pauses between its events, until the process looks idle.
        pilot.pause = self.quiet

    def _ring(self):
        self.bells += 1

    @property
    def renderer(self):
        """The game's part of the topmost table or replay."""
        return next(s.renderer for s in reversed(self.app.screen_stack) if hasattr(s, "renderer"))

    def strips(self):
        """Each line of the screen, as styled segments."""
        with self.app._context():
            # Textual keeps what is drawn. Without this, a dialog would keep a blank background.
            behind = visible_screen_stack.set(self.app._background_screens)
            try:
                return self.app.screen._compositor.render_strips()
            finally:
                visible_screen_stack.reset(behind)

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.strips())

    async def until(self, condition, what="the condition", sought=()):
        """A notice may hide what is awaited, so it goes in the end, unless its text is `sought`."""
        looks = Counter()

        def look():
            if condition():
                return True
            for notice in list(self.app._notifications):
                looks[notice.identity] += not any(text in notice.message for text in sought)
                if looks[notice.identity] == _LOOKS_AT_A_NOTICE:
                    self.app._unnotify(notice)
            return False

        await self._poll(look, what, 0.02)

    async def _poll(self, condition, what, every):
        try:
            async with asyncio.timeout(_PATIENCE):
                while not (self.app._exception or await maybe_awaited(condition())):
                    await asyncio.sleep(every)
        except TimeoutError:
            raise AssertionError(f"Waited in vain for {what}:\n{self.text}") from None
        if self.app._exception:
            raise self.app._exception

    async def sees(self, *texts):
        await self.until(lambda: all(map(self.text.__contains__, texts)), repr(texts), texts)

    async def loses(self, text):
        await self.until(lambda: text not in self.text, f"{text!r} to go", [text])

    async def settled(self):
        """Wait until the renderer shows the present position, with its choices."""
        await self._poll(
            lambda: self.renderer.table.ready and self.renderer.view is self.client.view,
            "the present position",
            _BRISKLY,
        )

    async def quiet(self):
        """Wait until every key has had its effect, and every request its reply.

        Playback may go on, and an update of someone else's may still be on its way.
        """

        async def is_quiet():
            for _ in range(_CALM_PASSES):
                await asyncio.sleep(0)
                if self._is_busy():
                    return False
            return True

        await self._poll(is_quiet, "the screen to be quiet", _BRISKLY)

    def _is_busy(self):
        app, client = self.app, self.client
        if not app.is_running or app._exit or not app.screen_stack:
            return False
        nodes = app.screen.walk_children(with_self=True)
        keepers = [each._keeper for each in app.screen_stack if hasattr(each, "_keeper")]
        asking = client and client.connected
        return (
            app.undelivered
            or any(each.is_running and not each._message_queue.empty() for each in [app, *nodes])
            or any(not node.is_mounted or node._layout_required for node in nodes)
            or (asking and client._connection._pending)
            or (asking and any(keeper._due.is_set() for keeper in keepers))
        )

    async def press(self, *pressed):
        """As a person who waits for the screen to answer, before and after each key."""
        await self.quiet()
        for key in pressed:
            self.app.post_message(_key_event(key))
            await self.quiet()

    def burst(self, *pressed):
        """Keys that arrive all at once, as from a fast typist on a slow line."""
        for key in pressed:
            self.app.simulate_key(key)

    async def type(self, text):
        """Paste the text, and press enter."""
        self.app.post_message(events.Paste(text))
        await self.until(lambda: getattr(self.app.focused, "value", "").endswith(text), "an input")
        await self.press("enter")

    async def command(self, line):
        await self.press(":")
        await self.type(line)

    async def choose(self, *steps):
        """Go through menus: for each pair, wait for its text and then press its key."""
        for text, key in steps:
            await self.sees(text)
            await self.press(key)

    async def click(self, text, button=1):
        await self.sees(text)
        await self.quiet()
        await self.sees(text)
        y, line = next(row for row in enumerate(self.text.splitlines()) if text in row[1])
        offset = cell_len(line.partition(text)[0]), y
        with self.app._context():
            # The oldest Textual that is supported has no public way to press another button.
            await self.pilot._post_mouse_events(_CLICK, offset=offset, button=button)


@asynccontextmanager
async def piloted(app, client=None, size=LARGE):
    """Textual keeps the current app in a context variable, so each gets a task of its own."""
    started, finished = asyncio.get_running_loop().create_future(), asyncio.Event()

    # A crash is raised in the test. Textual's own report of it would take seconds to draw.
    app._fatal_error = app._close_messages_no_wait

    # A notice does not expire by the clock, or a slow machine could miss it. See `until`.
    notify = app.notify
    app.notify = lambda message, **how: notify(message, **how | {"timeout": 3600})

    # Outside its pilot, Textual makes tasks eager where Python can.
    asyncio.get_running_loop().set_task_factory(getattr(asyncio, "eager_task_factory", None))

    async def run():
        async with app.run_test(size=size, notifications=True) as pilot:
            started.set_result(pilot)
            await finished.wait()

    running = asyncio.create_task(run(), context=contextvars.Context())
    try:
        await asyncio.wait([started, running], return_when=asyncio.FIRST_COMPLETED)
        yield Terminal(started.result(), client)
    finally:
        finished.set()
        await running
