"""What every registered game must do, shown over seeded random play."""

import json
import math
from datetime import date
from functools import cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

import msgpack
import pytest

from quietus_core.bots import turn_of
from quietus_core.dice import SeededDice
from quietus_core.game import Refused
from quietus_core.registry import find_game, game_names
from quietus_protocol.patch import diff, merge

TODAY = date(2030, 1, 1)
PUBLIC = frozenset()
MOST_COMMANDS = 5_000
NONSENSE = ("", " ", "?", "\0", "é" * 300, "a b c d e f", "-1", "9" * 5_000)


def tables():
    """Each game with its defaults, and with every choice of its form set to the last value."""
    for name in game_names():
        choices = [option for option in find_game(name).info.options if option.choices]
        yield pytest.param((name, (), 1), id=name)
        last = tuple((option.name, option.choices[-1][0]) for option in choices)
        yield pytest.param((name, last, 2), id=f"{name}, other options")
        for seed in range(3, 13):
            mixed = tuple((each.name, Random(seed).choice(each.choices)[0]) for each in choices)
            yield pytest.param((name, mixed, seed), id=f"{name}, {seed}", marks=pytest.mark.slow)


class Moment(NamedTuple):
    """A state, what it looked like when it was new, and what led to it."""

    state: object
    saved: str
    shown: str
    move: tuple
    events: list
    draws: list
    drawn: int


class Record(NamedTuple):
    game: object
    setup: object
    roles: list
    seed: str
    moments: list

    def dice_after(self, moment):
        return SeededDice(self.seed, moment.drawn)

    def sample(self, count):
        return self.moments[:: math.ceil(len(self.moments) / count)] + self.moments[-1:]


@cache
def play(name, asked, seed):
    game, random, dice = find_game(name), Random(seed), SeededDice(str(seed))
    setup = game.prepare(dict(asked), TODAY)
    (state, events), move, moments, drawn = game.start(setup.options, dice), (), [], 0
    while True:
        draws, drawn = dice.draws[drawn:], len(dice.draws)
        saved, shown = json.dumps(game.dump(state)), json.dumps(game.view(state, PUBLIC))
        moments.append(Moment(state, saved, shown, move, events, draws, drawn))
        if not (waiting := game.waiting(state)) or len(moments) > MOST_COMMANDS:
            return Record(game, setup, list(game.roles(setup.options)), str(seed), moments)
        role = random.choice(waiting)
        move = role, random.choice(game.choices(state, role)).command
        state, events = game.apply(state, *move, dice)


@pytest.fixture(params=list(tables()))
def record(request):
    return play(*request.param)


def check_plain(value):
    if type(value) is dict:
        assert all(type(key) is str for key in value), value
        value = list(value.values())
    if type(value) is list:
        for item in value:
            check_plain(item)
    else:
        assert type(value) in (str, bool, int, float), value
        assert type(value) is str or abs(value) <= 2**53, value


def stored(data):
    """The data as a store may give it back: decoded afresh, with its maps in another order."""
    return msgpack.unpackb(msgpack.packb(data), object_pairs_hook=lambda pairs: dict(pairs[::-1]))


def test_the_game_ends_and_waits_for_somebody_until_then(record):
    game, (*running, last) = record.game, record.moments
    assert game.outcome(last.state).result and game.outcome(last.state).reason
    assert not any(game.choices(last.state, role) for role in record.roles)
    for moment in running:
        assert game.outcome(moment.state) is None
        assert set(game.waiting(moment.state)) <= set(record.roles)


def test_every_choice_on_offer_is_accepted(record):
    for moment in record.sample(25):
        for role in record.roles:
            commands = [choice.command for choice in record.game.choices(moment.state, role)]
            assert len(set(commands)) == len(commands)
            for command in commands:
                record.game.apply(moment.state, role, command, record.dice_after(moment))


