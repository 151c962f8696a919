"""The browser asks for nothing that is out of sight, and shows it as soon as it is wanted."""

import json

import pytest
from playwright.async_api import expect

from tests.web import assassins
from tests.web.conftest import visit, visitors
from tests.web.visitors import button

__all__ = ["visit", "visitors"]

_SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.mark.slow
async def test_a_hidden_tab_and_a_tactic_out_of_turn_wait_to_be_looked_at(server, visit):
    ada = await server.open_table("assassins", {"mission": "tutorial"}, seed="board")
    bo = await server.guest(ada.invite, "Bo")
    await bo.ok("claim", roles=["eversor"])
    await ada.ok("claim", roles=["vindicare", "callidus", "culexus"])
    await ada.ok("start")
    sent = []

    async def listen(page):
        page.on("websocket", lambda socket: socket.on("framesent", lambda f: sent.append(f)))

    def asked_for_choices():
        return sum(json.loads(frame)["type"] == "choices" for frame in sent)

    page = await visit(f"{server.url}#/{ada.table}", "Bo", token=bo.token, before=listen)
    await expect(assassins.order(page, "end")).to_be_enabled()
    await page.evaluate(_SET_HIDDEN, True)
    for command in ("face e", "end"):
        await ada.act("vindicare", command)
    await ada.act("callidus", "move e3")
    await expect(page.locator(".status")).to_contain_text("Waiting for Host (Callidus)")
    await page.evaluate(_SET_HIDDEN, False)
    await expect(assassins.token(page, "callidus")).to_have_attribute("data-at", "e3")
    await expect(assassins.order(page, "end")).to_be_disabled()

    uses = ada.view["game"]["assassins"]["eversor"]["primaris"]
    await assassins.order(page, "primaris").click()
    await button(page, "Confirm").click()
    await ada.until(lambda view: view["game"]["assassins"]["eversor"]["primaris"] == uses - 1)
    assert asked_for_choices() == 2, "One on arriving, and one for the tactic."
