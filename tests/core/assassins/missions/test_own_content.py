"""A mission's own kinds, cards and tactics, in whole games and in files with mistakes."""

import hashlib
import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from quietus_core.assassins import GAME, model
from quietus_core.assassins.content import defaults
from quietus_core.assassins.missions.catalogue import read_file
from quietus_core.assassins.missions.steps import VERBS, step_mistakes
from quietus_core.assassins.scenario import play_scenario
from quietus_core.assassins.scenario_file import opening_state, read_scenario
from quietus_core.assassins.views.draw import draw_view
from quietus_core.dice import RandomDice, SeededDice
from tests.core.assassins.forecast.forecast_check import check
from tests.core.assassins.literal.test_against_literal import random_scenario
from tests.core.assassins.missions.random_content import random_content, random_mission
from tests.core.assassins.rules.test_whole_games import prepare

DOCS = Path(__file__).parents[4] / "docs"


def at_random(state, random, dice):
    """Each position and the events that led to it, with every verb as likely as another."""
    while awaited := GAME.waiting(state):
        commands = model.commands(state, role := random.choice(awaited))
        verb = random.choice(sorted({command.split()[0] for command in commands}))
        command = random.choice([each for each in commands if each.startswith(verb)])
        state, events = GAME.apply(state, role, command, dice)
        yield state, events


def game_at_random(seed, **asked):
    state, _ = GAME.start(prepare(**asked).options, dice := SeededDice(str(seed)))
    return at_random(state, Random(seed), dice)


def test_the_shipped_cards_and_tactics_play_roll_for_roll_as_in_release_1():
    """The digest is of these games on release 1's engine, in which they were code."""
    digest, used = hashlib.sha256(), set()
    for seed in range(12):
        for _, events in game_at_random(seed, mission="warrens", difficulty="hard"):
            for event in events:
                data = {key: value for key, value in event.data.items() if key != "name"}
                digest.update(json.dumps([event.type, data], sort_keys=True).encode())
                used.add(data.get("card") or data.get("tactic"))
    assert used >= {*defaults.event_cards(), *defaults.tactics()} - {"all-quiet"}
    assert digest.hexdigest()[:16] == "5fa9b601b3d7d8bf"


def test_a_mission_that_uses_nothing_new_is_stored_as_release_1_stored_it():
    mission = prepare().options["mission"]
    assert not mission.keys() & {"ritual_end", "cards", "tactics"}
    assert mission["figures"]["marine"]["shoot"] == {"dice": 1, "modifier": 1}
    assert "like" not in mission["figures"]["marine"] and "stars" not in mission["rooms"][0]


def test_the_shipped_steps_pass_the_checks_and_the_guide_lists_every_verb():
    for name, source in (defaults.event_cards() | defaults.tactics()).items():
        assert list(step_mistakes(name, source, defaults.figures())) == []
    assert all(f"| `{verb}` |" in (DOCS / "missions.md").read_text() for verb in VERBS)


def round_trip(state):
    """The position, written as a scenario, loads to the same view and plays on alike."""
    view, text = model.view(state), GAME.ask(state, frozenset(), "scenario")["text"]
    loaded = opening_state(read_scenario(text))
    assert model.view(loaded) == view == model.view(model.from_view(view))
    if awaited := GAME.waiting(state):
        command = "auto" if state.chaos else "end"
        one, other = (
            GAME.apply(each, awaited[0], command, SeededDice("a")) for each in (state, loaded)
        )
        assert (model.view(one[0]), one[1]) == (model.view(other[0]), other[1])


@pytest.mark.parametrize("mission", ["standard", "tutorial", "kennels"])
def test_any_position_of_a_shipped_mission_is_saved_as_a_scenario(mission):
    game = game_at_random(1, mission=mission, difficulty="hard", chaos_order="manual")
    states = [state for state, _ in game]
    assert any(state.chaos for state in states) or mission == "tutorial"
    for state in states[::-40]:
        round_trip(state)


def test_a_saved_position_takes_commands_and_rolls_its_seed():
    state, _ = next(game_at_random(1, mission="kennels", turns="together"))
    saved = GAME.ask(state, frozenset(), "scenario")
    ends = json.dumps([f"{name} end" for name in GAME.waiting(state)])
    result = play_scenario(saved["text"].replace("commands = []", f"commands = {ends}"))
    assert saved["name"] == "the-kennels-round-1.toml"
    assert (result.refused, result.game["round"]) == ([], 2)


def crowded(seed):
    random = Random(seed)
    content = random_content(random)
    file = random_scenario(random) | {"mission": content}
    file |= {"shuffled": True, "events": []} if seed % 2 else {"events": [*content["cards"]] * 3}
    return at_random(opening_state(read_scenario(file)), random, RandomDice(random))


def try_everything(games, every):
    """Plays on, forecasts, draws, foretells and saves. Counts the types of event."""
    seen = Counter()
    for game in games:
        for number, (state, events) in enumerate(game):
            seen.update(event.type for event in events)
            if number % every and not state.ending:
                continue
            round_trip(state)
            assert draw_view(model.view(state))
            for role in GAME.waiting(state)[:1]:
                assert GAME.ask(state, frozenset(), "threats")["samples"]
                choices = GAME.choices(state, role)
                for key in ("tactic", "reactions"):
                    for choice in [each for each in choices if each.data.get(key)][-1:]:
                        check(state, role, choice)
    return seen.keys()


def test_whatever_the_checks_let_through_can_be_played_forecast_and_saved():
    assert try_everything(map(crowded, range(4)), every=30) >= {"effect", "calm", "over"}


