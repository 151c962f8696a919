"""An owner's cards in the terminal UI: uploads, a deck, and a line carried out by hand."""

import pytest
from textual import events
from textual.widgets import Input, TextArea

from tests.client.champions.owners_box import HERO, RIDDLE, box
from tests.client.champions.test_screen import command, decision, game
from tests.support.terminal import SMALL


async def asks_in(screen, field, text):
    await screen.sees(text)
    await screen.until(lambda: isinstance(screen.app.focused, field))


@pytest.mark.slow
async def test_a_file_is_uploaded_a_villain_found_and_a_deck_mended(host, terminal, tmp_path):
    ada = await host("champions", roles=["p1"])
    screen = await terminal(ada)
    (path := tmp_path / "[b]box.json").write_text(box(), encoding="utf-16")
    await screen.click("No files of your own")
    await screen.press("enter")
    await asks_in(screen, Input, "The path of a card file")
    await screen.type(str(path))
    await screen.until(lambda: "v4" in screen.renderer.game["villains"])
    await screen.sees("[b]box.json")

    await screen.press("up", "up", "enter")
    await asks_in(screen, Input, "Ibex")
    await screen.press(*"emeu")
    await screen.loses("Ibex")
    await screen.press("enter")
    await screen.until(lambda: ada.view["table"]["options"]["villain"] == "v4")

    await screen.press("up", "enter")
    await asks_in(screen, TextArea, "Your deck")
    await screen.press("ctrl+l")
    screen.app.post_message(events.Paste("9x Spare\r\n1x [/b]\x1b[31mNonesuch"))
    await screen.sees("[/b]\ufffd[31mNonesuch")
    await screen.press("ctrl+s")
    await screen.sees("Line 2:", "9 of Spare")
    await screen.press("escape")
    await screen.loses("Your deck")
    await screen.press("enter")
    await asks_in(screen, TextArea, "9x Spare")
    await screen.press("ctrl+l")
    screen.app.post_message(events.Paste("2x Spare"))
    await screen.sees("2x Spare")
    await screen.press("ctrl+s")
    await screen.sees("Own deck of 42")


@pytest.mark.slow
async def test_an_unread_line_is_carried_out_by_keys(solo):
    screen = await solo("mulligan", size=SMALL, heroes="tern", villain="v0", cards=box())
    await screen.sees("✎ Action: Whistle 2 per player Sea jigs ✦ <script>", "[blink]", RIDDLE, HERO)
    await command(screen, "1")
    await screen.sees("BY HAND", "decks and piles")
    await decision(screen)
    await screen.click("♥12/12")
    await screen.choose(("Deal damage…", "1"))
    await asks_in(screen, Input, "how much")
    await command(screen, "5", "enter")
    assert game(screen)["cards"]["villain"]["damage"] == 5
    await command(screen, "u")
    assert "damage" not in game(screen)["cards"]["villain"]
    await screen.press("B")
    await screen.choose(("Draw cards…", "1"))
    await asks_in(screen, Input, "how much")
    await command(screen, "enter")
    await command(screen, "e")
    assert game(screen)["questions"]["p1"]["kind"] == "turn"
    assert game(screen)["players"]["p1"]["hand"] == 4
