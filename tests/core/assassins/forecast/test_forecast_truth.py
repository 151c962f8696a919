"""A forecast is the whole truth: real dice bring nothing more, nothing less, and as often."""

from collections import Counter
from random import Random

import pytest

from quietus_core.assassins import GAME, model
from quietus_core.assassins.board.schema import ASSASSINS
from quietus_core.assassins.scenario_file import opening_state, read_scenario
from quietus_core.dice import RandomDice
from quietus_core.game import Choice
from tests.core.assassins.bots.games import play
from tests.core.assassins.forecast.forecast_check import check
from tests.core.assassins.literal.test_against_literal import random_scenario
from tests.core.assassins.rules.pictures import position, room, site

CAUSES = {"sight", "attacked", "reaction", "witness", "heard"}
FORECAST = {"forecast", "alerts", "opens", "later_alerts", "harm", "risk", "marks"}


def crowded(seed):
    """Positions from random play on a small random map, full of figures."""
    random = Random(seed)
    scenario = random_scenario(random)
    state = opening_state(read_scenario(scenario))
    state.script = None
    for _ in range(8):
        if not (waiting := GAME.waiting(state)):
            return
        role = random.choice(waiting)
        yield state, role
        commands = model.commands(state, role)
        verb = random.choice(sorted({command.split()[0] for command in commands}))
        command = random.choice([each for each in commands if each.startswith(verb)])
        state, _ = GAME.apply(state, role, command, RandomDice(random))


def from_a_game(seed, every):
    mission = ("standard", "causeway", "warrens", f"generated:{seed}")[seed % 4]
    for number, (state, _, _) in enumerate(play([("greedy", ASSASSINS)], seed, mission=mission)):
        if number % every == 0:
            yield from ((state, role) for role in state.assassins)


def check_all(positions, moves):
    """Checks each choice but moves, and some of those. Counts the kinds of thing promised."""
    random, kinds = Random(0), Counter()
    for state, role in positions:
        choices = GAME.choices(state, role)
        walks = [each for each in choices if each.data["kind"] == "move"]
        others = [each for each in choices if each.data["kind"] != "move"]
        for choice in others + random.sample(walks, min(moves, len(walks))):
            assert choice.data["forecast"]
            for thing in check(state, role, choice, random.random()):
                kinds[thing[2] if thing[0] == "alert" else thing[0]] += 1
    return kinds


def test_forecasts_come_true_on_crowded_maps():
    kinds = check_all((each for seed in range(14) for each in crowded(seed)), moves=3)
    assert kinds.keys() >= {"sight", "attacked", "reaction", "witness", "opens", "wound", "death"}


def test_forecasts_come_true_in_a_real_game():
    assert check_all(from_a_game(0, every=4), moves=4).keys() >= {"reaction", "opens", "wound"}


@pytest.mark.slow
@pytest.mark.parametrize("first", [100, 140])
def test_forecasts_come_true_on_many_more_maps(first):
    positions = (each for seed in range(first, first + 40) for each in crowded(seed))
    assert check_all(positions, moves=8).keys() >= CAUSES


@pytest.mark.slow
def test_forecasts_come_true_in_every_mission():
    positions = (each for seed in range(1, 5) for each in from_a_game(seed, every=5))
    assert check_all(positions, moves=4).keys() >= {"sight", "reaction", "opens", "death"}


def test_a_brief_choice_is_whole_or_lacks_only_what_a_question_gives():
    positions = [each for seed in range(25) for each in crowded(seed)]
    lacking, whole = Counter(), Counter()
    for state, role in [*positions, *from_a_game(0, every=9)]:
        briefs = GAME.info.brief_choices(state, role)
        for brief, full in zip(briefs, GAME.choices(state, role), strict=True):
            kind = full.data["kind"]
            if "forecast" in brief.data:
                assert brief == full
                whole[kind] += 1
                continue
            left_out = FORECAST - {"risk"} if kind == "move" else FORECAST
            kept = {key: value for key, value in full.plain().items() if key not in left_out}
            assert brief.plain() == kept
            # Asked alone, a walk has a trial of its own, and not a share of a longer one's.
            answer = GAME.ask(state, frozenset(), f"why {role} {full.command}")
            assert answer["choice"] == full.plain()
            lacking[kind] += 1
    assert lacking.keys() >= {"move", "shoot", "fight", "omegon", "end"}
    assert whole.keys() >= {"move", "sprint", "face", "primaris", "end"}


def test_a_tactic_that_only_gives_can_still_turn_its_user_to_a_room():
    steps = [{"do": "actions", "who": "self"}]
    whirl = {"title": "Whirl", "text": "Turn.", "aim": "direction", "steps": steps}
    mission = {"tactics": {"whirl": whirl}, "figures": {"eversor": {"primaris": "whirl"}}}
    game = position("E< . . .\n# . . .", sites=[site("b1:d2")], rooms=[room(1)], mission=mission)
    choices = game.choices("eversor")
    assert choices["primaris e"]["opens"] == [{"site": 0, "chance": 1.0}]
    assert "opens" not in choices["primaris w"]


def test_a_blast_with_too_many_ways_to_play_them_all_is_still_forecast_well():
    game = position(
        """
        .  .  m< .  .  .  g<
        .  g^ m> g> .  .  .
        g< mv E> gv g> .  p<
        .  gv g< gv .  .  .
        .  .  gv .  .  .  p<
        """
    )
    (blast,) = (each for each in GAME.choices(game.state, "eversor") if each.command == "omegon")
    assert len(blast.data["targets"]) == 12
    check(game.state, "eversor", blast)


DRASK_HEARS = {"id": "drask", "cause": "heard", "chance": 1.0}
SURVIVES = {"id": "r1", "cause": "attacked", "chance": 0.25}


@pytest.mark.parametrize(
    ("alerts", "complaint"),
    [
        ([SURVIVES], "unforecast"),
        ([DRASK_HEARS], "unforecast"),
        ([DRASK_HEARS, SURVIVES | {"cause": "sight"}], "unforecast"),
        ([DRASK_HEARS, SURVIVES | {"chance": 0.5}], "not 0.5"),
        ([DRASK_HEARS, SURVIVES, {"id": "r2", "cause": "witness", "chance": 0.001}], "never"),
    ],
)
def test_the_check_catches_a_planted_mistake(alerts, complaint):
    state = position("D< . X> . g> # g>").state
    (shot,) = (each for each in GAME.choices(state, "culexus") if each.command == "shoot r1")
    assert shot.data["alerts"] == [DRASK_HEARS, SURVIVES]
    check(state, "culexus", shot)
    with pytest.raises(AssertionError, match=complaint):
        check(state, "culexus", Choice(shot.command, shot.label, {**shot.data, "alerts": alerts}))
