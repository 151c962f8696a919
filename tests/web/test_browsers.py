"""Old browsers, pages that load in part, and files as editors save them."""

from importlib.resources import files

import pytest
from playwright.async_api import expect

from tests.web.assassins import solo_table
from tests.web.visitors import button, log, sit, status, toasts

# What Chromium has and Safari 16.0 lacks. Syntax is held to that level by the linters.
SAFARI_16 = """
const lacks = (owner, names) => names.split(" ").forEach((name) => delete owner[name]);
lacks(Map, "groupBy");
lacks(Object, "groupBy");
lacks(Array, "fromAsync");
lacks(Promise, "withResolvers try");
lacks(AbortSignal, "any");
lacks(URL, "canParse parse");
lacks(String.prototype, "isWellFormed toWellFormed");
lacks(Set.prototype, "union intersection difference symmetricDifference isSubsetOf isSupersetOf");
lacks(Iterator.prototype, "map filter flatMap forEach find some every reduce take drop toArray");
lacks(Element.prototype, "checkVisibility");
lacks(Document.prototype, "startViewTransition");
lacks(Navigator.prototype, "userActivation");
lacks(HTMLElement.prototype, "togglePopover showPopover hidePopover popover");
lacks(window, "requestIdleCallback");
addEventListener("DOMContentLoaded", () => window.toasts.removeAttribute("popover"));
"""


@pytest.mark.slow
async def test_both_games_run_on_what_safari_16_has(server, visit):
    wire = await solo_table(server)
    page = await sit(visit, server, wire, before=lambda page: page.add_init_script(SAFARI_16))
    await button(page, "Hint").click()
    await button(page, "Do it").click()
    await wire.until(lambda view: wire.events[-1]["type"] not in ("table", "round"))
    await expect(log(page)).to_contain_text(wire.events[-1]["text"])
    await button(page, "Rules").click()
    await expect(page.locator(".rules td").first).to_be_visible()
    await button(page, "Close").click()
    for _ in range(2):
        await button(page, "Share").click()
        await button(page.get_by_role("region", name="Watch link"), "Copy").click()
        await expect(page.get_by_role("dialog").locator("#toasts")).to_contain_text("copied")
        await button(page, "Close").click()
        await expect(page.get_by_role("dialog")).to_have_count(0)
        await expect(toasts(page)).to_be_attached()

    await page.get_by_label("Quietus: front page").click()
    await button(page.get_by_role("article").filter(has_text="ampaign"), "New table").click()
    await button(page, "Open the table").click()
    await expect(page.locator(".campaign .camera")).to_be_visible()


async def test_an_older_browser_gets_a_message(server, visit):
    older = "delete Array.prototype.toSorted"
    page = await visit(server.url, before=lambda page: page.add_init_script(older))
    await expect(page.get_by_text("Safari 16")).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "message"),
    [("ui/dom.js", "reload the page"), ("games/assassins/renderer.js", "could not be shown")],
)
async def test_a_module_that_does_not_load_gets_a_message(server, visitors, module, message):
    wire = await solo_table(server)

    async def lose(page):
        await page.route(f"**/{module}", lambda route: route.abort())

    page = await sit(visitors.visit, server, wire, before=lose)
    await expect(page.get_by_text(message)).to_be_visible()
    await page.unroute_all()
    await page.reload()
    await expect(status(page)).to_contain_text("Your turn")
    visitors.faults[:] = [fault for fault in visitors.faults if fault and module not in fault]


async def test_a_file_arrives_whole_in_any_unicode_encoding(server, visit):
    page = await visit(server.url)
    read = """async (bytes) => {
      const { readText } = await import("./ui/files.js");
      return readText(new File([new Uint8Array(bytes)], "m.toml")).catch((error) => error.message);
    }"""
    text = '# Bäckerei, Крепость, 要塞 🏰\r\ntitle = "Ā"\r\n'
    for encoding in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"):
        for mark in ("", "\ufeff"):
            assert await page.evaluate(read, list((mark + text).encode(encoding))) == text
    for broken in ('title = "Bäckerei"'.encode("cp1252"), text.encode("utf-32")[:-1]):
        assert "Save it as UTF-8" in await page.evaluate(read, list(broken))


@pytest.mark.slow
async def test_a_mission_in_utf_32_opens_a_table_under_its_own_title(server, visit):
    tutorial = files("quietus_core.assassins") / "content/missions/tutorial.toml"
    text = tutorial.read_text("utf-8").replace("First Contract", "Крепость 🏰")
    page = await visit(server.url, "Ann")
    await button(page.get_by_role("article", name="The Assassins"), "New table").click()
    upload = {"name": "own.toml", "mimeType": "text/plain", "buffer": text.encode("utf-32")}
    await page.get_by_label("Your own mission").set_input_files(upload)
    await button(page, "Open the table").click()
    await expect(page.locator(".seating dt:text-is('Mission') + dd")).to_have_text("Крепость 🏰")


@pytest.mark.slow
async def test_a_link_keeps_its_tokens_last_mark_and_drops_the_sentences(server, visit):
    page = await visit(server.url, "Host")
    tokens = await page.evaluate("""async () => {
      const { encodedToken, parseFragment } = await import("./address.js");
      const links = ["~secret%2E", "~secret.", "t~secret%2E).", "~secret%E2%80%9D,"];
      return [...links, `~${encodedToken("secret!")}.`].map((link) => parseFragment(link).token);
    }""")
    assert tokens == ["secret.", "secret", "secret.", "secret", "secret!"]
