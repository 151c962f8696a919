"""The assassins' board, on the guided mission, where the sentry always starts on e4."""

import asyncio
import re

import pytest

from quietus_client.games.assassins import tokens
from quietus_client.games.assassins.playback import Playback, duration_of
from quietus_client.recording import Recording
from quietus_client.tui.preferences import STRETCH, Preferences
from quietus_core.game import Move
from tests.support.terminal import LARGE, SMALL

TEAM = list(tokens.TEAM)


@pytest.fixture
async def ada(host):
    ada = await host("assassins", {"mission": "tutorial"}, roles=TEAM, seed="board")
    await ada.start()
    return ada


def place_of(screen, square):
    renderer = screen.renderer
    corner = renderer.canvas.region.offset + renderer.canvas.origin
    return corner + renderer.scale.region(renderer.plan, square).offset


def drawn_on(screen, square):
    x, y = place_of(screen, square)
    return screen.strips()[y].crop(x, x + screen.renderer.scale.across).text.strip()


async def shows(screen, square, shape):
    await screen.until(lambda: shape in drawn_on(screen, square), f"{shape} on {square}")


async def reads(screen, choice):
    """Waits until every word of the forecast is on the screen, however its lines are broken."""

    def whole():
        area = screen.renderer.query_one("#forecast").region
        rows = screen.strips()[area.y : area.bottom]
        shown = " ".join(" ".join(row.crop(area.x, area.right).text for row in rows).split())
        return all(line["text"] in shown for line in choice["forecast"])

    await screen.until(whole, str(choice["forecast"]))


async def end_round(client):
    current = client.view["game"]["round"]
    while client.view["game"]["round"] == current:
        await client.act(client.awaited[0], "end")


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["80x24", "120x40"])
async def test_the_guide_leads_to_a_silent_kill_with_every_risk_shown_first(ada, terminal, size):
    screen = await terminal(ada, size)
    await screen.sees(
        "Round 1", "Ritual 0/16", "YOUR TURN", "Look into the dark rooms", "1/8", "e end"
    )
    assert screen.renderer.selected == "callidus", "The lesson names her."
    await screen.press("2", "down", "right", "right")
    await screen.sees("Move to d6", "! Alerts Autogun cultist Arrek", "watched by a patrol")
    await screen.press("n")
    await screen.sees("Move to e3 · Nobody sees Callidus. 5 steps, for a Move action")
    await shows(screen, "c3", "┏")
    await screen.press("enter")
    await screen.sees("A silent kill", "t target")
    await screen.press("t")
    await screen.sees("Fight Autogun cultist Arrek · 100% to kill", "Nobody goes on alert.")
    await screen.press("enter")
    await screen.sees("Look into a room")
    assert "r1" not in ada.view["game"]["figures"]
    await screen.press("i")
    await screen.sees("Hit and run", "Polymorphine ●●●")


async def test_a_route_names_who_would_react_and_a_target_gives_the_odds(ada, terminal):
    await ada.act("callidus", "move e3")
    await ada.act("callidus", "fight r1")
    await ada.act("callidus", "end")
    await ada.act("eversor", "move g7")
    await end_round(ada)
    screen = await terminal(ada, SMALL)
    await screen.sees("Round 2", "e end")
    assert drawn_on(screen, ada.view["game"]["figures"]["r2"]["at"])[1] in "⇑⇒⇓⇐"
    await screen.press("3")
    offered = [choice.data for choice in await ada.choices("eversor")]
    risky = next(each for each in offered if each.get("reactions"))
    await shows(screen, risky["to"], "×")
    await screen.pilot.hover(offset=place_of(screen, risky["to"]))
    await reads(screen, risky)
    await screen.press("t")
    attack = next(each for each in offered if each["kind"] in ("shoot", "fight"))
    await screen.sees("ready to react", f"{attack['odds']['kill']:.0%} to kill")
    await reads(screen, attack)
    await screen.press("4", "x")
    await screen.sees("Soul horror · ! Nobody is near enough.", "Stun all")


async def test_a_long_forecast_is_shown_whole_and_a_shortcut_runs_no_risk_unseen(ada, terminal):
    await ada.act("eversor", "face e")
    screen = await terminal(ada, SMALL)
    await screen.choose(("x tactic", "x"))
    await screen.sees("Frenzon")
    seq = ada.seq
    await screen.press("2")
    await screen.sees("Go ahead, with this risk?")
    (meltdown,) = (each for each in await ada.choices("eversor") if each.command == "omegon")
    await reads(screen, meltdown.data)
    await screen.press("escape")
    await screen.loses("Go ahead")
    assert ada.seq == seq
    await screen.choose(("x tactic", "x"), ("Frenzon", "2"), ("Go ahead", "y"))
    await ada.until(lambda view: "eversor" not in view["game"]["figures"])


