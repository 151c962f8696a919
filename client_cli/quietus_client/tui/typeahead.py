"""Keeps keys that are typed faster than the screen changes, and typing apart from shortcuts."""

import asyncio
import time
from contextlib import suppress
from typing import Any

from textual import events, on
from textual.app import App
from textual.screen import Screen
from textual.widgets import Input, TextArea

from quietus_client.tui.keyboard_layouts import in_latin

_LONGEST_WAIT_SECONDS = 2
_LONGEST_HOLD_SECONDS = 2
_CALM_PASSES = 2
_PAUSE_IN_TYPING_SECONDS = 2
_GLANCE_SECONDS = 0.1


class TypeAheadApp(App[str]):
    """Delivers a key only when the one before it has had its effect.

    Textual sends each key to whatever has the focus when it arrives. So the first letters of a chat
    line, typed in one burst with the key that opens the line, would reach the board instead.
    """

    def __init__(self) -> None:
        super().__init__()
        self._typed: asyncio.Queue[events.Event] = asyncio.Queue()
        self.undelivered = 0
        """How many keys have yet to have their effect."""
        self._typing_in: Input | None = None
        self._typed_at = 0.0
        self._leaving: Screen[Any] | None = None

    def hold_keys(self) -> None:
        """The next keys are meant for a screen that opens once the server has answered."""
        self._leaving = self.screen

    async def push_screen_wait(self, screen: Screen[Any] | str, *args: Any, **how: Any) -> Any:
        """A question that arrives while a line is being typed would be answered by its letters."""
        await self.until_not_typing()
        return await super().push_screen_wait(screen, *args, **how)

    async def until_not_typing(self) -> None:
        while isinstance(self.focused, Input | TextArea):
            await asyncio.sleep(_GLANCE_SECONDS)

    @on(events.Mount)
    def _begin_delivering(self) -> None:
        self.run_worker(self._deliver())

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.undelivered += 1
            self._typed.put_nowait(event)
        else:
            if isinstance(event, events.MouseDown):
                self._typing_in = None
            await super().on_event(event)

    async def _deliver(self) -> None:
        while True:
            if not self._is_stray(event := await self._typed.get()):
                await self._deliver_one(event)
            self.undelivered -= 1

    async def _deliver_one(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            event = in_latin(event, typing=isinstance(self.focused, Input | TextArea))
        await super().on_event(event)
        with suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_WAIT_SECONDS):
                await self._come_to_rest()
        if self._leaving:
            await self._await_next_screen()
        field = self.focused if self.screen_stack else None
        ended = isinstance(event, events.Key) and event.key in ("enter", "escape", "ctrl+s")
        self._typing_in = field if isinstance(field, Input) and not ended else None
        self._typed_at = time.monotonic()

    async def _await_next_screen(self) -> None:
        try:
            async with asyncio.timeout(_LONGEST_HOLD_SECONDS):
                while self.screen_stack and self.screen is self._leaving:
                    await asyncio.sleep(_GLANCE_SECONDS)
                await self._come_to_rest()
        except TimeoutError:
            self._drop_typed()
        self._leaving = None

    def _drop_typed(self) -> None:
        """Keys for a screen that is slow to open must not reach the one behind it."""
        for event in [self._typed.get_nowait() for _ in range(self._typed.qsize())]:
            if isinstance(event, events.Key) and event.key == "ctrl+c":
                self._typed.put_nowait(event)
            else:
                self.undelivered -= 1

    def _is_stray(self, event: events.Event) -> bool:
        """Whether it goes on with a line whose field was taken away, as when one is sent home."""
        if self._typing_in in (None, self.focused) or not isinstance(event, events.Key):
            return False
        now = time.monotonic()
        paused, self._typed_at = now - self._typed_at > _PAUSE_IN_TYPING_SECONDS, now
        if paused or event.key in ("enter", "escape"):
            self._typing_in = None
        return not paused and event.key != "ctrl+c"

    async def _come_to_rest(self) -> None:
        """Follow the key up through the widgets, until the focus has stopped moving."""
        calm = 0
        while calm < _CALM_PASSES and self.screen_stack:
            target = self.focused or self.screen
            for node in target.ancestors_with_self:
                reached = asyncio.get_running_loop().create_future()
                if node.is_running and node.call_later(reached.set_result, None):
                    # Outside Textual's pilot the app has no task. Its end cancels this worker.
                    ends = [reached] if node is self else [reached, node.task]
                    await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
            calm = calm + 1 if self.screen_stack and target is (self.focused or self.screen) else 0
