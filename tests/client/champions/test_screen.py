"""The Champions in the terminal UI, played by keys and by the mouse."""

import re

import pytest

from quietus_client.games.champions import captions, card_text, layout
from quietus_client.games.champions.commands import ODDS
from quietus_client.table import event_text
from quietus_client.table.drawing import draw_table
from quietus_client.typed.command import Asked
from quietus_core.game import Move
from tests.support.terminal import SMALL

TO_THE_ATTACK = ("mulligan", "form", "end", "discard")


def game(screen):
    return screen.client.view["game"]


async def decision(screen):
    await screen.settled()
    await screen.until(lambda: screen.renderer.offered or "outcome" in screen.client.view)
    return screen.renderer.offered


async def command(screen, *keys):
    """Press keys that end in a command, and wait for it to be played."""
    before = screen.client.seq
    await screen.press(*keys)
    await screen.until(lambda: screen.client.seq > before)
    await screen.settled()


async def test_a_card_says_why_not_and_then_is_played_with_another_payment(solo):
    screen = await solo("mulligan", size=SMALL)
    hand = game(screen)["hands"]["p1"]
    why = (await screen.client.ask(f"why {hand[0]}"))["why"]
    await screen.press("1")
    await screen.sees(f"× {why}"[:70], "Jab [/b]", "Ada")
    assert "If you end now" not in screen.text
    await screen.press("e")
    await screen.sees("If you end now")
    assert not re.search(r"\bp1\b", screen.text + draw_table(screen.client.view))
    await command(screen, "f")
    await screen.press("1")
    await screen.sees("Pick a lit target", "PAY", "paying with Jab [/b]")
    [suggested] = screen.renderer.offered.paying("villain")
    other = next(card for card in hand[1:] if card != suggested)
    await command(screen, "p", "enter", str(hand.index(other) + 1), "e")
    assert set(game(screen)["players"]["p1"]["discard"]) == {hand[0], other}
    await screen.press("x")
    await screen.sees("Ada: 2 discarded", "2 copies")


async def test_the_mouse_attacks_and_enlarges_and_undo_takes_back(solo):
    screen = await solo("mulligan", "form")
    await screen.click("♥30/30")
    await screen.sees("Pick a lit target")
    await screen.click("♥14/14")
    await screen.sees("♥12/14")
    await command(screen, "u")
    await screen.click("♥14/14", button=3)
    await screen.sees("Stalwart: It cannot be", "villain II")


async def test_defences_show_their_odds_and_a_card_can_be_told_never_to_ask(solo):
    screen = await solo(*TO_THE_ATTACK)
    await screen.sees("Do not defend: Ada takes 4-5", "Defend with Wren: Ada takes 3-4")
    assert (await ODDS.run(Asked(screen.client, "", "p1")))[-1].startswith("pass: Expect 4 to 5")
    await command(screen, "e")
    await screen.sees("never ask", "Pass for the rest of the phase")
    await command(screen, "n")
    assert game(screen)["settings"]["p1"]["muted"] == ["wren"]
    await screen.sees("Wren will not ask")
    assert game(screen)["round"] == 2


async def test_the_villain_phase_is_played_out_for_as_long_as_it_says(solo):
    screen = await solo("mulligan", "end", guide=True)
    await screen.sees(game(screen)["guide"]["p1"]["title"])
    renderer, updates = screen.renderer, []
    before = renderer.view
    with screen.client.listening(updates.append):
        await command(screen, "e")
    events = [event for update in updates for event in getattr(update, "events", ())]
    renderer.show(before)
    frames = [(wait, screen.text) for event in events for wait in renderer.animate_event(event)]
    assert sum(wait for wait, _ in frames) == sum(map(renderer.duration, events)) > 0
    assert any("SCHEMES" in text for _, text in frames)
    assert any("When Revealed" in text for _, text in frames)
    threats = [int(re.search(r"▲(\d+)/30", text)[1]) for _, text in frames]
    assert threats == sorted(threats)
    assert len(set(threats)) > 2
    assert threats[-1] == game(screen)["cards"]["main"]["threat"]


async def test_a_hero_and_a_villain_are_picked_beside_their_cards(host, terminal):
    ada = await host("champions", roles=["p1"])
    screen = await terminal(ada)
    await screen.sees("Plain Wren", "Jab [/b]")
    await screen.click("►")
    await screen.sees("Plain Lark")
    await screen.press("down", "down", "down", "right")
    await screen.sees("Troll", "The Plot")
    assert ada.view["table"]["options"]["villain"] == "troll"


async def take_turn(screen, offered):
    kinds = {choice.data["kind"] for choice in offered.choices}
    if "form" in kinds and game(screen)["players"][offered.role]["form"] == "alter_ego":
        await command(screen, "f")
    elif "attack" in kinds:
        await command(screen, "a", "enter")
    elif "play" in kinds:
        await command(screen, "1", "enter")
    else:
        await command(screen, *["e"] * (1 if screen.renderer.cursor.startswith("do:") else 2))


