"""A player at a real browser."""

from contextlib import ExitStack
from unittest.mock import patch

from playwright.async_api import Locator, Mouse

from tests.web import assassins, campaigns
from tests.web.champions import players as champions
from tests.web.thebes import players as thebes

# A page is at rest when it awaits no reply, and has no short timer that could send a request.
_WATCH = """
const watched = (window.watched = { seq: 0, requests: 0, timers: new Set() });
const [set, clear, Socket] = [setTimeout, clearTimeout, WebSocket];
window.setTimeout = (work, delay = 0, ...more) => {
  const id = set(() => (watched.timers.delete(id), work(...more)), delay);
  if (delay < 500) watched.timers.add(id);
  return id;
};
window.clearTimeout = (id) => (watched.timers.delete(id), clear(id));
window.WebSocket = class extends Socket {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => {
      const { type, seq, kind, spectators } = JSON.parse(data);
      if (kind === "presence") watched.spectators = spectators;
      if (type === "ok" || type === "error") watched.requests--;
      if (type === "update" || type === "snapshot") watched.seq = seq;
    });
  }
  send(frame) {
    watched.requests++;
    // Without pulses, the page does not take a test that stalls for a server that has died.
    super.send(JSON.stringify({ ...JSON.parse(frame), pulse: undefined }));
  }
};
watched.rest = async (seq) => {
  for (let calm = 0; calm < 3; ) {
    await new Promise(requestAnimationFrame);
    calm = watched.seq >= seq && !watched.requests && !watched.timers.size ? calm + 1 : 0;
  }
};
"""


class BrowserPlayer:
    def __init__(self, page, wire):
        self._page, self._wire = page, wire

    @classmethod
    async def sit(cls, stack, visitors, url, wire):
        page = await visitors.visit(
            f"{url}#/{wire.table}",
            "Player",
            token=wire.token,
            before=lambda page: page.add_init_script(_WATCH),
        )
        stack.push_async_callback(page.context.close)
        await page.locator(".status").wait_for()
        return cls(page, wire)

    async def see_spectator(self):
        await self._page.wait_for_function("() => watched.spectators")

    async def rest(self):
        await self._page.evaluate("seq => watched.rest(seq)", self._wire.seq)

    async def check(self, role):
        """What it did not ask again must be what the server would say."""
        status = await self._wire.ok("status")
        if "outcome" not in self._wire.view:
            assert await self._page.locator(".status").text_content() == status["text"]

    async def play(self, game, role, command):
        """Whether it gave the command. If not, it has pointed at what it could."""
        with self._deliberately():
            return await getattr(self, f"_{game}")(role, command)

    def _deliberately(self):
        """A person's mouse rests on a thing before it clicks, and their eye on the result.

        Playwright's is quicker than the page's timers on some runs, and not on others.
        """

        def resting(gesture, aim=None):
            async def slowly(target, *at, **how):
                if aim:
                    await aim(target, *at)
                await gesture(target, *at, **how)
                await self.rest()

            return slowly

        move, hover, stack = resting(Mouse.move), resting(Locator.hover), ExitStack()
        stack.enter_context(patch.multiple(Mouse, move=move, click=resting(Mouse.click, move)))
        stack.enter_context(
            patch.multiple(Locator, hover=hover, click=resting(Locator.click, hover))
        )
        return stack

    async def _assassins(self, role, command):
        await assassins.click_out(self._page, role, command)
        return True

    async def _campaign(self, role, command):
        for at in filter(self._wire.view["game"]["hexes"].__contains__, command.split()):
            await campaigns.tile(self._page, at).click()
        buttons = self._page.locator(f'button[data-key^="{role} {command} "]:visible')
        if await buttons.count() != 1:
            return False
        await buttons.click()
        if await (confirm := self._page.get_by_role("dialog").get_by_text("Confirm")).count():
            await confirm.last.click()
        return True

    async def _champions(self, role, command):
        unpaid = command.partition(" pay ")[0]
        for choice in await champions.choices(self._wire, role):
            if choice["command"].partition(" pay ")[0] != unpaid or "cards" in choice:
                continue
            if choice["command"] == command:
                await champions.make(self._page, self._wire, choice)
                return True
            await champions.select(self._page, choice)
            break
        return False

    async def _thebes(self, role, command):
        for choice in await thebes.choices(self._wire, role):
            if choice["command"] == command:
                await thebes.play(self._page, self._wire, choice)
                return True
        return False
