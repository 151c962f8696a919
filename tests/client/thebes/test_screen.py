"""The Seven Gates in the terminal UI, played by keys and by the mouse."""

import random

import pytest

from quietus_client.recording import Recording
from quietus_client.tui.preferences import Preferences
from tests.support.terminal import LARGE, SMALL


def words(screen):
    """What the caption and the rest of the side say, however their lines are broken."""
    rows = screen.text.splitlines()
    left = 64 if len(rows[0]) >= LARGE[0] else 0
    return " ".join(" ".join(row[left:] for row in rows).split())


async def reads(screen, text):
    await screen.until(lambda: text in words(screen), repr(text))


async def decision(screen):
    await screen.settled()
    await screen.until(lambda: screen.renderer.offered or "outcome" in screen.client.view)


async def point(screen, spot, hurried):
    targets = list(screen.renderer.offered.targets)
    presses = (targets.index(spot) - targets.index(screen.renderer.selection.cursor)) % len(targets)
    key, back = "tab", len(targets) - presses
    keys = [key] * presses if presses <= back else ["shift+tab"] * back
    if hurried:
        screen.burst(*keys)
    else:
        await screen.press(*keys)
    await screen.until(lambda: screen.renderer.selection.cursor == spot)


async def aim(screen, command, hurried=True):
    """Use the keys until enter would play the command."""
    renderer = screen.renderer
    while True:
        picking = renderer.offered
        await point(screen, spot := picking.towards(command), hurried)
        if picking.ways(spot):
            break
        await screen.press("enter")
        await screen.until(lambda before=picking: renderer.offered is not before)
    while (shown := renderer.shown_choice).command != command:
        await screen.press("t")
        await screen.until(lambda before=shown: renderer.shown_choice is not before)


async def play(screen, command):
    await aim(screen, command)
    before = screen.client.seq
    await screen.press("enter")
    await screen.until(lambda: screen.client.seq > before)


async def mouse(screen, spot, action):
    picture = screen.app.screen.query_one("Picture")
    place = next(each for each in picture.places if each.spot == spot and each.face)
    with screen.app._context():
        await getattr(screen.pilot, action)(picture, offset=(place.start, place.line))


@pytest.mark.parametrize("size", [SMALL, pytest.param(LARGE, marks=pytest.mark.slow)])
async def test_a_build_is_seen_in_every_rotation_before_it_is_played(solo, size):
    screen = await solo(size)
    await screen.sees("Step 1 of 2", "!r3 2-4", "0 (0%)", "Ada", "Antigone")
    assert "p1" not in screen.text
    await play(screen, "place citizen2 middle1")
    await decision(screen)
    before = screen.client.seq
    await screen.press("enter")
    assert screen.renderer.shown_choice.data["kind"] == "build"
    ways = screen.renderer.offered.ways(screen.renderer.selection.cursor)
    matches = [len(way.data.get("matches", ())) for way in ways]
    assert len(screen.renderer.shown_choice.data.get("matches", ())) == max(matches)
    seen, full = set(), {each.command: each for each in await screen.client.choices("p1")}
    for _ in ways:
        await screen.press("t")
        choice = full[screen.renderer.shown_choice.command]
        await reads(screen, f"{choice.label}. {choice.data['summary']}".strip())
        seen.add(choice.data["turns"])
    assert (seen, screen.client.seq) == ({0, 1, 2, 3}, before)
    await play(screen, choice.command)
    built = screen.client.view["game"]["city"]["tiles"][choice.command.split()[2]]
    assert built["roofs"] == choice.data["roofs"]


async def test_a_path_shows_its_cost_and_the_dice_that_it_changes(solo):
    screen = await solo()
    await play(screen, "place citizen2 b3-b4 b4")
    await decision(screen)
    while screen.renderer.game["step"]["kind"] != "archon":
        await play(screen, screen.renderer.offered.choices[0].command)
        await decision(screen)
    await aim(screen, "move b4 c4")
    await reads(screen, "Pay 1 drachma")
    await reads(screen, "goes from level 2 to 1")
    await screen.sees("Lc1", " → ")
    assert screen.client.view["game"]["city"]["dice"]["b3-b4"]["level"] == 2


