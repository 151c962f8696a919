"""An owner's cards on a small phone: uploads, a deck, and a line carried out by hand."""

import pytest
from playwright.async_api import expect

from tests.client.champions.owners_box import HERO, RIDDLE, box
from tests.web.champions.players import (
    SMALL_PHONE,
    asked,
    card,
    confirm,
    keys,
    question,
    says,
    solo,
    until_turn,
)
from tests.web.visitors import button, sit


def upload(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode("utf-16")}


@pytest.mark.slow
async def test_files_are_uploaded_a_villain_found_and_a_deck_mended(server, visit):
    wire = await server.open_table("champions")
    await wire.ok("claim", roles=["p1"])
    page = await sit(visit, server, wire, **SMALL_PHONE)
    files = {"cut.json": '[{"code":', "huge.json": "x" * 300_000, "<i>box.json": box()}
    await page.get_by_label("Add card files").set_input_files([upload(*f) for f in files.items()])
    await expect(page.locator(".card-file bdi")).to_have_text("<i>box.json")
    await expect(page.locator(".reasons li")).to_contain_text(["cut.json", "huge.json is too"])
    await page.get_by_label("Find a villain").fill("emeu")
    await expect(page.locator(".muster .pick")).to_have_count(1)
    await page.locator(".muster .pick").click()
    await wire.until(lambda view: view["table"]["options"]["villain"] == "v4")

    seat, deck = wire.view["preview"]["seats"]["p1"], page.locator("button.deck").first
    spare = next(code for code in seat["pool"] if code not in seat["deck"])
    await deck.click()
    await page.locator(f'.slot[data-key="{spare}"]').get_by_text("+", exact=True).click()
    await button(page, "Save deck").click()
    await wire.until(lambda view: spare in view["preview"]["seats"]["p1"]["deck"])
    await expect(deck).to_have_text("Own deck")
    await expect(button(page, "Save deck")).to_be_disabled()

    typed = f"9x {spare}\n1x Nonesuch"
    await button(page, "Paste or upload").click()
    await page.get_by_label("Deck list").fill(typed)
    await button(page, "Use this list").click()
    await expect(page.locator("dialog .reasons li")).to_contain_text(["Line 2", "9 of"])
    await page.reload()
    await deck.click()
    await expect(page.get_by_label("Deck list")).to_have_value(typed)
    await page.get_by_label("Open a file").set_input_files(upload("deck.txt", seat["list"]))
    await wire.until(lambda view: view["preview"]["seats"]["p1"]["deck"] == sorted(seat["deck"]))
    await button(page, "Close").click()

    await button(page, "Hero and aspect").click()
    await expect(page.locator("dialog footer")).to_contain_text("replaces the deck")
    await page.locator('.pick[data-key="tern"]').click()
    await page.locator("dialog .primary").click()
    await expect(page.locator(".lobby-seat .name").first).to_have_text(HERO)
    await expect(page.locator(".lobby-seat").first).to_contain_text("2 of 3 cards understood")


@pytest.mark.slow
async def test_an_unread_line_is_carried_out_by_touch(server, visit):
    wire = await solo(server, heroes="tern", villain="v0", cards=box())
    await until_turn(wire)
    page = await sit(visit, server, wire, **SMALL_PHONE)
    await asked(page, wire)
    riddle = card(page, wire.view["game"]["hands"]["p1"][0])
    await expect(riddle.locator(".name")).to_have_text(RIDDLE)
    await expect(riddle.locator(".unread i")).to_have_text("Sea")
    await expect(riddle.get_by_role("img", name="per player")).to_have_count(1)
    await riddle.tap()
    await confirm(page).tap()
    await expect(says(page).locator(".quoted")).to_contain_text("<script> [blink]backwards.")
    await wire.until(lambda _: question(wire) == "by_hand")
    await asked(page, wire)

    async def change(control, health):
        await control.tap()
        await expect(card(page, "villain").locator(".gauge")).to_have_text(f"{health}/12")
        await wire.status()
        await asked(page, wire)

    damage = page.get_by_role("group", name="Deal damage", exact=True)
    await card(page, "villain").tap()
    await change(button(damage, "4"), 8)
    await change(button(keys(page), "Undo"), 12)
    await card(page, "villain").tap()
    await change(button(damage, "3"), 9)
    await button(keys(page), "Done").tap()
    await wire.until(lambda _: question(wire) == "turn")
    await asked(page, wire)

    await button(page, "By hand").tap()
    await card(page, "villain").tap()
    await damage.get_by_label("A larger amount").select_option("9")
    await expect(page.locator("dialog.ending .victor")).to_contain_text("Victorious")
    assert await page.locator("img[src=x], body script:not([src]), u").count() == 0