async def test_a_late_forecast_is_waited_for_and_one_that_is_overtaken_is_dropped(
    ada, terminal, monkeypatch
):
    screen = await terminal(ada, SMALL)
    await screen.sees("e end")
    await screen.until(lambda: screen.renderer.table.ready and screen.renderer.table.choices)
    table, asked, released = screen.renderer.table, [], asyncio.Event()
    assert list(table.choices) == ["callidus"]
    ask = table.ask

    async def ask_slowly(question):
        answer = await ask(question)
        asked.append(question)
        await released.wait()
        return answer

    monkeypatch.setattr(table, "ask", ask_slowly)
    await screen.press("right", "right")
    await screen.sees("Move to d5 · Working out the forecast")
    await screen.until(lambda: len(asked) == 1)
    await screen.press("enter")
    await screen.until(lambda: len(asked) == 2)
    await ada.act("callidus", "sprint")
    await screen.until(lambda: len(asked) == 3)
    assert asked == ["why callidus move d5"] * 3, "A sprint moves no figure."
    released.set()
    await screen.sees("Play has moved on")
    (move,) = (each for each in await ada.choices("callidus") if each.command == "move d5")
    await reads(screen, move.data)
    assert ada.view["game"]["figures"]["callidus"]["at"] == "b5"
    await screen.press("enter")
    await screen.sees("Callidus moves to d5.")


async def test_whatever_is_not_on_offer_is_met_with_the_reason(ada, terminal):
    screen = await terminal(ada)
    await screen.choose(("e end", "w"))
    await screen.sees("Callidus has no wound to heal.")
    await screen.press("t", "enter")
    await screen.sees("Callidus cannot see Autogun cultist Arrek")
    screen.renderer.point("a1")
    await screen.press("enter")
    await screen.sees("a1 is not a floor square.")
    await ada.act("callidus", "primaris")
    await screen.sees("uses Polymorphine")
    await screen.settled()
    await screen.press("x")
    await screen.sees("Callidus has already used a tactic")
    await ada.act("callidus", "face e")
    await screen.sees("faces east")
    await screen.settled()
    await screen.press("1", "f")
    await screen.sees("Callidus is acting")


async def test_a_doubled_key_does_not_walk_onto_the_square_of_the_dead(ada, terminal, monkeypatch):
    monkeypatch.setitem(STRETCH, "slow", 10_000)
    await ada.act("callidus", "move e3")
    Preferences(speed="slow").save()
    screen = await terminal(ada)
    await screen.choose(("t target", "t"), ("100% to kill", "enter"))
    await screen.sees("Callidus fights")
    seq = ada.seq
    await screen.press("enter")
    await screen.sees("Play has moved on")
    assert (ada.seq, ada.view["game"]["figures"]["callidus"]["at"]) == (seq, "e3")


async def test_a_hint_that_spells_out_its_route_is_previewed(ada, terminal):
    screen = await terminal(ada)
    await screen.sees("e end")
    with screen.app._context():
        screen.renderer.suggest(Move("callidus", "move c5 c4 c3"))
    await screen.sees("Move to c3", "3 steps")


