"""Options, set-up, the shuffled decks, events and the forward model, on shipped missions."""

import re
from collections import Counter
from datetime import date
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median

import msgpack
import pytest

from quietus_core.assassins import GAME, model
from quietus_core.assassins.content import defaults
from quietus_core.assassins.views.draw import draw_view
from quietus_core.bots import turn_of
from quietus_core.dice import RandomDice, ScriptedDice, SeededDice
from quietus_core.game import Refused
from quietus_protocol.patch import diff
from tests.core.assassins.rules.pictures import position, room, site

DOCS = Path(__file__).parents[4] / "docs"
ENVELOPE = 60


def prepare(**asked):
    return GAME.prepare(asked, date(2030, 1, 1))


@cache
def played(seed):
    """Each state of a game that the greedy bot plays, with the command and events before it."""
    options = prepare(chaos_order=["auto", "manual"][seed % 2]).options
    dice, random, bot = SeededDice(str(seed)), Random(seed), GAME.info.bots["greedy"]()
    state, events = GAME.start(options, dice)
    history = [(state, None, events)]
    while GAME.waiting(state):
        move = bot.choose(turn_of(GAME, state, GAME.roles(options), random))
        state, events = GAME.apply(state, move.role, move.command, dice)
        history.append((state, move, events))
    return history


def updates():
    for seed in range(6):
        history = played(seed)
        for (before, _, _), (after, _, events) in pairwise(history):
            yield model.view(before), [event.plain() for event in events], model.view(after)


def test_at_set_up_four_autogun_cultists_enter_and_round_1_starts():
    state, events = GAME.start(prepare().options, ScriptedDice([1, 1, 6, 6]))
    view = model.view(state)
    boards, figures = view["content"]["boards"], view["figures"]
    entries = [boards["sanctum"]["entries"][index]["at"] for index in (0, 1, 5, 2)]
    assert [figures[f"r{number}"]["at"] for number in (1, 2, 3, 4)] == entries
    assert {figures[f"r{number}"]["kind"] for number in (1, 2, 3, 4)} == {"autogun"}
    assert figures["drask"].items() >= {**boards["temple"]["drask"], "status": "patrol"}.items()
    assert (view["round"], view["ritual"], events[-1].type) == (1, 0, "round")


def test_the_assassins_share_out_the_infiltration_squares_and_the_preview_shows_it():
    usual = prepare().shown["start"]
    setup = prepare(start={"Culexus": usual["vindicare"].upper()})
    swapped = usual | {"culexus": usual["vindicare"], "vindicare": usual["culexus"]}
    assert (setup.shown["start"], setup.preview["phase"]) == (swapped, "setup")
    for view in (setup.preview, model.view(GAME.start(setup.options, SeededDice("a"))[0])):
        assert {name: view["figures"][name]["at"] for name in usual} == swapped


@pytest.mark.parametrize(
    ("asked", "why"),
    [
        ({"turn": "single"}, "not an option"),
        ({"turns": "all"}, "single, together"),
        ({"chaos_order": ["auto"]}, "auto, manual"),
        ({"difficulty": 3}, "difficulty"),
        ({"mission": 3}, "mission"),
        ({"start": "b2"}, "give a map"),
        ({"start": {"drask": "b2"}}, "'drask' is not one of"),
        ({"start": {"eversor": "a1"}}, "'a1' is not one of"),
        (
            {"start": dict.fromkeys(["eversor", "culexus"], prepare().shown["start"]["eversor"])},
            "share",
        ),
    ],
)
def test_a_bad_option_is_refused_by_name(asked, why):
    with pytest.raises(Refused, match=why):
        prepare(**asked)


def test_tables_with_the_same_mission_share_its_content():
    options = prepare().options
    copied = msgpack.unpackb(msgpack.packb(options))
    one, other = (GAME.start(each, SeededDice("a"))[0] for each in (options, copied))
    assert model.view(one)["content"] is model.view(other)["content"]


def test_a_saved_game_of_another_version_is_refused():
    with pytest.raises(Refused, match="version 2"):
        GAME.load(prepare().options, GAME.dump(played(0)[0][0]), 2)


def test_every_event_card_is_drawn_once_before_the_deck_is_refilled():
    deck = dict.fromkeys(defaults.event_cards(), 0) | {"distraction": 3, "dark-vigour": 2}
    options = prepare(mission={"base": "standard", "events": deck, "guards": []}).options
    (state, _), cards, dice = GAME.start(options, SeededDice("a")), [], SeededDice("b")
    while len(cards) < 10:
        state, events = GAME.apply(state, GAME.waiting(state)[0], "end", dice)
        cards += [event.data["card"] for event in events if event.type == "card"]
    assert Counter(cards[:5]) == Counter(cards[5:]) == {"distraction": 3, "dark-vigour": 2}


def test_a_room_draws_different_cards_by_its_numeral_and_only_the_lowest_leaves_the_deck():
    draws = set()
    for before, events, after in updates():
        deck = set(before["room_deck"])
        for reveal in (event for event in events if event["type"] == "reveal"):
            numeral = before["content"]["boards"]["sanctum"]["sites"][reveal["site"]]["numeral"]
            assert len(deck & set(reveal["drawn"])) == min(numeral, len(deck))
            assert reveal["card"] == min(reveal["drawn"])
            deck.remove(reveal["card"])
            draws.add(tuple(reveal["drawn"]))
        assert set(after["room_deck"]) == deck
    assert len(draws) > 20