async def test_the_mouse_plays_only_what_it_has_shown_and_is_told_why_not(solo):
    screen = await solo()
    before = screen.client.seq
    await mouse(screen, "die:citizen2", "hover")
    await mouse(screen, "die:citizen2", "click")
    for spot, why in [
        ("action:top2", "Build its tile to open this space."),
        ("space:a1-b1", "It has no free tile beside it."),
        ("cell:b3", "Ada's archon stands on it."),
    ]:
        await mouse(screen, spot, "click")
        await mouse(screen, spot, "click")
        await reads(screen, why)
    await mouse(screen, "action:top1", "click")
    await reads(screen, "Pray, with a level 2 citizen")
    assert screen.client.seq == before
    await mouse(screen, "action:top1", "click")
    await screen.sees("Altar of Ares")


async def test_enter_pressed_ahead_never_answers_a_decision_that_was_not_shown(solo):
    screen = await solo()
    await aim(screen, "place citizen2 top1")
    before = screen.client.seq
    with screen.app._context():
        for _ in range(3):
            screen.renderer.action_pick()
    await screen.sees("Altar of Ares")
    await decision(screen)
    assert screen.client.seq == before + 1


async def test_a_lesson_is_read_first_and_then_leads_to_its_advice(solo):
    screen = await solo(SMALL, guide=True, name="[red]Al[/]")
    guide = screen.client.view["game"]["guide"]["p1"]
    await reads(screen, guide["text"])
    await screen.sees("[red]Al[/]")
    while not screen.renderer.shown_choice:
        await screen.press("enter")
    assert screen.renderer.shown_choice.command == guide["advice"]["command"]
    await reads(screen, "The guide's choice.")
    await reads(screen, guide["advice"]["text"].split(". ")[-1])


async def test_antigones_turn_is_played_out_and_its_length_reported(solo):
    Preferences(speed="normal").save()
    screen = await solo()
    heard = []
    with screen.client.listening(heard.append):
        while screen.client.view["game"]["step"]["kind"] != "end":
            await screen.client.act("p1", (await screen.client.choices("p1"))[-1].command)
        await screen.client.act("p1", "end")
        await screen.sees("PLAYING OUT")
        await reads(screen, "Antigone's card")
    hers = [event for event in heard[-1].events if event.get("role") == "antigone"]
    renderer = screen.renderer
    with screen.app._context():
        played = sum(seconds for event in hers for seconds in renderer.animate_event(event))
    assert played == pytest.approx(sum(map(renderer.duration, hers)))
    assert played > 2


@pytest.mark.slow
async def test_a_whole_game_by_keys(host, terminal):
    ada = await host("thebes", {"houses": "1"}, roles=["p1"], seed="whole")
    screen, whim = await terminal(ada, SMALL), random.Random(1)
    await screen.sees("Rival houses")
    await ada.start()
    await screen.sees("Round 1/10")
    while True:
        await decision(screen)
        if "outcome" in ada.view:
            break
        renderer = screen.renderer
        drawn = {place.spot for place in screen.app.screen.query_one("Picture").places}
        assert renderer.selection.cursor in drawn, screen.text
        chance = whim.choice(renderer.offered.choices).command
        await play(screen, chance if whim.random() < 0.2 else (await ada.hint()).command)
    await screen.sees("By source", "+ Council", str(ada.view["outcome"]["scores"]["p1"]))
    await screen.press("end")
    await screen.sees("VP by round")
    assert "P1" not in screen.text.upper()

    replay = await terminal(await Recording.fetch(ada), LARGE)
    await replay.press("pagedown", "right", "shift+right", "shift+down", *"234567")
    await replay.sees("By source")


@pytest.mark.slow
async def test_the_guided_game_opens_from_the_home_screen(connect, terminal):
    screen = await terminal(await connect("Ada"))
    await screen.sees("The Seven Gates")
    row = next(n for n, line in enumerate(screen.text.splitlines()) if "The Seven Gates" in line)
    assert "Tutorial" in screen.text.splitlines()[row + 1]
    with screen.app._context():
        await screen.pilot.click(offset=(screen.text.splitlines()[row + 1].index("Tut"), row + 1))
    await screen.sees("Lesson 1 of", "Antigone")