def test_a_refusal_says_why_and_changes_nothing_the_dice_included(record):
    game, random, refusals = record.game, Random(0), 0
    given = [moment.move[1] for moment in record.moments[1:]]
    for moment in record.sample(40):
        others = random.choices(given, k=8)
        for command in (*NONSENSE, *others, *(f"{each} {each}" for each in others)):
            dice = record.dice_after(moment)
            try:
                game.apply(moment.state, random.choice(record.roles), command, dice)
            except Refused as refusal:
                refusals += 1
                assert refusal.code in ("illegal", "not_your_turn")
                assert 0 < len(refusal.why) < 500
                assert dice.draws == []
        assert json.dumps(game.dump(moment.state)) == moment.saved
    assert refusals


def test_a_bad_option_or_question_is_refused(record):
    with pytest.raises(Refused) as option:
        record.game.prepare({"no-such-option": 1}, TODAY)
    assert option.value.code == "bad_request"
    for question in NONSENSE:
        with pytest.raises(Refused) as refusal:
            record.game.ask(record.moments[0].state, PUBLIC, question)
        assert refusal.value.code == "bad_request"


def test_later_play_changes_no_earlier_state(record):
    for moment in record.moments:
        assert json.dumps(record.game.dump(moment.state)) == moment.saved
        assert json.dumps(record.game.view(moment.state, PUBLIC)) == moment.shown


def test_saving_and_loading_at_every_decision_changes_nothing(record):
    game, options = record.game, stored(record.setup.options)
    for before, after in pairwise(record.moments):
        state = game.load(options, stored(json.loads(before.saved)), game.info.version)
        assert list(game.waiting(state)) == list(game.waiting(before.state))
        assert game.choices(state, after.move[0]) == game.choices(before.state, after.move[0])
        state, events = game.apply(state, *after.move, dice := record.dice_after(before))
        assert (events, dice.draws) == (after.events, after.draws)
        assert game.dump(state) == json.loads(after.saved)
        assert game.view(state, PUBLIC) == json.loads(after.shown)
    ended = game.load(options, stored(game.dump(state)), game.info.version)
    assert game.outcome(ended) == game.outcome(record.moments[-1].state)


def test_patches_add_up_to_the_snapshot(record):
    game, states = record.game, [moment.state for moment in record.moments]
    viewers = (PUBLIC, frozenset(record.roles))
    series = [[game.view(state, roles) for state in states] for roles in viewers]
    for snapshots in (*series, [game.dump(state) for state in states]):
        held = stored(snapshots[0])
        for old, new in pairwise(snapshots):
            held = merge(held, stored(diff(old, new)))
            assert held == new


def test_all_that_leaves_the_game_is_plain_data(record):
    game, setup = record.game, record.setup
    check_plain([dict(setup.options), dict(setup.shown), setup.preview])
    check_plain(game.outcome(record.moments[-1].state).plain())
    for moment in record.moments:
        check_plain([game.dump(moment.state), [event.plain() for event in moment.events]])
        assert all(event.text for event in moment.events)
    for moment in record.sample(15):
        for role in record.roles:
            check_plain(game.view(moment.state, frozenset({role})))
            check_plain([choice.plain() for choice in game.choices(moment.state, role)])


def test_the_dice_that_events_show_were_rolled_in_that_order(record):
    for moment in record.moments:
        rolled = (face for _, face in moment.draws)
        assert all(face in rolled for each in moment.events for face in each.data.get("dice", ()))


def test_the_default_bot_makes_moves_that_are_accepted(record):
    game = record.game
    roles = [name for name, role in game.roles(record.setup.options).items() if role.bots]
    for moment in record.sample(4):
        if (turn := turn_of(game, moment.state, roles, Random(0))).roles:
            move = game.info.bots[game.info.default_bot]().choose(turn)
            game.apply(moment.state, move.role, move.command, record.dice_after(moment))


@pytest.mark.parametrize("name", game_names())
def test_the_game_has_a_rulebook_and_its_registered_name(name):
    info = find_game(name).info
    assert (info.name, info.rules().startswith("# ")) == (name, True)
