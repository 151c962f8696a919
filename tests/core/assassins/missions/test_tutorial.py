"""A learner who reads nothing but the guide's sentences must get through the tutorial."""

import re
from datetime import date
from random import Random

import pytest

from quietus_core.assassins import GAME, model
from quietus_core.assassins.board.schema import ASSASSINS
from quietus_core.bots import turn_of
from quietus_core.dice import RandomDice

SENTENCES = {
    r"move (\w+) to (\w+)": "move {}",
    r"have (\w+) face ([nesw])\w+": "face {}",
    r"have (\w+) sprint": "sprint",
    r"have (\w+) (fight|shoot) .* (\w+)": "{} {}",
    r"end (\w+)'s activation": "end",
    r"let the renegades act in table order()": "auto",
}


class Learner:
    def __init__(self, dice, **options):
        self.dice = dice
        setup = GAME.prepare({"mission": "tutorial", **options}, date(2030, 1, 1))
        self.state, self.events = GAME.start(setup.options, dice)
        self.titles = []
        self.commands = 0

    @property
    def guide(self):
        return model.view(self.state)["guide"]

    def play(self, role, *commands):
        for command in commands:
            self.state, events = GAME.apply(self.state, role, command, self.dice)
            self.events += events
            self.commands += 1

    def obey(self):
        guide = self.guide
        if guide["title"] not in self.titles:
            self.titles.append(guide["title"])
        advice = guide["advice"]["text"].removeprefix("Now ").removesuffix(".")
        for sentence, command in SENTENCES.items():
            if match := re.fullmatch(sentence, advice):
                name, *words = match.groups()
                return self.play(
                    name.lower() or GAME.waiting(self.state)[0], command.format(*words).lower()
                )
        raise AssertionError(f"The advice cannot be followed: {advice}")

    def obey_to_the_end(self):
        while not GAME.outcome(self.state):
            assert self.commands < 400, f"The guide goes round in circles: {self.guide}"
            self.obey()
        return GAME.outcome(self.state)


class Unlucky:
    """Rolls ones for a while."""

    def __init__(self, ones):
        self.ones, self.later = ones, RandomDice(Random(1))

    def roll(self, sides=6):
        self.ones -= 1
        return 1 if self.ones >= 0 else self.later.roll(sides)


def test_a_hint_is_what_the_guide_advises():
    learner, planner = Learner(RandomDice(Random(0))), GAME.info.bots["planner"]()
    while not GAME.outcome(learner.state):
        advice = learner.guide["advice"]
        move = planner.choose(turn_of(GAME, learner.state, ASSASSINS, Random(0)))
        assert (move.role, move.command) == (advice["role"], advice["command"])
        assert ("to" in advice) == advice["text"].endswith(f" to {move.command.split()[-1]}.")
        learner.play(move.role, move.command)


@pytest.mark.parametrize("seed", range(8))
def test_the_guides_words_lead_through_every_lesson_to_a_quick_win(seed):
    learner = Learner(RandomDice(Random(seed)))
    outcome = learner.obey_to_the_end()
    assert outcome.result == "won"
    assert learner.titles == [lesson.title for lesson in learner.state.fortress.mission.guide]
    assert learner.commands <= 45
    assert "guide" not in model.view(learner.state)


def test_the_first_kill_is_silent_whatever_is_rolled():
    learner = Learner(Unlucky(100))
    assert learner.guide["squares"] == ["e3"]
    learner.obey()
    learner.obey()
    types = [event.type for event in learner.events]
    assert "death" in types
    assert "alert" not in types
    assert learner.guide["title"] == "Look into a room"


@pytest.mark.parametrize("ones", [10, 25, 50])
def test_a_run_of_ones_only_delays_the_win(ones):
    assert Learner(Unlucky(ones)).obey_to_the_end().result == "won"


@pytest.mark.parametrize("seed", range(24))
def test_the_guide_brings_back_a_learner_who_strays(seed):
    random = Random(seed)
    options = {"turns": "together", "chaos_order": "manual"} if seed % 4 == 0 else {}
    learner = Learner(RandomDice(random), **options)
    for _ in range(seed):
        learner.obey()
        if learner.state.arrived:
            break
    for _ in range(12):
        if awaited := GAME.waiting(learner.state):
            role = random.choice(awaited)
            learner.play(role, random.choice(model.commands(learner.state, role)))
    assert learner.obey_to_the_end().result == "won"


def test_a_sentry_who_has_seen_the_learner_is_dealt_with_first():
    learner = Learner(RandomDice(Random(1)))
    learner.play("eversor", "move e6")
    assert learner.guide["advice"]["text"] == "Now have Eversor shoot Autogun cultist Arrek."


def test_opening_both_rooms_does_not_skip_the_control_bank():
    learner = Learner(RandomDice(Random(1)))
    learner.play("vindicare", "move h4", "face n", "end")
    learner.play("eversor", "move g7")
    assert len(learner.state.rooms) == 2
    assert learner.guide["title"] == "The control bank"
    # The first room opened is the bank, wherever that was.
    assert learner.guide["squares"] == model.view(learner.state)["rooms"]["1"]["pad"][::-1]


def test_a_difficulty_leaves_the_tutorial_as_it_is():
    usual, hard = (
        GAME.prepare({"mission": "tutorial", "difficulty": level}, date(2030, 1, 1))
        for level in ("standard", "nightmare")
    )
    assert hard.options["mission"] == usual.options["mission"]
    assert usual.preview["guide"]["step"] == 1
