"""Lines that are not understood: the stop, the `manual` commands, and what bots make of them."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from quietus_core.bots import turn_of
from quietus_core.champions import GAME, model
from quietus_core.champions.bots.random_player import RandomPlayer
from quietus_core.champions.bots.tactician import Tactician
from quietus_core.champions.by_hand.command import EDITS
from quietus_core.champions.rules import figures, zones
from quietus_core.champions.rules.state import State, restored
from quietus_core.champions.text.compiler import compile_record
from quietus_core.champions.text.words import Lexicon
from quietus_core.dice import RandomDice
from quietus_core.game import Refused
from tests.core.champions.scenes import CARDS, scene, worded

RIDDLE = "Whistle a jig backwards."
P1, P2 = frozenset(["p1"]), frozenset(["p2"])


def table(kind="support", text=RIDDLE, **changes):
    """A scene in which Gizmo's text is compiled as an owner's card is."""
    state = scene(kind, "", **changes).state()
    record = {"type_code": kind, "text": text}
    program = compile_record(record, "gizmo", Lexicon(["Gizmo"], []), lenient=True)
    content = state.content
    read = {"abilities": program.abilities, "unread": program.unread, "text": text}
    face = content.faces["gizmo"] = replace(content.faces["gizmo"], **read)
    content.card_faces |= {card: face for card in content.card_faces if card.startswith("gizmo")}
    content.index_faces()
    return state


def after(state, commands):
    """Commands are p1's unless they say not. The game is stored and loaded before each."""
    events = []
    for line in filter(None, map(str.strip, commands.split(";"))):
        role, command = line.split(" ", 1) if line[:2] in ("p1", "p2") else ("p1", line)
        stored = msgspec.json.decode(msgspec.json.encode(GAME.dump(state), order="sorted"))
        state = State(state.content, restored(stored))
        state, more = GAME.apply(state, role, command, RandomDice(Random(0)))
        events += more
    return state, events


def refusal(state, command, role="p1"):
    with pytest.raises(Refused) as refused:
        GAME.apply(state, role, command, RandomDice(Random(0)))
    return refused.value.why


def texts(events):
    return [event.text for event in events]


def asked(state):
    return state.position.question.kind, GAME.waiting(state)


def move_of(bot, state, seed=0):
    return bot().choose(turn_of(GAME, state, GAME.waiting(state)[:1], Random(seed)))


def test_an_unread_line_is_marked_as_it_is_printed():
    odd = f"Party Piece — Action: {RIDDLE} (This allows you to rest.)"
    view = GAME.view(table(text=f"Restricted.\n{odd}\nAction: Draw 1 card."), P1)
    assert view["faces"]["gizmo"]["unread"] == [odd]
    assert view["by_hand"] == {"p1": ["gizmo.1"]}
    assert "[by hand] Party Piece" in " ".join(GAME.info.draw(view).split())


def test_the_game_stops_for_a_line_and_goes_on_when_it_is_done():
    state, events = after(table("event", f"Action: {RIDDLE}"), "play gizmo")
    line = f"Action: {RIDDLE}"
    assert f"Gizmo must be carried out by hand: {line}" in texts(events)
    question = GAME.view(state, P1)["questions"]["p1"]
    assert (question["kind"], question["card"], question["line"]) == ("by_hand", "gizmo.1", line)
    assert [choice.command for choice in GAME.choices(state, "p1")] == ["done", "pass"]
    before = GAME.info.prompts(state)["p1"]
    state, events = after(state, "manual damage villain 3")
    assert texts(events) == ["By hand, knight deals 3 damage to ogre.", "ogre takes 3 damage."]
    prompt = GAME.info.prompts(state)["p1"]
    assert (before.default, prompt.default, prompt.id) == ("pass", "done", before.id)
    state, _ = after(state, "done")
    assert (asked(state), state.position.piles["p1.discard"]) == (("turn", ["p1"]), ["gizmo.1"])
    assert "only while a card" in refusal(state, "manual damage villain 3")


