"""The browser asks for nothing that is out of sight, and shows it as soon as it is wanted."""

import json

import pytest
from playwright.async_api import expect

from tests.web import assassins, campaigns
from tests.web.campaigns import sit, war
from tests.web.conftest import visit, visitors
from tests.web.visitors import button

__all__ = ["sit", "visit", "visitors", "war"]

_SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""

_TIMES_WITH_SIX_WAITING = """async () => {
  const { Playback } = await import("./table/playback/playback.js");
  const frame = () => ({ seq: 1, view: { game: {} }, events: [{}] });
  const stuck = { animate: () => new Promise(() => {}) };
  return [false, true].map((spectating) => {
    const playback = new Playback(frame(), stuck, () => {}, () => {});
    playback.spectating = spectating;
    for (let count = 0; count < 6; count++) playback.play(frame());
    return playback.scaled(600);
  });
}"""


@pytest.mark.slow
async def test_a_hidden_tab_catches_up_and_offers_only_tactics_that_work(server, visit):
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

    for slot in ("primaris", "omegon"):
        await expect(assassins.order(page, slot)).to_be_enabled()
    assert asked_for_choices() == 2, "One on arriving, and one on being shown again."

    await assassins.order(page, "primaris").click()
    await button(page, "Confirm").click()
    await expect(page.locator(".orders")).to_contain_text("Callidus is acting")
    await expect(page.locator(".orders [aria-disabled=false]")).to_have_count(0)


@pytest.mark.slow
async def test_a_spectator_who_falls_behind_is_shown_moves_faster(server, visit):
    page = await visit(server.url, "Cy", speed="Normal")
    assert await page.evaluate(_TIMES_WITH_SIX_WAITING) == [600, 300]


@pytest.mark.slow
async def test_a_hex_is_priced_when_it_is_picked_even_in_a_pause(war, sit):
    ada, _ = await war()
    await ada.request("pause", paused=True)
    page = await sit(ada)
    await campaigns.tile(page, "b1").click()
    await expect(campaigns.region(page, "Hex b1")).to_contain_text("would pay")
