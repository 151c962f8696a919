"""What clients are given: previews, prompts, answers, the guide and the picture."""

from collections import Counter
from datetime import date
from itertools import islice

import pytest
from msgspec.structs import replace

from quietus_core.dice import SeededDice
from quietus_core.game import Refused
from quietus_core.thebes import GAME
from tests.core.thebes.positions import EVERYONE, Table, random_game

TODAY = date(2030, 1, 1)


@pytest.mark.parametrize("houses", [1, 3])
def test_a_preview_with_no_decision_to_follow_is_exactly_what_happens(houses):
    checked = 0
    for before, role, choice, after, _ in random_game(houses, houses=houses):
        old, new = (GAME.view(state, EVERYONE) for state in (before, after))
        if "then" in choice.data or old["step"]["kind"] not in ("place", "archon"):
            continue
        change = Counter(new["houses"][role]["purse"], vp=new["houses"][role]["vp"])
        change.subtract(old["houses"][role]["purse"], vp=old["houses"][role]["vp"])
        promised = Counter(choice.data.get("gain", {}))
        promised.subtract(choice.data.get("pay", {}))
        assert change == promised, choice
        checked += 1
    assert checked > 5


@pytest.mark.parametrize("houses", [1, 3])
def test_parts_kept_from_earlier_positions_are_those_of_a_fresh_load(houses):
    options = GAME.prepare({}, TODAY).options
    for _, _, _, state, _ in random_game(houses, houses=houses):
        dumped = GAME.dump(state)
        assert dumped == replace(state, parts={}).dump()
        assert GAME.view(state, EVERYONE) == GAME.view(GAME.load(options, dumped, 1), EVERYONE)


def test_brief_choices_are_parts_of_the_full_ones_which_a_preview_gives():
    abridged = set()
    for state, role, chosen, *_ in islice(random_game(1, houses=1), 60):
        full = {choice.command: choice.plain() for choice in GAME.choices(state, role)}
        brief = {each.command: each.plain() for each in GAME.info.brief_choices(state, role)}
        assert list(brief) == list(full)
        for command, choice in brief.items():
            assert choice.items() <= full[command].items()
            abridged |= set() if "summary" in choice else {choice["kind"]}
        answer = GAME.ask(state, frozenset({role}), f"preview {chosen.command}")
        assert answer["choice"] == full[chosen.command]
    assert abridged >= {"place", "move", "build"}


def test_a_path_is_previewed_with_its_cost_and_the_dice_that_it_changes():
    keys = {"p1": {"purse": {"drachma": 1}}, "p2": {"citizens": ["2 c3-c4"]}}
    choice = Table(stage="archon", **keys).choices["move c3 c4 b4"]
    assert (choice["path"], choice["picks"]) == (["b3", "c3", "c4", "b4"], ["cell:b4"])
    assert choice["summary"] == (
        "Pay 1 drachma. Gain 2 bronze. Owl's citizen on c3-c4 goes from level 2 to 3."
    )


def test_each_rotation_is_previewed_with_its_matches():
    choices = Table().play("place citizen1 middle1").choices
    turned = [choices[f"build top a4 {turns}"] for turns in range(4)]
    assert [each.get("matches") for each in turned] == [{"east": "orange"}, None, None, None]
    assert [each["turns"] for each in turned] == [0, 1, 2, 3]


def test_a_preview_warns_of_what_would_be_lost_and_shows_a_new_defence():
    table = Table()
    assert table.choices["place citizen1 bottom1"]["lost"] == [
        "pay 1 bronze to raise 1 hoplite by 2 levels"
    ]
    choice = (
        Table(p1={"hoplites": ["2"]}).play("place citizen1 a5-b5").choices["deploy hoplite2 b1-b2"]
    )
    assert choice["defence"] == {
        "1": {"strength": 2, "chance": 1 / 3},
        "2": {"strength": 2, "chance": 0},
    }


def test_prompts_say_which_step_this_is_and_have_no_default():
    table, texts = Table(), []
    for command in ("place citizen1 c4-d4", "skip", "stay", "end"):
        (prompt,) = GAME.info.prompts(table.state).values()
        texts.append(prompt.text + prompt.default)
        table.play(command)
    assert texts == [
        "Step 1 of 2, citizen: place a citizen.",
        "Step 1 of 2, citizen (Market): take a contract.",
        "Step 2 of 2, archon: move your archon, or stay for a drachma.",
        "End of the turn: end your turn.",
    ]


