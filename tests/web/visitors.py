"""People with browsers, and the steps that every test of the browser client takes."""

import json
import os
import shutil

from playwright.async_api import expect

PATIENCE = 30_000
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-sync"]
_ECHO = '"id":"echo"'
"""Marks the frames by which pacing/page.js learns that the server has no more to say."""

expect.set_options(timeout=PATIENCE)


def find_chromium():
    """The headless shell builds no window round a page, which saves a second of CPU for each."""
    usual = ("chromium-headless-shell", "chromium", "chromium-browser")
    names = (os.environ.get("QUIETUS_TEST_CHROMIUM", ""), *usual)
    return next(filter(None, map(shutil.which, names)), None)


class Visitors:
    def __init__(self, browser):
        self.browser = browser
        self.faults = []

    @classmethod
    async def launch(cls, playwright, chromium):
        return cls(await playwright.chromium.launch(executable_path=chromium, args=_FLAGS))

    async def visit(self, url, name=None, *, speed="Instant", token=None, before=None, **device):
        """Without a `name`, a first visit. `before` is awaited with the page before it loads."""
        base = url.partition("#")[0]
        origin = "/".join(base.split("/")[:3])
        stored = [
            {"name": f"quietus{base.removeprefix(origin)}{key}", "value": json.dumps(value)}
            for key, value in {"name": name, "speed": speed, "token": token}.items()
            if value
        ]
        state = {"cookies": [], "origins": [{"origin": origin, "localStorage": stored}]}
        context = await self.browser.new_context(storage_state=state, **(DESKTOP | device))
        context.set_default_timeout(PATIENCE)
        context.on("console", self._hear)
        context.on("weberror", lambda fault: self.faults.append(fault.error.stack))
        context.on(
            "request",
            lambda sent: (
                sent.url.startswith((base, f"blob:{origin}")) or self.faults.append(sent.url)
            ),
        )
        page = await context.new_page()
        if before:
            await before(page)
        await page.goto(url)
        return page

    def _hear(self, message):
        # Chromium logs each try to reach a server that a test has stopped.
        refused = message.text.startswith("WebSocket connection to")
        # A `Line` relays from a script with no address, which can write to a socket just closed.
        relayed = message.text.startswith("WebSocket is already") and not message.location["url"]
        if message.type == "error" and not (refused or relayed):
            self.faults.append(f"{message.text} ({message.location['url']})")


class Line:
    """Stands between a page and the server, and can lose what either says.

    Without the server's `pulse`, a page does not give up its socket for a reply that is held back.
    """

    def __init__(self, pulse=False):
        self._pulse = pulse
        self.loses = lambda frame: False
        self.lost = []
        self.sent = []
        self.down = False
        self.mute = False

    async def tap(self, page):
        await page.route_web_socket("**/ws", self._connect)

    def requests(self, kind):
        """Each only once, though a page repeats what is unanswered on a new socket."""
        return list({sent["id"]: sent for sent in self.sent if sent["type"] == kind}.values())

    def catch_up(self):
        """Delivers what was lost, and loses no more."""
        self.loses = lambda frame: False
        while self.lost:
            self.socket.send(self.lost.pop(0))

    def _connect(self, socket):
        self.socket = socket
        silent = False

        def pass_on(frame):
            # As on a real network, a socket that has fallen silent never speaks again.
            nonlocal silent
            silent |= self.down
            lost = _ECHO not in frame and (silent or self.loses(frame))
            (self.lost.append if lost else socket.send)(frame)

        def record(frame):
            if _ECHO in frame:
                server.send(frame)
                return
            self.sent.append(request := json.loads(frame))
            if request["type"] == "hello" and not self._pulse:
                frame = json.dumps(request | {"pulse": False})
            if not self.mute:
                server.send(frame)

        server = socket.connect_to_server()
        server.on_message(pass_on)
        socket.on_message(record)


async def sit(visit, server, wire, name="Host", **device):
    """A page of the wire's player, at its table."""
    return await visit(f"{server.url}#/{wire.table}", name, token=wire.token, **device)


async def resize(page, width, height):
    await page.set_viewport_size({"width": width, "height": height})


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def learn(page, title="The Assassins"):
    """The front page's button for a guided game."""
    return button(page.get_by_role("article", name=title), "Learn to play")


def status(page):
    return page.locator(".status")


def total(page):
    return page.locator(".position dt:text-is('Total') + dd")


async def seconds_shown(page):
    minutes, seconds = (await page.get_by_role("timer").inner_text()).split(":")
    return 60 * int(minutes) + int(seconds)


def toasts(page):
    return page.locator("#toasts")


def chat(page):
    return page.locator(".feed[aria-label=Chat]")


def log(page):
    return page.locator(".feed[aria-label=Log]")


async def open_pane(page, name):
    tab = page.locator(f".tabs [data-key='{name}']")
    if await tab.get_attribute("aria-expanded") != "true":
        await tab.click()


def seat(page, label):
    return page.get_by_role("listitem", name=label, exact=True)


async def take(page, *labels):
    await open_pane(page, "Table")
    for label in labels:
        await button(seat(page, label), "Take").click()
        await expect(seat(page, label)).to_contain_text("You")


async def choose(page, menu, item):
    await button(page, menu).click()
    await button(page.get_by_role("dialog"), item).click()


async def read_link(page, title):
    """Reads a link off the open dialog, and closes it."""
    row = page.get_by_role("region", name=title)
    await button(row, "Show").click()
    link = await row.get_by_role("textbox").input_value()
    await button(page, "Close").click()
    return link


async def shared_link(page, title):
    await button(page, "Menu").wait_for()
    if not await button(page, "Share").is_visible():
        await button(page, "Menu").click()
    await button(page, "Share").click()
    return await read_link(page, title)


async def say(page, text):
    await open_pane(page, "Chat")
    await page.get_by_label("Message").fill(text)
    await page.keyboard.press("Enter")
