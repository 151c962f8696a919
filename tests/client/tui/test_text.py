"""Whatever people write stays text, wherever the terminal shows it."""

import json
from importlib.resources import files

import pytest

from quietus_client.recording import Recording
from tests.support.terminal import SMALL

MARKUP = "[@click=app.quit][blink]x[/][/]"
ESCAPES = "\x1b]0;t\x07\x1b[2J\x9b5m\u202e"
TUTORIAL = files("quietus_core.assassins").joinpath("content/missions/tutorial.toml").read_text()


async def shows_as_text(screen, text=MARKUP):
    await screen.sees(text)
    for segment in (each for strip in screen.strips() for each in strip):
        assert not set(segment.text) & set("\x1b\x07\x9b\u202e")
        assert not segment.style or not (segment.style.blink or "@click" in segment.style.meta)


async def test_markup_in_names_chat_titles_and_missions_has_no_effect(host, connect, terminal):
    mission = TUTORIAL.replace("First Contract", MARKUP).replace("Stay out of sight", MARKUP)
    mission = mission.replace("[figures]\n", '[figures]\nvindicare.name = "[/][b]"\n')
    settings = {"title": MARKUP, "public": True}
    eve = await host("assassins", {"mission": mission}, name=MARKUP, settings=settings)
    await shows_as_text(await terminal(await connect("Cy")))

    screen = await terminal(await connect("Bo", eve.invite), SMALL)
    await shows_as_text(screen)
    await screen.press("enter")
    await screen.sees("t Play")
    await shows_as_text(screen, "[/][b]")
    screen.burst("t", "m", "p")
    await screen.sees("Players, and")
    await shows_as_text(screen)
    await screen.press("escape")

    await eve.claim("callidus", "eversor", "culexus")
    await eve.until(lambda view: len(view["table"]["seats"]) == 4)
    await eve.start()
    await shows_as_text(screen, "YOUR TURN  [/][b]")
    await eve.chat("[/]psst")
    await screen.until(lambda: screen.text.count("[/]psst") == 2, "the log and a toast")
    await shows_as_text(screen)
    await screen.command("[/]oops")
    await shows_as_text(screen, "[/]oops")
    await screen.choose(("h hint", "h"), ("Do it", "n"), ("i cards", "i"))
    await screen.sees("Deadshot")
    await shows_as_text(screen, "[/][b]")


@pytest.mark.parametrize("game", ["assassins", "tally"])
async def test_escapes_in_a_recording_never_reach_the_terminal(host, terminal, game):
    ada = await host(game, settings={"title": "Ada"})
    await ada.claim(*ada.view["table"]["roles"])
    await ada.start()
    await ada.chat("Ada")
    export, hostile = (await Recording.fetch(ada)).encode(), json.dumps(ESCAPES + "[/]")[1:-1]
    for word in (b"Ada", b"Vindicare", b"Autogun", b"Deadshot", b"Look into", b"North"):
        export = export.replace(word, hostile.encode())
    screen = await terminal(Recording.decode(export))
    await shows_as_text(screen, "[/]")
    await screen.press("l")
    await screen.sees("esc close")
    await shows_as_text(screen, "[/]")


async def test_a_recording_that_cannot_be_drawn_ends_with_its_reason(host, terminal):
    ada = await host("assassins", roles=["vindicare", "callidus", "eversor", "culexus"])
    await ada.start()
    await ada.act("vindicare", "face e")
    export = (await Recording.fetch(ada)).encode().splitlines()
    export[-1] = export[-1].replace(b'"facing":"e"', b'"facing":"up"')
    screen = await terminal(Recording.decode(b"\n".join(export)), SMALL)
    await screen.sees("REPLAY 0/1")
    screen.burst("right")
    await screen.until(lambda: screen.app.return_code == 1)
    assert isinstance(screen.app.damage, ValueError)