def test_only_the_end_of_a_turn_is_marked_as_past_undoing():
    table = Table().play("place citizen1 a4-b4", "stay", "end")
    assert [event.type for event in table.events if event.irreversible] == ["end"]


def test_a_drawn_contract_is_told_to_its_holder_alone():
    table = Table().play("place citizen1 c4-d4", "take deck")
    assert [e.audience for e in table.events if "green4" in str(e.plain())] == [{"p1"}]
    assert GAME.view(table.state, frozenset({"p2"}))["hands"] == {"p2": []}


def test_the_score_adds_up_by_source_and_by_round():
    *_, (_, _, _, state, _) = random_game(2, houses=2)
    for role, score in GAME.view(state, EVERYONE)["scores"].items():
        assert sum(score["earned"].values()) == score["vp"] == score["by_round"][9]
        assert score["vp"] + sum(score["final"].values()) == GAME.outcome(state).scores[role]


def test_questions_are_answered_in_words():
    def text(question, role="p1"):
        return GAME.ask(Table().state, frozenset({role}), question)["text"]

    assert text("help Shrine") == "Shrine: Pay 1 grape to take S + 1 steps on one altar."
    assert text("gates").startswith("Gate 1, round 3, attack 2-4: Lion 0 (0%)")
    assert "Lion: 10 VP, 10 at the end" in text("score")
    assert text("preview place citizen2 a4-b4").endswith("Gain 3 bronze.")
    with pytest.raises(Refused, match="Only the player"):
        text("preview stay", "p2")


def test_the_guide_gives_each_lesson_once_with_legal_advice():
    titles = []
    for state, role, *_ in random_game(3, houses=1, guide=True):
        assert GAME.view(state, frozenset())["guide"] == {}
        if lesson := GAME.view(state, EVERYONE)["guide"][role]:
            titles.append(lesson["title"])
            assert lesson["advice"]["command"] in [c.command for c in GAME.choices(state, role)]
    assert titles[0] == "Place a citizen"
    assert len(titles) == len(set(titles)) >= 8


def test_the_picture_fits_80_columns_and_shows_only_your_hand():
    for state, *_ in islice(random_game(4), 0, None, 40):
        view = GAME.view(state, frozenset({"p1"}))
        picture = GAME.info.draw(view)
        assert max(map(len, picture.splitlines())) <= 80
        for role, hand in GAME.view(state, EVERYONE)["hands"].items():
            assert all((f"{name}:" in picture) == (role == "p1") for name in hand)


def test_any_one_seat_plays_alone_against_antigone():
    options = GAME.info.narrow(GAME.prepare({}, TODAY).options, ["p3"])
    state, _ = GAME.start(options, SeededDice("a"))
    view = GAME.view(state, frozenset())
    assert (list(GAME.roles(options)), view["order"]) == (["p3"], ["p3", "antigone"])
    assert [view["houses"][role]["vp"] for role in view["order"]] == [5, 6]


def test_later_houses_start_with_more():
    state, *_ = next(random_game(5))
    view = GAME.view(state, frozenset())
    houses = [view["houses"][role] for role in view["order"]]
    starts = [(each["vp"], each["purse"]["drachma"], each["archon"]) for each in houses]
    assert starts == [(5, 2, "b3"), (6, 3, "c5"), (7, 4, "c3"), (8, 5, "b5")]


@pytest.mark.parametrize(
    "asked",
    [{"houses": 5}, {"houses": []}, {"challenges": ["hast"]}, {"challenges": 3}, {"guide": "x"}],
)
def test_a_bad_option_is_refused(asked):
    with pytest.raises(Refused) as refusal:
        GAME.prepare(asked, TODAY)
    assert refusal.value.code == "bad_request"


def test_an_answer_that_passes_the_decision_on_is_past_undoing():
    table = Table(round=2, turn="p2", stage="end", prosperity="games").play("end")
    for _ in ("p1", "p2"):
        table.events.clear()
        assert any(event.irreversible for event in table.play("promote citizen1").events)


def test_a_lone_player_may_undo_a_prosperity_answer_that_turns_up_nothing():
    table = Table(players=1, round=6, stage="end", prosperity="games").play("end")
    table.events.clear()
    assert table.play("promote citizen1").view["round"] == 7
    assert not any(event.irreversible for event in table.events)
