"""The assassins' board under a finger, on screens of every size."""

import math
import re
from itertools import combinations

import pytest
from playwright.async_api import expect

from tests.web.assassins import (
    board_share,
    card,
    drag,
    forecast,
    is_shown,
    next_move,
    order,
    pixel,
    solo_table,
    tap_out,
    tap_square,
    token,
    touch,
)
from tests.web.pacing import double_tap, paused, play_until
from tests.web.visitors import button, resize, sit, status

SIZES = [
    *[(360, 550), (360, 640), (375, 553), (390, 720)],
    *[(550, 360), (667, 375), (800, 360), (844, 390), (844, 340)],
    *[(768, 1024), (1024, 768), (1001, 601), (1180, 820), (1366, 650), (1440, 900)],
]
PHONES = [
    (360, 550),
    *[pytest.param(*size, marks=pytest.mark.slow) for size in [(390, 720), (550, 360), (844, 340)]],
]

_RECORD_CAPTIONS = """playback => {
  window.captions = new Set();
  const note = () => {
    for (const line of playback.querySelectorAll(".caption p")) captions.add(line.textContent);
  };
  new MutationObserver(note).observe(playback, { childList: true, subtree: true });
}"""
_SIDES = """controls => controls.map(control => {
  const { width, height } = control.getBoundingClientRect();
  return [Math.min(width, height), control.innerHTML];
})"""


async def assert_half_everywhere(page, state):
    for size in SIZES:
        await resize(page, *size)
        assert await board_share(page) >= 0.5, (state, size)
    await resize(page, *SIZES[0])


async def square_size(page):
    return (await pixel(page, "b1"))[0] - (await pixel(page, "a1"))[0]


async def behind_the_sentry(server):
    """Callidus can attack r1."""
    wire = await solo_table(server, mission="tutorial")
    await wire.act("callidus", "move e3")
    await wire.act("callidus", "face s")
    return wire


async def moves_made(page, wire):
    """Counts the page's commands, by sending a line of chat after them."""
    before = wire.seq
    await page.locator(".tabs [data-key=Chat]").tap()
    await page.get_by_label("Message").fill("done")
    await page.keyboard.press("Enter")
    while not any(event["type"] == "chat" for event in wire.events):
        await wire.reach(wire.seq + 1)
    return wire.seq - before - 1


@pytest.mark.slow
async def test_the_board_has_half_of_the_screen_in_the_tutorial(server, visit):
    page = await sit(visit, server, await solo_table(server, mission="tutorial"), **touch(360, 550))
    await expect(order(page, "end")).to_be_enabled()
    await assert_half_everywhere(page, "a lesson")
    await tap_square(page, "d5")
    await expect(button(page, "Confirm")).to_be_visible()
    for size in SIZES:
        await resize(page, *size)
        assert await board_share(page) >= 0.5, size
        assert await is_shown(page, "d5"), size
        await expect(button(page, "Confirm")).to_be_in_viewport(ratio=0.99)


@pytest.mark.slow
async def test_the_board_has_half_of_the_screen_whatever_else_is_on_it(server, visit):
    host = await server.open_table("assassins", {}, seed="browser", settings={"timer": 3000})
    guest = await server.guest(host.invite, "Bartholomew the Unhurried")
    await guest.ok("claim", roles=["vindicare", "culexus"])
    await host.ok("claim", roles=["callidus", "eversor"])
    await host.ok("start")
    await host.see_leave(guest)
    page = await sit(visit, server, host, speed="Slow", **touch(360, 550))
    await expect(order(page, "end")).to_be_enabled()
    await expect(page.get_by_role("timer")).to_be_visible()
    await assert_half_everywhere(page, "a timer")
    for size in SIZES:
        await resize(page, *size)
        side, control = min(await page.locator(".table-screen button:visible").evaluate_all(_SIDES))
        assert side >= 39.5, (size, control)
        await expect(order(page, "end")).to_be_in_viewport(ratio=0.99)
        await button(page, "Hint").tap(trial=True)
    await resize(page, *SIZES[0])

    await button(page, "Hint").tap()
    await expect(page.locator(".advice")).not_to_be_empty()
    await assert_half_everywhere(page, "a hint")
    await host.act("callidus", "end")
    await host.act("eversor", "end")
    await expect(page.locator(".offers button").first).to_be_visible()
    await expect(status(page)).to_contain_text("away")
    await assert_half_everywhere(page, "an offer")
    await page.locator(".tabs [data-key=Chat]").tap()
    await assert_half_everywhere(page, "the chat")
    if await page.get_by_label("Message").is_visible():
        await page.locator(".tabs [data-key=Chat]").tap()

    await play_until(page, ".event-card")
    await host.ok("seat_bot", roles=["vindicare", "culexus"])
    await paused(page)
    await expect(page.locator(".chaos-steps")).to_be_visible()
    await assert_half_everywhere(page, "an event card")
    await play_until(page, ".playback .die")
    await paused(page)
    await assert_half_everywhere(page, "the Chaos phase's dice")
    await page.keyboard.press("[")
    await expect(page.locator(".replay")).to_be_visible()
    await assert_half_everywhere(page, "a replay")