@pytest.mark.slow
async def test_a_game_with_a_defence_for_a_teammate_and_a_restart_inside_a_window(
    server, host, connect, terminal
):
    ada = await host("champions", {"heroes": "wren,lark"}, roles=["p1"], seed="a")
    bo = await connect("Bo", ada.invite)
    await bo.claim("p2")
    await ada.start()
    screen, covered, restarted = await terminal(ada, SMALL), False, False
    await screen.sees("Keep your hand")
    while "outcome" not in ada.view:
        await bo.until(lambda _: bo.seq >= ada.seq)
        if "p2" in ada.view["waiting"]:
            offers = {choice.command for choice in await bo.choices("p2")}
            hero = game(screen)["players"]["p2"]["form"] == "hero"
            wishes = ["form"] * (not hero) + ["pass", "end", "auto"]
            await bo.act("p2", next(each for each in wishes if each in {*offers, "auto"}))
            await ada.until(lambda _: ada.seq >= bo.seq)
            continue
        offered = await decision(screen)
        attacked = game(screen).get("activation", {}).get("player")
        if offered.kind == "turn":
            await take_turn(screen, offered)
        elif offered.kind == "defend" and attacked == "p2" and not covered:
            await screen.sees("Ogre attacks Bo", "Defend with Wren: Ada takes")
            await command(screen, "tab", "enter")
            covered = True
        elif offered.kind == "window" and covered and not restarted:
            assert game(screen)["activation"]["defender"] == "p1"
            asked, hurt = ada.view["prompts"]["p1"], game(screen)["cards"]["p1"]["damage"]
            await server.stop()
            await screen.sees("CONNECTION LOST")
            await server.start()
            await screen.until(lambda: ada.connected and bo.connected)
            screen = await terminal(ada, SMALL)
            await screen.sees(asked["text"][:50], "Use Wren", "Ogre attacks")
            await decision(screen)
            assert ada.view["prompts"]["p1"] == asked
            await command(screen, "enter")
            assert game(screen)["cards"]["p1"]["damage"] - hurt in (2, 3)
            restarted = True
        else:
            await command(screen, "e")
    assert covered
    assert restarted
    await screen.sees("WON", "The fight lasted", "Ada as Wren", "Bo as Lark", "Round 1:")


async def test_the_arrows_stay_in_the_list_of_defences(solo):
    screen = await solo(*TO_THE_ATTACK, size=SMALL)
    await screen.sees("► Do not defend: Ada takes 4-5", "stage I of II")
    for key, answer in (("down", "Defend with"), ("down", "Do not"), ("up", "Defend with")):
        await screen.press(key)
        await screen.sees(f"► {answer}")
    await screen.press("1")
    await screen.sees("► Do not defend")
    screen.renderer.suggest(Move("p1", "defend p1", ""))
    await screen.press("down")
    await screen.sees("► Do not defend")
    await command(screen, "down", "enter")
    assert game(screen)["activation"]["defender"] == "p1"


async def test_a_hint_names_the_cards_of_its_own_payment_or_selection(solo):
    screen = await solo()
    ada, hand = screen.client, game(screen)["hands"]["p1"]

    async def worded(line):
        return (await event_text.hint(ada, Move("p1", line, "")))[0].partition(": ")[2]

    assert await worded(f"mulligan {hand[0]} {hand[1]}") == "Swap Jab [/b], Jab [/b]"
    await ada.act("p1", "mulligan")
    await ada.act("p1", "form")
    assert await worded(f"play {hand[0]} on villain pay {hand[2]} {hand[3]}") == (
        "Play Jab [/b] on Ogre (Deal 3 damage to an enemy), paying with Jab [/b], Jab [/b]"
    )


@pytest.mark.parametrize(
    ("printed", "brief"),
    [
        ("When Defeated: Draw 1 card.", "When Defeated: Draw 1 card."),
        ("Hero Action (attack): Deal 3 damage.", "Hero: Deal 3 damage."),
        ("Max 1 per player.\nAction: Draw 1 card.", "Action: Draw 1 card."),
        ("Forced Response: After it attacks, draw.", "After it attacks, draw."),
        ("Hero Interrupt (defense): When hit, draw.", "Hero: When hit, draw."),
    ],
)
def test_a_small_card_says_when_it_works(printed, brief):
    table = {"faces": {"a": {"text": printed}}}
    assert [line.plain for line in card_text.rules_text(table, "a", brief=True)] == [brief]


@pytest.mark.parametrize(
    ("kinds", "words"),
    [
        (["any", "any"], "2"),
        (["mental", "mental", "any"], "3, with 2 mental"),
        (["same", "same"], "2 of one type"),
        (["different", "different"], "2 of different types"),
    ],
)
def test_a_price_is_told_in_words(kinds, words):
    assert card_text.price(kinds).plain == words


async def test_long_odds_are_whole_on_a_small_screen(solo):
    view = (await solo("mulligan")).client.view
    odds = {"defeat": {"p1": 0.603}, "completed": 0.004, "damage": {"p1": [4, 12]}}
    intent = captions.intent(view, odds | {"of": "round", "threat": [1, 5]})
    rows = layout.arrange(layout.Scene(view, "p1", intent=intent), 80, 18)
    drawn = " ".join(row.plain.strip() for row in rows)
    assert "60% Ada falls · 0.4% scheme completed · 1-5 threat, Ada takes 4-12" in drawn
