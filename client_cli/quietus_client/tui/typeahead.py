"""Keeps keys that are typed faster than the screen changes."""

import asyncio
from contextlib import suppress

from textual import events, on
from textual.app import App

_LONGEST_WAIT_SECONDS = 2
_CALM_PASSES = 2


class OrderlyApp(App[None]):
    """Delivers a key only when the one before it has had its effect.

    Textual sends each key to whatever has the focus when it arrives. So the first letters of a chat
    line, typed in one burst with the key that opens the line, would reach the board instead.
    """

    def __init__(self) -> None:
        super().__init__()
        self._typed: asyncio.Queue[events.Event] = asyncio.Queue()

    @on(events.Mount)
    def _begin_delivering(self) -> None:
        self.run_worker(self._deliver())

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self._typed.put_nowait(event)
        else:
            await super().on_event(event)

    async def _deliver(self) -> None:
        while True:
            await super().on_event(await self._typed.get())
            with suppress(TimeoutError):
                async with asyncio.timeout(_LONGEST_WAIT_SECONDS):
                    await self._come_to_rest()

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