def test_the_commands_are_closed_while_no_unread_card_is_in_play():
    for state in (scene("support", "").state(), table(hand=["gizmo"])):
        assert "only while a card" in refusal(state, "manual heal hero 1")
        assert not GAME.view(state, P1).get("by_hand")
        with pytest.raises(Refused):
            GAME.ask(state, P1, "manual p1")
    assert after(table("resource", hand=["gizmo"]), "manual discount p1 1")


FURNISHED = {
    "pair": True,
    "damage": 4,
    "status": ["confused"],
    "hand": ["lamp", "page"],
    "play": [{"card": "gizmo", "counters": 2, "exhausted": True}],
    "minions": ["imp"],
    "side": [{"card": "siege", "threat": 2}],
    "encounter": ["hex", "troll"],
    "encounter_discard": ["bog"],
}


@pytest.mark.parametrize(
    ("commands", "card", "key", "expected"),
    [
        ("damage imp 2", "imp.1", "damage", 2),
        ("damage imp 3", "imp.1", "place", "encounter.discard"),
        ("add-status imp tough; damage imp 3", "imp.1", "damage", 0),
        ("attack villain 5", "villain", "damage", 5),
        ("heal hero 9", "p1", "damage", 0),
        ("add-threat main 3", "main", "threat", 8),
        ("remove-threat siege 2", "siege.1", "place", "encounter.discard"),
        ("thwart main 2", "main", "threat", 5),
        ("remove-status hero confused; thwart main 2", "main", "threat", 3),
        ("exhaust hero", "p1", "exhausted", True),
        ("ready gizmo", "gizmo.1", "exhausted", False),
        ("add-counters gizmo 3; remove-counters gizmo 1", "gizmo.1", "counters", 4),
        ("raise hero attack phase 3; lower hero attack game 1", "p1", "attack", 4),
        ("damage imp 2; lower imp health round 1", "imp.1", "place", "encounter.discard"),
        ("enemy-scheme imp", "main", "threat", 6),
        ("exhaust hero; exhaust p2; enemy-attack imp p2", "p2", "damage", 1),
        ("draw p1 1", "spark.1", "place", "p1.hand"),
        ("discard-random p1", "lamp.1", "place", "p1.discard"),
        ("deal p2", "hex.1", "place", "p2.facedown"),
        ("surge p2", "p2", "damage", 4),
        ("form p1", "p1", "face", "squire"),
        ("discount p1 2", "p1", "discount", 2),
        ("move lamp removed", "lamp.1", "place", "removed"),
        ("move lamp top; draw p1 1", "lamp.1", "place", "p1.hand"),
        ("move lamp bottom; draw p1 1", "lamp.1", "place", "p1.deck"),
        ("move imp aside", "imp.1", "place", "encounter.aside"),
        ("put page p2", "page.1", "player", "p2"),
        ("put imp p2", "imp.1", "player", "p2"),
        ("reveal bog p1", "bog.1", "place", "play"),
        ("attach lamp imp", "lamp.1", "on", "imp.1"),
        ("attach lamp imp; damage imp 3", "lamp.1", "place", "p1.discard"),
        ("tuck lamp gizmo", "lamp.1", "place", "under"),
        ("tuck lamp gizmo; look-under gizmo; move lamp hand", "lamp.1", "place", "p1.hand"),
        ("look p1 2; move rune top; draw p1 1", "rune.1", "place", "p1.hand"),
        ("search encounter; put troll p2", "troll.1", "player", "p2"),
        ("discard-top encounter 2", "troll.1", "place", "encounter.discard"),
    ],
)
def test_a_command_goes_through_the_rules(commands, card, key, expected):
    lines = ";".join(f"manual {each}" for each in commands.split(";"))
    state, events = after(table(**FURNISHED), lines)
    play = model.reading(state)
    if key == "place":
        assert zones.place_of(play, card) == expected
    elif key in ("attack", "discount"):
        assert figures.value(play, card, key) == expected
    else:
        assert getattr(play.pieces[card], key) == expected
    assert events[0].text.startswith("By hand, knight ")


@pytest.mark.parametrize(
    ("command", "result"),
    [("damage villain 30", "won"), ("add-threat main 15", "lost"), ("damage hero 10", "lost")],
)
def test_a_command_can_end_the_game(command, result):
    state, _ = after(table(), f"manual {command}")
    assert GAME.outcome(state).result == result
    assert refusal(state, "manual heal hero 1") == "The game is over."