def test_a_reveal_cannot_be_undone():
    kinds = {(each.type, each.irreversible) for _, _, events in played(0) for each in events}
    assert {kind for kind, irreversible in kinds if irreversible} == {"reveal"}


def animate(figures, event):
    """What a client does with an event."""
    figure = figures.get(event.get("id"))
    if figure and event.get("route"):
        figure["at"] = event["route"][-1]
    if figure:
        figure |= {key: event[key] for key in ("facing", "wounds") if key in event}
    match event["type"]:
        case "enter":
            keys = ("name", "kind", "board", "at", "facing", "status")
            figures[event["id"]] = {key: event[key] for key in keys} | {"wounds": 0}
        case "death" | "leave":
            for name in event.get("ids") or [event["id"]]:
                del figures[name]
        case "teleport":
            figure |= {"board": "temple", "at": event["at"]}
        case "alert" | "recover":
            figure["status"] = "alert" if event["type"] == "alert" else "active"
        case "stun" if event["stunned"]:
            figure["status"] = "stunned"


def bodies(view):
    return {
        name: {key: value for key, value in figure.items() if key != "ready"}
        for name, figure in view["figures"].items()
        if name != "familiar"
    }


def test_events_played_on_the_old_view_give_the_figures_of_the_new():
    for before, events, after in updates():
        figures = bodies(before)
        for event in events:
            animate(figures, event)
        assert figures == bodies(after)


def test_the_median_update_is_400_bytes_at_most():
    sizes = [len(msgpack.packb([events, diff(old, new)])) for old, events, new in updates()]
    assert median(sizes) + ENVELOPE <= 400


def documented(heading):
    """The words in code type in one section of the data reference."""
    section = (DOCS / "assassins-data.md").read_text().split(f"\n## {heading}\n")[1]
    return set(re.findall(r"\w+", " ".join(re.findall(r"`(.*?)`", section.split("\n## ")[0]))))


def test_the_data_reference_names_every_key_that_is_sent():
    views, events, choices = set(), set(), set()
    for _, told, view in updates():
        views.update(view, view["content"], view.get("chaos", ()), view["objective"])
        views.update(*view["figures"].values(), *view["assassins"].values())
        events.update(*told, (event["type"] for event in told))
    for state, _, _ in played(1)[::5]:
        for role in GAME.waiting(state):
            choices.update(*(choice.plain() for choice in GAME.choices(state, role)))
    assert views <= documented("The view")
    assert events <= documented("Events") | {"name", "pad", "device"}
    assert choices <= documented("Choices")


def test_the_rulebook_gives_the_figures_and_cards_as_they_are_played():
    rules = GAME.info.rules()
    assert rules == (DOCS / "assassins.md").read_text()
    for kind, each in defaults.figures().items():
        weapons = [
            f"{dice} {'die' if dice == 1 else 'dice'}{f' +{modifier}' if modifier else ''}"
            for dice, modifier in ((w.dice, w.modifier) for w in (each.shoot, each.fight))
        ]
        row = f"| {each.name} | {each.supply} | {each.stamina} | {each.resilience} | "
        assert row + " | ".join(weapons) + " |" in rules, kind
    for wording in (defaults.event_cards() | defaults.tactics() | defaults.abilities()).values():
        assert wording.title in rules


def test_a_state_built_from_the_view_plays_on_just_as_the_real_one():
    history = played(1)
    for (real, _, _), (_, move, _) in pairwise(history):
        view = model.view(real)
        after, events = GAME.apply(real, move.role, move.command, RandomDice(Random(1)))
        built = model.from_view(view)
        assert model.apply(built, move.role, move.command, RandomDice(Random(1)))[1] == events
        twin = model.copy(built)
        model.advance(twin, move.role, move.command, RandomDice(Random(1)))
        assert (model.view(twin), model.view(built)) == (model.view(after), view)


def test_the_models_commands_are_those_of_the_choices():
    for state, _, _ in played(1)[::4]:
        for role in ("callidus", "eversor"):
            commands = [choice.command for choice in model.choices(state, role)]
            assert model.commands(state, role) == commands


def test_a_refused_advance_changes_nothing():
    state = model.copy(played(0)[0][0])
    with pytest.raises(Refused):
        model.advance(state, "eversor", "move a1", ScriptedDice([]))
    assert model.view(state) == model.view(played(0)[0][0])


def test_every_position_is_drawn_with_all_its_figures_within_80_columns():
    for view in (prepare().preview, *(model.view(state) for state, _, _ in played(1)[::-5])):
        text = draw_view(view)
        assert max(map(len, text.splitlines())) <= 80
        assert all(f" {name} " in text for name in bodies(view))


def test_a_drawing_shows_figures_walls_arrows_entries_rooms_and_pads():
    game = position(
        ". . . . . .\n. . . . . .\nX^ . . . . #\n. . m<! # # #",
        sites=[site("a1:c2"), site("d1:f2", numeral=2)],
        rooms=[room(11, ["oo.", "oo."])],
        walls=["c3|d3", "a3|a4"],
        arrows={"d3": "w", "b3": "eeewww"},
        entries=["e3 w"],
    )
    assert draw_view(game.play("culexus face n").view).splitlines()[3:8] == [
        "    a b c d e f",
        "  1 = = . I I ?",
        "  2 = = . ? ? ?",
        "  3 X_+ .|< 1 #",
        "  4 . . m<#####",
    ]