@pytest.mark.slow
def test_so_can_much_more():
    whole = (game_at_random(seed, mission=random_mission(Random(seed))) for seed in range(3))
    assert try_everything([*map(crowded, range(4, 20)), *whole], every=40) >= {"order", "reveal"}


def test_a_file_adds_changes_and_drops_cards():
    draft = read_file(
        """
        base = "kennels"
        event_deck = ["Alarm", "scent", "gong"]
        cards.alarm = { title = "Klaxon", count = 7 }
        cards.GONG = { title = "Gong", text = "Dong.", steps = [{ do = " Ritual " }] }
        """
    )
    mission = draft.finished()
    assert mission.events == {"alarm": 7, "scent": 2, "gong": 1}
    assert (mission.cards["alarm"].title, mission.cards["gong"].steps[0].do) == ("Klaxon", "ritual")
    assert mission.cards["alarm"].steps == defaults.event_cards()["alarm"].steps


def test_the_view_tells_how_to_draw_a_new_kind_and_tactic():
    content = prepare(mission="kennels", difficulty="nightmare").preview["content"]
    figures = content["figures"]
    assert (figures["hound"]["like"], figures["hound"]["letter"]) == ("autopistol", "h")
    assert len({each["letter"] for each in figures.values()}) == len(figures)
    assert content["tactics"]["smoke-and-knives"]["does"] == ["attack", "disguise"]
    assert (content["rooms"]["7"]["stars"], content["ritual_end"]) == (["marksman", "autogun"], 12)


def card(*steps):
    return f'cards.x = {{ title = "X", text = "X.", steps = [{{ {" }, { ".join(steps)} }}] }}'


def tactic(*steps):
    return card(*steps).replace("cards", "tactics")


STUN = 'do = "stun", who = "renegades"'
STRIKE = 'do = "attack", who = "renegades", dice = 1'


@pytest.mark.parametrize(
    ("written", "mistake"),
    [
        (card('do = "stunn"'), "cards.x.steps[1].do: there is no step 'stunn'; did you mean stun?"),
        (card(STUN, 'do = "stun"'), "cards.x.steps[2].who: the step stun needs it."),
        (card(f"{STUN}, dice = 2"), "steps[1].dice: this means nothing to the step stun"),
        (card(f"{STUN}, within = 0"), "steps[1].within: write a whole number from 1 to 100"),
        (card(f"{STUN}, kinds = ['orc']"), "steps[1].kinds: there is no kind 'orc'"),
        (card(f"{STUN}, pick = 'random'"), "steps[1].pick: only a card picks at random"),
        (card(f"{STUN}, seen = true"), "steps[1].seen: only a tactic"),
        (card('do = "stun", who = "self"'), "steps[1].who: write one of assassins"),
        (card('do = "stun", who = "target"'), "steps[1].who: there is no target yet"),
        (card('do = "stun", who = "assassins", within = 2'), "steps[1].of: a card measures"),
        (card('do = "alert", who = "assassins"'), "the step alert is for renegades alone"),
        (card('do = "enter", kind = "drask"'), "steps[1].kind: there is no kind that can enter"),
        (card('do = "ritual", amount = -1'), "steps[1].amount: write 1 to 3, not -1."),
        (card('do = "boost", who = "assassins", on = "shoot"'), "say what the boost changes"),
        (card(*[STUN] * 7), "cards.x.steps: it has 7 items; the limit is 6."),
        (card(STUN).replace(".x", ".sight"), "cards.sight: the rules use this word"),
        (card(STUN).replace(".x", ".frenzon"), "a card and a tactic cannot share a key"),
        (card(STUN).replace(".x", '."a b"'), "a key is up to 30"),
        ("cards.alarm.count = 100", "cards.alarm.count: write a whole number from 0 to 99"),
        ("cards.alarm.count = 1\nevents.alarm = 2", "events.alarm: the card has a count too"),
        ("cards = 3", "cards: this should be a table"),
        ("tactics.x = 3", "tactics.x: this should be a table"),
        (tactic('do = "draw"'), "only an event card can have the step draw"),
        (tactic(*[STRIKE] * 3), "tactics.x.steps: a tactic may have 2 attack steps at most."),
        ("tactics.frenzon.range = 3", "tactics.frenzon.range: only a tactic with aim"),
        ('event_deck = ["patrol", "alarn"]', "event_deck: there is no event card 'alarn'"),
        ('figures.r2.name = "Imp"', "is not an id such as r1"),
        ('figures.imp = { name = "Imp", like = "drask" }', "figures.imp.like: write one of"),
        ('figures.marine.like = "autogun"', "only a new kind is like another"),
        ("figures.marine.fight.range = 2", "figures.marine.fight.range: there is no key"),
        ("\n".join(f'figures.k{n} = {{ name = "K", supply = 1 }}' for n in range(13)), "12 kinds"),
        ("\n".join(f'figures.k{n} = {{ name = "K", supply = 40 }}' for n in range(3)), "is 120"),
        ('rooms = [{ number = 2, stars = ["imp"] }]', "rooms, card 2: stars[1]: write one of"),
        ('rooms = [{ number = 1, stars = ["marine"] }]', "the layout has stars for 0"),
        ("ritual_end = 8\nritual = 8", "ritual: write a whole number from 0 to 7, not 8."),
        ("ritual_end = 33", "ritual_end: write a whole number from 2 to 32"),
    ],
)
def test_a_mistake_is_named_once_with_its_place(written, mistake):
    (found,) = read_file(f'base = "standard"\n{written}').mistakes
    assert mistake in found