def test_an_unread_interrupt_can_prevent_or_cancel():
    text = f"Interrupt: When you would take damage, {RIDDLE}"
    state, _ = after(table(text=text), "end; pass; use gizmo")
    for command, damage in (("prevent 2", 1), ("cancel", 0)):
        assert after(state, f"manual {command}; done")[0].position.pieces["p1"].damage == damage


def test_an_open_decision_is_asked_again_as_things_stand():
    state, _ = after(table(pair=True, hand=["page"]), "end; p2 end; discard page")
    assert state.position.question.options == ["p1"]
    state, _ = after(state, "p2 manual put page p1")
    assert state.position.question.options == ["p1", "page.1"]


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("", "write one of: accelerate"),
        ("damage villain", "manual damage TARGET N"),
        ("damage villain ²", "not a number from 1 to 99"),
        ("damage villain 100", "not a number from 1 to 99"),
        ("damage main 1", "plot cannot take damage"),
        ("add-status hero cross", "stunned, confused or tough"),
        ("move villain discard", "ogre cannot be moved"),
        ("move imp hand", "cannot go to a hand"),
        ("move troll discard", "not a card that you can see"),
        ("attach gizmo gizmo", "cannot go on itself"),
        ("draw p3 1", "not a player in the game"),
        ("prevent 1", "No damage or threat"),
    ],
)
def test_a_mistake_is_refused_with_its_reason(command, why):
    assert why in refusal(table(**FURNISHED), f"manual {command}")


def test_only_seeing_a_hidden_card_bars_undo():
    def bars(command):
        return any(event.reveals for event in after(table(**FURNISHED), f"manual {command}")[1])

    assert not any(map(bars, ("damage imp 3", "move lamp top", "put page p1", "deal p1")))
    assert not after(table(**FURNISHED), "manual look p1 1; manual move spark hand")[1][-1].reveals
    assert all(map(bars, ("look p1 1", "search encounter", "draw p1 1", "discard-top p2 1")))


def test_a_closed_hand_and_a_look_stay_secret():
    start = table(**FURNISHED, hands="closed")
    assert refusal(start, "manual move lamp top", "p2") == "'lamp' is not a card that you can see."
    commands = "move lamp bottom; tuck page gizmo; look p1 3; move rune hand; move spark bottom"
    state, events = after(start, ";".join(f"manual {each}" for each in commands.split(";")))
    assert GAME.choices(state, "p1")[0].data["cards"] == ["pebble.1"]
    view = {key: part for key, part in GAME.view(state, P2).items() if key != "faces"}
    heard = str([view, GAME.ask(state, P2, "manual p2"), [event.plain() for event in events]])
    assert [code for code in ("lamp", "page", "rune", "spark", "pebble") if code in heard] == []
    with pytest.raises(Refused):
        GAME.ask(state, P2, "manual p1")


@pytest.mark.parametrize("look", ["look p1 1", "tuck lamp gizmo; manual look-under gizmo"])
def test_another_players_bot_learns_nothing_from_a_look(look):
    state, _ = after(table(**FURNISHED, hands="closed"), f"manual {look}")
    own, other = (
        {GAME.info.redeal(state, roles, Random(n)).position.question.options[0] for n in range(9)}
        for roles in (P1, P2)
    )
    assert own == set(state.position.question.options)
    assert len(other) > 2


def test_everything_on_offer_works_and_all_that_works_is_on_offer():
    text = f"Interrupt: When you would take damage, {RIDDLE}"
    start = table(text=text, **FURNISHED)
    commands = "manual tuck lamp gizmo; end; p2 end; discard page; pass; p2 pass; use gizmo"
    state, verbs = after(start, f"{commands}; manual draw p1 1; manual exhaust imp")[0], set()
    menu = GAME.ask(state, P1, "manual p1")
    cards = [each["card"] for place in menu["places"] for each in place["cards"]]
    for answer in (menu, *(GAME.ask(state, P1, f"manual p1 {card}") for card in cards)):
        for entry in answer["commands"]:
            most = f"{entry['stem']} {entry['most']}" if "stem" in entry else entry["command"]
            assert after(state, most)[1][0].type == "by_hand"
            verbs.add(most.split()[1])
    assert verbs == set(EDITS)