async def test_without_colour_shapes_tell_everything(ada, terminal, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    screen = await terminal(ada, SMALL)
    await screen.sees("e end")
    for square, shape in {"e4": "G▽", "b5": "C▲", "d5": "!~", "c4": "•", "a1": "▓▓"}.items():
        await shows(screen, square, shape)
    assert "II" in screen.text
    await ada.act("vindicare", "move d5")
    await shows(screen, "e4", "G▼")
    with screen.app._context():
        painted = screen.app.screen._compositor.render_full_update().render_segments(
            screen.app.console
        )
    assert "Round 1" in painted
    assert not re.search(r"\x1b\[[\d;]*(?<![\d])([34][0-8]|9[0-7]|10[0-7])[;m]", painted)


def test_no_two_states_of_a_figure_share_a_shape():
    figures = [
        {"kind": kind, "facing": facing, "wounds": wounds, "status": status, "ready": ready}
        for kind in tokens.LETTERS
        for facing in "nesw"
        for wounds in (0, 1)
        for status, ready in [
            ("patrol", False),
            ("alert", False),
            ("alert", True),
            ("stunned", False),
        ]
    ]
    assert len({tokens.glyphs({}, figure) for figure in figures}) == len(figures)


async def test_the_sight_overlay_is_shown_to_spectators_and_can_be_hidden(ada, connect, terminal):
    screen = await terminal(await connect("Cy", ada.watch), SMALL)
    await screen.settled()
    await screen.sees("~")
    floor = screen.renderer.plan.floor
    watched = {square for square in floor if "~" in drawn_on(screen, square)}
    assert watched == set((await ada.ask("sight"))["sanctum"])
    await screen.press("v")
    await screen.loses("~")
    await screen.press("e")
    await screen.sees("You do not play Vindicare")
    await screen.press("b")
    await screen.sees("D△")


async def test_the_mouse_selects_points_moves_and_presses_keys(ada, terminal):
    screen = await terminal(ada)
    await screen.sees("e end")
    # The pilot's mouse repaints the screen from this task, which needs the app's context.
    with screen.app._context():
        for role, ability in (("vindicare", "Deadshot"), ("callidus", "Acrobat")):
            at = ada.view["game"]["figures"][role]["at"]
            await screen.pilot.click(offset=place_of(screen, at))
            await screen.sees(ability)
        await screen.pilot.hover(offset=place_of(screen, "e3"))
        await screen.sees("Move to e3")
        await screen.pilot.click(offset=place_of(screen, "e3"))
        await screen.sees("Callidus moves to e3.")
        await screen.click("u undo")
        await screen.until(lambda: ada.view["game"]["figures"]["callidus"]["at"] != "e3")


async def test_teammates_see_pings_and_the_route_being_considered(ada, connect, terminal):
    bo = await connect("Bo", ada.invite)
    await ada.request("assign", roles=["callidus"], player=bo.player)
    mine, theirs = await terminal(ada, SMALL), await terminal(bo, SMALL)
    await theirs.sees("e end")
    await theirs.press("n")
    await shows(mine, "c3", "╔═")
    await theirs.press("p", "escape")
    await mine.sees("Bo points at e3")
    await mine.loses("╔═")
    for nonsense in ({"role": 1}, {"role": "callidus", "board": "sanctum", "route": ["zz99"]}):
        await bo.request("signal", kind="pointer", data=nonsense)
    await bo.request("signal", kind="ping", data={"board": [], "square": {"a": 1}})
    await bo.request("signal", kind="ping", data={"board": "temple", "square": "e4"})
    await mine.sees("Bo points at e4 in the Temple")


async def test_the_chaos_phase_plays_out_until_skipped_and_early_keys_do_nothing(
    ada, terminal, monkeypatch
):
    monkeypatch.setitem(STRETCH, "slow", 10_000)
    Preferences(speed="slow").save()
    for role in TEAM[:-1]:
        await ada.act(role, "end")
    screen = await terminal(ada, SMALL)
    await screen.choose(("e end", "e"))
    await screen.sees("CHAOS", "The Chaos phase begins.", "Round 1", "space skip")
    seq = ada.seq
    await screen.press("e")
    await screen.sees("Round 2", "Ritual 1/16", "YOUR TURN", "e end")
    assert ada.seq == seq
    await screen.press("+")
    await screen.sees("Speed: normal")
    assert Preferences.load().speed == "normal"


async def test_a_burst_of_typing_goes_to_the_chat_and_not_to_the_board(ada, terminal):
    screen = await terminal(ada)
    await screen.sees("e end")
    before = ada.view["game"]
    screen.burst(*"csees", "enter")
    await screen.sees("Ada: sees")
    assert ada.view["game"] == before


async def test_the_host_picks_mission_difficulty_and_starting_squares(host, terminal, tmp_path):
    ada = await host("assassins")
    screen, start = await terminal(ada, SMALL), ada.view["table"]["options"]["start"]
    await screen.choose(("tab seats/map", "tab"), ("Vindicare", "enter"), ("swaps places", "1"))
    await ada.until(
        lambda view: view["table"]["options"]["start"]["callidus"] == start["vindicare"]
    )
    screen.burst("m", "o")
    await screen.sees("Difficulty", "ctrl+s save")
    screen.burst("right", "down", "right", "down", *"none", "enter")
    await screen.sees("There is no file at none.")
    screen.burst(*["backspace"] * 4, "enter")
    await screen.sees("The Widow's Causeway", "Take a seat")
    await ada.until(lambda view: view["table"]["options"]["difficulty"] == "hard")


async def test_events_played_out_end_where_the_patches_do(host, terminal):
    ada = await host("assassins", seed="playback")
    await ada.seat_bot(*TEAM, bot="greedy")
    await ada.start()
    await ada.until(lambda view: "outcome" in view)
    recording, captions = await Recording.fetch(ada), set()

    def standing(game):
        keys = ("board", "at", "wounds", "status")
        return {name: [each[key] for key in keys] for name, each in game["figures"].items()}

    for update in (each for each in recording if "game" in each.before):
        playback = Playback(update.before["game"])
        for event in update.events:
            seconds = 0
            for frame in playback.frames(event):
                captions.add(playback.caption().plain)
                seconds += frame
            assert seconds == pytest.approx(duration_of(event))
        assert standing(playback.game) == standing(update.view["game"])
    assert any(re.search(r"\n\[\d\] .* patrols to .*\ncards ", each) for each in captions)

    screen = await terminal(recording, SMALL)
    await screen.choose(("REPLAY 0/", "end"), ("Game over", "left"))
    await screen.loses("Game over")
    await screen.choose(("REPLAY", "right"), ("o outcome", "o"))
    await screen.sees(ada.view["outcome"]["reason"], "Together")