async def test_a_phone_shows_the_round(server, visit):
    wire = await solo_table(server)
    page = await sit(visit, server, wire, **touch(360, 550))
    shown = page.locator(".ritual-clock").get_by_text(f"Round {wire.view['game']['round']}")
    await expect(shown).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("width", "height"), PHONES)
async def test_no_tap_or_double_tap_commits_wherever_it_lands(server, visit, width, height):
    wire = await behind_the_sentry(server)
    page = await sit(visit, server, wire, **touch(width, height))
    await expect(order(page, "fight r1")).to_be_enabled()
    for _ in range(2):
        await button(page, "Zoom in").tap()
    box = await page.locator("svg.camera").bounding_box()
    for across in (0.02, 0.4, 0.8):
        for down in (0.05, 0.5, 0.99):
            await drag(
                page, "e4", box["x"] + across * box["width"], box["y"] + down * box["height"]
            )
            spot = await pixel(page, "e4")
            for _ in range(2):
                await page.touchscreen.tap(*spot)
                await expect(button(page, "Confirm")).to_have_attribute("data-key", "fight r1")
            assert await pixel(page, "e4") == spot
            assert await is_shown(page, "e4")
            await button(page, "Cancel").tap()

    # These forecasts open over the very button that was tapped.
    for key in ("fight r1", "sprint", "primaris", "e", "end"):
        box = await order(page, key).bounding_box()
        await double_tap(page, box["x"] + box["width"] - 4, box["y"] + box["height"] - 8)
        await expect(button(page, "Confirm")).to_be_enabled()
        assert await is_shown(page, "e3")
        await button(page, "Cancel").tap()
        await expect(forecast(page)).to_be_empty()
    assert await moves_made(page, wire) == 0


async def test_what_will_not_work_says_why_and_a_stale_forecast_is_withdrawn(server, visit):
    wire = await solo_table(server, mission="tutorial")
    page = await sit(visit, server, wire, **touch(375, 667))
    await expect(order(page, "end")).to_be_enabled()

    async def assert_told(command):
        answer = (await wire.ok("ask", question=f"why callidus {command}"))["answer"]
        await expect(forecast(page).locator(".why")).to_have_text(answer["why"])
        await expect(button(page, "Confirm")).to_have_count(0)
        await button(page, "Back").tap()
        await expect(forecast(page)).to_be_empty()

    for square, command in [("e4", "attack r1"), ("i5", "move i5"), ("d4", "move d4")]:
        await tap_square(page, square)
        await assert_told(command)
    facing = wire.view["game"]["figures"]["callidus"]["facing"]
    await order(page, facing).tap(force=True)
    await expect(forecast(page).locator(".why")).to_contain_text("Callidus already faces")
    await button(page, "Back").tap()

    await tap_square(page, "d5")
    offered = (await wire.ok("choices", role="callidus"))["choices"]
    move = next(choice for choice in offered if choice["command"] == "move d5")
    await expect(forecast(page).locator("p")).to_have_text([n["text"] for n in move["forecast"]])
    await expect(page.locator(".camera .ring.alerted")).to_have_count(1)
    await wire.act("callidus", "move c4")
    await expect(forecast(page)).to_be_empty()
    await expect(page.locator("#toasts")).to_contain_text("withdrawn")

    await wire.act("callidus", "sprint")
    await expect(order(page, "end")).to_be_enabled()
    await expect(order(page, "sprint")).to_be_disabled()
    await order(page, "sprint").tap(force=True)
    await assert_told("sprint")


