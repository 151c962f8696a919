"""The front page's own games, the daily challenge, and learning from a replay."""

import re

import pytest
from playwright.async_api import expect

from quietus_client import Client
from quietus_client.recording import Recording
from quietus_client.recording.dice import check_dice
from tests.support.past_games import (
    begin,
    finish_tally,
    fix_the_day,
    lose_tutorial,
    shorten_reviews,
    stand_still,
)
from tests.web.assassins import board_share, touch
from tests.web.pacing import rest
from tests.web.visitors import Line, button, choose, open_pane, sit, status, toasts, total

pytestmark = pytest.mark.slow


@pytest.fixture
async def ada(server):
    async with Client(server.url, "Ada") as client:
        yield client


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


async def test_games_are_listed_paged_exported_replayed_and_played_again(server, visit, ada):
    await begin(ada, "tally", {"goal": 1}, settings={"title": "<b>Rolled</b>"})
    await ada.act("north", "note secret")
    await ada.act("north", "roll")
    await begin(ada, "tally", {}, settings={"title": "Due"})
    for number in range(21):
        await finish_tally(ada, f"Game {number}")
    await ada.create("tally", settings={"title": "Later"})
    page = await visit(server.url, "Ada", token=ada.token)

    unfinished = region(page, "Your unfinished games").get_by_role("link")
    await expect(unfinished).to_contain_text(["DueYour turn", "LaterIn the lobby"])
    await expect(region(page, "Your record")).to_contain_text("22 of 22")
    finished = region(page, "Your finished games").get_by_role("link")
    await button(page, "Finished games and record ↓").click()
    await expect(finished.first).to_be_in_viewport()
    for count in (5, 15):
        await expect(finished).to_have_count(count)
        await button(page, "Show earlier games").click()
    await expect(finished).to_have_count(22)
    await expect(button(page, "Show earlier games")).to_be_hidden()

    async with page.expect_download() as saving:
        await choose(page, "More for <b>Rolled</b>", "Export")
    saved = await (await saving.value).path()
    assert check_dice(Recording.read(saved)).startswith("Verified")
    assert "secret" not in saved.read_text()

    await finished.first.click()
    await expect(page.get_by_role("group", name="Replay")).to_contain_text("0 / 1")
    await expect(total(page)).to_have_text("0")
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await page.go_back()
    await choose(page, "More for Game 20", "Play again")
    await expect(status(page)).to_contain_text("Start when you are ready")


async def test_the_daily_challenge_warns_of_hints_and_ends_on_the_ladder(server, visit, ada):
    fix_the_day(server)
    line, clipboard = Line(), ["clipboard-read", "clipboard-write"]
    page = await visit(server.url, token=ada.token, before=line.tap, permissions=clipboard)
    daily = region(page, "Daily challenge")
    await button(daily, "Play it").click()
    await page.get_by_label("Your name").fill("Ada")
    # The warning does not depend on whether the table's status has come yet.
    line.loses = lambda frame: '"may_fork"' in frame
    await button(page, "Begin").click()
    await button(page, "Hint").click()
    await rest(page)
    assert line.lost and not line.requests("hint")
    line.catch_up()
    await button(page.get_by_role("dialog"), "Cancel").click()
    await expect(status(page)).to_contain_text("Your turn")
    await expect(button(page, "Daily counts")).to_be_visible()
    await ada.join(table=page.url.rpartition("/")[2])
    assert not (await ada.request("status"))["daily"]["hints"]
    await choose(page, "Hint", "Take the hint")
    await expect(page.locator(".advice p")).to_be_visible()
    await page.get_by_label("Quietus: front page").click()
    await expect(button(daily, "Carry on with it")).to_be_visible()
    await stand_still(ada)

    await button(daily, "Carry on with it").click()
    await button(page, "Put my name on the ladder").click()
    await button(page, "Copy my result").click()
    await expect(toasts(page)).to_contain_text("copied")
    assert "with hints · first attempt" in await page.evaluate("navigator.clipboard.readText()")
    await expect(button(page, "Take my name off the ladder")).to_be_visible()
    await button(page, "See the ladder").click()
    ladder = page.get_by_role("dialog", name="the daily ladder")
    await expect(ladder.get_by_role("row")).to_contain_text("Ada (you)Lost · hints")
    await button(ladder, "The day before").click()
    await expect(ladder).to_contain_text("Nobody has entered")


async def test_a_phone_reviews_a_loss_plays_on_from_it_and_leaves_the_tutorial(
    server, visit, ada, monkeypatch
):
    shorten_reviews(monkeypatch)
    await lose_tutorial(ada)
    lost, following = ada.table, ada.view["outcome"]["next"]
    page = await sit(visit, server, ada, "Ada", **touch(360, 550))
    await button(page, "See where it turned").tap()
    replay = page.get_by_role("group", name="Replay")
    turns = page.get_by_role("list", name="Turning points")
    await expect(turns.locator("[aria-pressed=true] .worse")).to_be_visible()
    await button(page, "Review").tap()
    await replay.locator("input").fill("0")
    await button(replay, "Next round").tap()
    await expect(replay).to_contain_text("Round 2")
    board = await page.locator("svg.camera").bounding_box()
    await button(page, "The enemy's move").tap()
    await expect(page.locator(".forecast .wording p").nth(2)).to_be_in_viewport()
    assert await page.locator("svg.camera").bounding_box() == board
    await button(page, "Hide").tap()
    await button(page, "Hint").tap()
    await expect(page.locator(".advice p")).to_be_visible()
    await expect(button(page, "Do it")).to_be_hidden()
    await button(page, "Dismiss the hint").tap()
    assert await board_share(page) >= 0.5
    await page.keyboard.press("Escape")

    await replay.locator(".turning rect").last.tap(force=True)
    await open_pane(page, "Review")
    turn = page.get_by_role("list", name="Turning points").get_by_role("button").last
    await expect(turn).to_have_attribute("aria-pressed", "true")
    await expect(turn).to_contain_text(re.compile(r"(Decisions|Luck): [−+]\d+ points"))
    await expect(region(page, "Review")).to_contain_text("margin of error")
    reached = int(re.search(r"In round (\d+)", await turn.text_content())[1])
    await button(replay, "Play from here").tap()
    await expect(status(page)).to_contain_text("Your turn")
    await ada.join(table=page.url.rpartition("/")[2])
    assert (ada.view["table"]["fork"]["table"], ada.view["game"]["round"]) == (lost, reached)

    await button(page, "Fork practice").tap()
    await expect(page.get_by_role("dialog")).to_contain_text("does not count")
    await button(page, "Back to the original game").tap()
    await expect(replay).to_contain_text(f"Round {reached}")
    await page.set_viewport_size({"width": 1024, "height": 768})
    await expect(replay.locator(".turning rect").last).to_be_attached()
    assert await board_share(page) >= 0.5
    await page.set_viewport_size({"width": 360, "height": 550})
    await button(page, "Leave the replay").tap()
    await choose(page, "More that you can do", "Result")
    await button(page, following["label"]).tap()
    await expect(status(page)).to_contain_text("Your turn")
    await ada.join(table=page.url.rpartition("/")[2])
    assert ada.view["table"]["options"]["difficulty"] == following["options"]["difficulty"]
