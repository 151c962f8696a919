"""A game of the assassins from lobby to rematch, by keys alone."""

import pytest

from quietus_client.games.assassins import tokens
from tests.support.terminal import SMALL

SINGLE_KEYS = {"end": "e", "sprint": "s", "heal": "w"}


async def walk_cursor(screen, square):
    (x, y), (to_x, to_y) = (
        screen.renderer.plan.cells[at] for at in (screen.renderer.cursor, square)
    )
    across = ["right"] * (to_x - x) + ["left"] * (x - to_x)
    screen.burst(*across, *["down"] * (to_y - y), *["up"] * (y - to_y))
    await screen.until(lambda: screen.renderer.cursor == square, f"the cursor on {square}")


async def play_by_keys(screen):
    """Work out a good command behind the screen's back, and then give it as a person would."""
    client, renderer = screen.client, screen.renderer
    role, command, _ = await client.hint()
    await screen.settled()
    before, (verb, *words) = client.view["game"], command.split()
    await screen.press(str(list(tokens.TEAM).index(role) + 1))
    await screen.until(
        lambda: (renderer.selected, renderer.cursor) == (role, before["figures"][role]["at"])
    )
    await screen.settled()
    listed = [each.command for each in renderer.offers() if each.data["kind"] != "move"]
    if verb in SINGLE_KEYS:
        await screen.press(SINGLE_KEYS[verb])
    elif verb == "move" and len(words) == 1:
        await walk_cursor(screen, words[0])
        await screen.sees(f"Move to {words[0]}")
        await screen.until(lambda: renderer.foreseen, "its forecast")
        await screen.press("enter")
    elif command in listed:
        await screen.press("a")
        await screen.until(lambda: renderer.previewed, "the menu of actions")
        screen.burst(*["down"] * listed.index(command), "enter")
    else:
        await screen.command(command)
    await screen.until(lambda: client.view["game"] is not before, f"{role} to {command}")


@pytest.mark.slow
async def test_two_players_a_bot_and_a_spectator_play_through_a_restart(
    host, connect, terminal, server
):
    ada = await terminal(await host("assassins", {"mission": "tutorial"}, seed="by keys"))
    bo = await terminal(await connect("Bo", ada.client.invite), SMALL)
    await ada.choose(("Still free: Vindicare", "enter"), ("t Play Vindicare", "t"))
    await bo.choose(("Still free: Callidus", "down"), ("Callidus", "enter"), ("t Play", "t"))
    await ada.sees("Still free: Eversor")
    await ada.press("down", "down", "enter")
    await ada.choose(("t Play Eversor", "t"), ("Still free: Culexus", "down"))
    await ada.choose(("Culexus", "enter"), ("Give Culexus to a bot", "b"))
    await ada.sees("Which bot?")
    await ada.click("greedy")
    await ada.choose(("Start the game", "end"), ("Start the game", "enter"))
    await bo.sees("YOUR TURN", "Stay out of sight")
    cy = await terminal(await connect("Cy", ada.client.watch), SMALL)
    await cy.sees("watching", "Round 1")

    restarted = False
    while "outcome" not in ada.client.view:
        if not restarted and ada.client.view["game"]["round"] == 2:
            await server.stop()
            await bo.sees("CONNECTION LOST")
            await server.start()
            await ada.until(lambda: all(each.client.connected for each in (ada, bo, cy)))
            restarted = True
        await ada.until(
            lambda: (
                ada.client.seq == bo.client.seq
                and (ada.client.awaited or bo.client.awaited or "outcome" in ada.client.view)
            )
        )
        if mover := next((each for each in (bo, ada) if each.client.awaited), None):
            await play_by_keys(mover)
            await ada.until(lambda: ada.client.seq >= bo.client.seq)

    outcome = ada.client.view["outcome"]
    assert restarted
    assert outcome["result"] == "won"
    for screen in (ada, bo, cy):
        await screen.sees("WON", outcome["reason"], f"{outcome['round']} rounds")
        await screen.press("end")
        await screen.sees("Together")
    totals = next(line for line in bo.text.splitlines() if "Together" in line)
    assert totals.split()[2] == str(outcome["stats"]["steps"])
    assert ada.bells >= 2
    assert cy.bells == 0

    first = ada.client.table
    await ada.press("a")
    await cy.until(lambda: "rematch" in cy.client.view["table"])
    await bo.press("a")
    await cy.press("a")
    await cy.until(lambda: ada.client.table == bo.client.table == cy.client.table != first)
    assert bo.client.roles == ["callidus"]
    assert cy.client.access == "spectator"