@pytest.mark.slow
async def test_the_camera_keeps_its_scale_its_rulers_and_the_threats(server, visit):
    wire = await solo_table(server)
    page = await sit(visit, server, wire, **touch(360, 640))
    await expect(order(page, "end")).to_be_enabled()
    close = await square_size(page)
    assert close >= 32
    for label in ("c", "18"):
        ruler = page.locator(".coordinates text", has_text=re.compile(f"^{label}$"))
        await expect(ruler).to_be_in_viewport(ratio=0.9)
    figures = wire.view["game"]["figures"]
    renegades = [name for name in figures if re.fullmatch(r"r\d+", name)]
    hidden = [name for name in renegades if not await is_shown(page, figures[name]["at"])]
    marked = [name for name in hidden if figures[name]["board"] == "sanctum"]
    await expect(page.locator(".offscreen")).to_have_count(len(marked))
    await expect(page.locator(f".offscreen[data-key={marked[0]}]")).to_be_in_viewport(ratio=1)
    places = await page.locator(".offscreen").evaluate_all(
        "marks => marks.map(mark => [mark.getCTM().e, mark.getCTM().f])"
    )
    assert min(math.dist(*pair) for pair in combinations(places, 2)) > 20

    await button(page, "Temple").tap()
    await expect(token(page, "drask")).to_be_in_viewport()
    assert await square_size(page) == pytest.approx(close)

    await card(page, "eversor").tap()
    await button(page, "Show the whole board").tap()
    whole = await square_size(page)
    await card(page, "culexus").tap()
    await tap_out(page, "face w")
    await next_move(wire)
    await expect(order(page, "w")).to_be_disabled()
    assert await square_size(page) == whole < close
    await expect(page.locator(".offscreen")).to_have_count(0)


@pytest.mark.slow
async def test_a_teammate_and_the_chaos_phase_are_captioned_at_one_scale(server, visit):
    host = await server.open_table("assassins", {}, seed="browser")
    guest = await server.guest(host.invite)
    await guest.ok("claim", roles=["vindicare", "culexus", "eversor"])
    await host.ok("claim", roles=["callidus"])
    await host.ok("start")
    await host.act("callidus", "end")
    page = await sit(visit, server, host, speed="Fast", **touch(360, 550))
    await expect(card(page, "callidus")).to_contain_text("Done")
    await page.locator(".playback").evaluate(_RECORD_CAPTIONS)
    close = await square_size(page)
    await guest.reach(host.seq)
    told = len(guest.events)
    await play_until(page, ".chaos-steps [aria-current=true]", "Patrols")
    await guest.act("vindicare", "move c16")
    for role in ("vindicare", "culexus", "eversor"):
        await guest.act(role, "end")
    await paused(page)
    assert await square_size(page) == pytest.approx(close)
    await play_until(page, ".playback .die")
    await paused(page)
    assert await square_size(page) == pytest.approx(close)
    await play_until(page)
    await expect(order(page, "end")).to_be_enabled()
    events = [e for e in guest.events[told:] if e["type"] not in ("chaos", "card")]
    assert {"move", "end", "patrol"} <= {event["type"] for event in events}
    assert set(await page.evaluate("[...captions]")) == {event["text"] for event in events}


@pytest.mark.slow
async def test_typing_is_not_taken_for_keys_and_keys_work_on_any_layout(server, visit):
    wire = await server.open_table("assassins", {"mission": "tutorial"})
    await wire.ok("claim", roles=wire.view["table"]["roles"])
    page = await sit(visit, server, wire)
    await page.locator(".tabs [data-key=Chat]").click()
    await page.get_by_label("Message").press_sequentially("wait for ")
    await wire.ok("start")
    await expect(order(page, "end")).to_be_enabled()
    await page.keyboard.type("me")
    await expect(page.get_by_label("Message")).to_have_value("wait for me")
    await expect(card(page, "callidus")).to_contain_text("To act")

    await page.locator("svg.camera").focus()
    keyboard = await page.context.new_cdp_session(page)
    await keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "у", "code": "KeyE"})
    await expect(card(page, "callidus")).to_contain_text("Done")


@pytest.mark.slow
@pytest.mark.parametrize(("width", "height"), [(360, 550), (550, 360)])
async def test_a_game_is_won_by_touch_on_the_smallest_phone(server, visit, width, height):
    wire = await solo_table(server, mission="tutorial")
    page = await sit(visit, server, wire, **touch(width, height))
    while "outcome" not in wire.view:
        advice = wire.view["game"]["guide"]["advice"]
        await expect(page.locator(".lesson")).to_contain_text(advice["text"])
        await expect(card(page, advice["role"])).to_have_attribute("aria-pressed", "true")
        assert await board_share(page) >= 0.5
        await tap_out(page, advice["command"])
        await next_move(wire)
    await expect(page.get_by_role("dialog", name="Victory")).to_be_visible()


@pytest.mark.slow
async def test_following_a_hint_is_not_called_a_withdrawn_forecast(server, visit):
    wire = await solo_table(server)
    page = await sit(visit, server, wire, **touch(360, 550))
    await button(page, "Hint").tap()
    await expect(page.locator(".forecast.hinted")).to_be_attached()
    await button(page, "Do it").tap()
    await expect(page.locator(".forecast.hinted")).to_have_count(0)
    assert await page.locator("#toasts p").all_inner_texts() == []