@pytest.mark.parametrize("seed", range(3))
def test_no_run_of_commands_loses_a_card_or_breaks_the_table(seed):
    random, state = Random(seed), table(**FURNISHED, hands="closed")
    for _ in range(120):
        if not GAME.waiting(state):
            break
        role = GAME.waiting(state)[0]
        own, offered = frozenset([role]), [each.plain() for each in GAME.choices(state, role)]
        if role in GAME.view(state, own)["by_hand"] and random.random() < 0.8:
            menu = GAME.ask(state, own, f"manual {role}")
            card = random.choice([each["card"] for p in menu["places"] for each in p["cards"]])
            menu = random.choice([menu, *[GAME.ask(state, own, f"manual {role} {card}")] * 3])
            offered = [e for e in menu["commands"] if "gizmo" not in e["command"]] or offered
        state, _ = after(state, f"{role} {random.choice(offered)['command']}")
        position = state.position
        piles = [*position.piles.values(), *(each.under for each in position.pieces.values())]
        cards = [card for pile in (*piles, position.pieces) for card in pile if "." in card]
        assert sorted(cards) == sorted(state.content.owners)
        assert GAME.info.draw(GAME.view(state, own))


@pytest.mark.parametrize("bot", [Tactician, RandomPlayer])
def test_a_bot_neither_plays_nor_uses_an_unread_card(bot):
    text = f"{RIDDLE}\nAction: Deal 9 damage to an enemy."
    state = table("upgrade", text, hand=["gizmo"], play=["gizmo"], villain={"damage": 25})
    assert {"play", "use"} <= {each.data["kind"] for each in GAME.choices(state, "p1")}
    assert not any("gizmo" in move_of(bot, state, seed).command for seed in range(12))


@pytest.mark.parametrize("bot", [Tactician, RandomPlayer])
def test_bots_pass_a_stop_on_to_a_person_and_with_none_it_is_skipped_and_counted(bot):
    harmless = {"ogre": CARDS["ogre"] | {"attack": 0}}
    start = table("treachery", f"When Revealed: {RIDDLE}", pair=True, cards=harmless)
    start.position.piles["encounter.deck"].insert(0, start.position.piles["encounter.deck"].pop())
    state, _ = after(start, "end; p2 end; p2 pass; pass")
    assert asked(state) == ("by_hand", ["p1"])
    assert {move_of(bot, state, seed).command for seed in range(6)} == {"pass"}
    state, _ = after(state, "pass")
    assert "Carry out Gizmo by hand for knight" in GAME.info.prompts(state)["p2"].text
    assert GAME.view(state, P1)["questions"]["p2"]["for"] == "p1"
    done, events = after(state, "p2 manual damage p1 2; p2 done")
    assert "archer has carried out Gizmo by hand." in texts(events)
    assert (done.position.pieces["p1"].damage, done.position.round) == (2, 2)
    skipped, events = after(state, f"p2 {move_of(bot, state).command}")
    assert (
        events[0].text == f"Nobody carries out Gizmo, so this is skipped: When Revealed: {RIDDLE}"
    )
    skipped.position.ending = ["lost", "The test is over in round 2."]
    assert GAME.outcome(skipped).data["ending"] == "The test is over."
    assert [GAME.outcome(skipped).data[key] for key in ("by_hand", "skipped")] == [1, 1]


def test_a_person_who_is_out_of_the_game_can_still_carry_out_a_line():
    fatal = {"doom": worded("event", "Action: Take 10 damage.")}
    start = table("treachery", f"When Revealed: {RIDDLE}", pair=True, cards=fatal, hand=["doom"])
    state, _ = after(start, "play doom; p2 end")
    assert refusal(state, "manual damage p2 1") == "You are out of the game."
    state, _ = after(state, "p2 pass; manual damage p2 1; done")
    assert state.position.pieces["p2"].damage == 1
