"""The terminal UI, for a game that has no renderer or brings its own."""

from importlib.metadata import EntryPoint

import pytest

from quietus_client.games import registry
from tests.support.terminal import SMALL


async def test_two_open_prompts_are_shown_and_both_answered(trio, terminal):
    ada, bo = trio
    screen = await terminal(bo, SMALL)
    await ada.act("p1", "call")
    await screen.sees("P2: Match the call?", "P3: Match the call?")
    await screen.settled()
    await screen.press("enter")
    await screen.loses("P2: Match the call?")
    await screen.settled()
    await screen.command("p3 match")
    await ada.until(lambda view: view["game"]["pot"] == 2)


async def test_a_key_pressed_twice_does_not_answer_the_next_prompt(shop, host, terminal):
    ada = await host("shop", roles=["buyer"])
    await ada.start()
    screen = await terminal(ada)
    await screen.settled()
    table = screen.renderer.table
    with screen.app._context():
        for _ in range(2):
            table.play("buyer", table.choices["buyer"][1])
    await screen.sees("Look again")
    assert ada.view["game"]["paid"] == ["gold"]


async def test_a_choice_is_varied_and_the_scores_shown(shop, host, terminal):
    ada = await host("shop", roles=["buyer"])
    await ada.start()
    screen = await terminal(ada, SMALL)
    await screen.choose(("Pay…", "enter"), ("[x] Gold coin", "space"), ("You have 0", "enter"))
    await screen.press("down", "space", "enter")
    await screen.sees("too little", "[x] Silver coin")
    await screen.press("down", "down", "space", "enter")
    await ada.until(lambda view: view["game"]["paid"] == ["silver copper"])
    await screen.settled()
    await screen.choose(("Pay…", "enter"), ("[x] Gold coin", "enter"))
    await screen.sees("All is paid.", "2.5  Buyer (Ada)")
    assert ada.view["game"]["paid"][1] == "exactly gold"


async def test_a_flag_and_several_are_set_in_the_form(shop, host, terminal):
    ada = await host("shop")
    screen = await terminal(ada, SMALL)
    await screen.click("Change the options")
    await screen.sees("‹ No ›", "Fine silk ›")
    await screen.press("right", "down", "enter")
    await screen.choose(("[x] Fine silk", "end"), ("Pick 1 to 2", "space"), ("[x] Green", "enter"))
    await screen.choose(("Fine silk, Green tea ›", "ctrl+s"))
    await ada.until(lambda v: v["table"]["options"] == {"haggle": True, "wares": ["silk", "tea"]})


async def test_a_seats_holder_sets_its_options_in_the_lobby(host, connect, terminal):
    ada = await host("auction", roles=["p1"])
    bo = await connect("Bo", ada.invite)
    await bo.claim("p2")
    screen = await terminal(bo, SMALL)
    await screen.sees("free, optional")
    await screen.click("Set up P2")
    await screen.sees("What everyone knows you by.")
    await screen.type("Onward")
    await screen.sees("Motto: Onward")
    assert bo.view["table"]["role_options"]["p2"] == {"motto": "Onward"}


async def test_a_turn_is_undone_and_a_replay_shows_ones_own_secret(trio, terminal):
    ada, _ = trio
    screen = await terminal(ada)
    await screen.settled()
    for line in ("raise", "raise"):
        pot = ada.view["game"]["pot"]
        await screen.command(line)
        await screen.sees(f"pot: {pot + 1}")
    await screen.press("U")
    await screen.sees("pot: 0")
    await screen.press("z")
    await screen.sees("REPLAY", f"stakes: p1 {ada.view['game']['stakes']['p1']}")


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("def position(self): return styled('The pot is ', str(self.game['pot']))", "The pot is 0"),
        ("1 / 0", "ZeroDivisionError"),
    ],
)
async def test_another_package_registers_a_renderer(
    trio, terminal, tmp_path, monkeypatch, request, source, shown
):
    module = f"board_{len(source)}"
    imports = "from quietus_client.tui import ListRenderer, styled"
    (tmp_path / f"{module}.py").write_text(f"{imports}\nclass Board(ListRenderer):\n    {source}\n")
    monkeypatch.syspath_prepend(tmp_path)
    entry = EntryPoint("auction", f"{module}:Board", "quietus.renderers")
    monkeypatch.setitem(registry._entries(), "auction", entry)
    registry.hooks_for.cache_clear()
    request.addfinalizer(registry.hooks_for.cache_clear)
    screen = await terminal(trio[0])
    await screen.sees(shown)
    await screen.click("Raise")
    await trio[0].until(lambda view: view["game"]["pot"] == 1)
