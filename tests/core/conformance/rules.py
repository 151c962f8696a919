"""Checks of the methods that every game has."""

import json
from itertools import pairwise
from random import Random

import pytest

from quietus_core.bots import turn_of
from quietus_core.game import Refused
from quietus_protocol.patch import diff, merge
from tests.core.conformance.records import NONSENSE, PUBLIC, TODAY, stored


def assert_plain(value):
    if type(value) is dict:
        assert all(type(key) is str for key in value), value
        value = list(value.values())
    if type(value) is list:
        for item in value:
            assert_plain(item)
    else:
        assert type(value) in (str, bool, int, float), value
        assert type(value) is str or abs(value) <= 2**53, value


def check_the_game_ends_and_waits_for_somebody_until_then(record):
    game, (*running, last) = record.game, record.moments
    assert game.outcome(last.state).result and game.outcome(last.state).reason
    assert not any(game.choices(last.state, role) for role in record.roles)
    for moment in running:
        assert game.outcome(moment.state) is None
        assert set(game.waiting(moment.state)) <= set(record.roles)


def check_every_choice_on_offer_is_accepted(record):
    for moment in record.sample(25):
        for role in record.roles:
            choices = record.game.choices(moment.state, role)
            commands = [choice.command for choice in choices]
            assert all(choice.label for choice in choices)
            assert len(set(commands)) == len(commands)
            for command in commands:
                record.game.apply(moment.state, role, command, record.dice_after(moment))


def check_a_refusal_says_why_and_changes_nothing_the_dice_included(record):
    game, random, refusals = record.game, Random(0), 0
    given = [moment.move[1] for moment in record.moments[1:]]
    for moment in record.sample(40):
        others = random.choices(given, k=8)
        for command in (*NONSENSE, *others, *(f"{each} {each}" for each in others)):
            dice = record.dice_after(moment)
            try:
                game.apply(moment.state, random.choice(list(record.roles)), command, dice)
            except Refused as refusal:
                refusals += 1
                assert refusal.code in ("illegal", "not_your_turn")
                assert 0 < len(refusal.why) < 500
                assert dice.draws == []
        assert json.dumps(game.dump(moment.state)) == moment.saved
    assert refusals


def check_a_bad_option_or_question_is_refused(record):
    with pytest.raises(Refused) as option:
        record.game.prepare({"no-such-option": 1}, TODAY)
    assert option.value.code == "bad_request"
    for question in NONSENSE:
        with pytest.raises(Refused) as refusal:
            record.game.ask(record.moments[0].state, PUBLIC, question)
        assert refusal.value.code == "bad_request"


def check_later_play_changes_no_earlier_state(record):
    for moment in record.moments:
        assert json.dumps(record.game.dump(moment.state)) == moment.saved
        assert json.dumps(record.game.view(moment.state, PUBLIC)) == moment.shown


def check_saving_and_loading_at_every_decision_changes_nothing(record):
    game, options = record.game, stored(record.options)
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


def check_patches_add_up_to_the_snapshot(record):
    game, states = record.game, [moment.state for moment in record.moments]
    viewers = (PUBLIC, frozenset(record.roles))
    series = [[game.view(state, roles) for state in states] for roles in viewers]
    for snapshots in (*series, [game.dump(state) for state in states]):
        held = stored(snapshots[0])
        for old, new in pairwise(snapshots):
            held = merge(held, stored(diff(old, new)))
            assert held == new


def check_all_that_leaves_the_game_is_plain_data(record):
    game, setup = record.game, record.setup
    assert_plain([dict(setup.options), dict(record.options), dict(setup.shown), setup.preview])
    assert_plain([dict(own) for own in setup.seats.values()])
    assert_plain(game.outcome(record.moments[-1].state).plain())
    for moment in record.moments:
        assert_plain([game.dump(moment.state), [event.plain() for event in moment.events]])
        assert all(event.text for event in moment.events)
    for moment in record.sample(15):
        for role in record.roles:
            assert_plain(game.view(moment.state, frozenset({role})))
            assert_plain([choice.plain() for choice in game.choices(moment.state, role)])


def check_the_dice_that_events_show_were_rolled_in_that_order(record):
    for moment in record.moments:
        rolled = (face for _, face in moment.draws)
        assert all(face in rolled for each in moment.events for face in each.data.get("dice", ()))


def check_the_default_bot_makes_moves_that_are_accepted(record):
    game = record.game
    roles = [name for name, role in record.roles.items() if role.bots]
    for moment in record.sample(4):
        if awaited := [role for role in game.waiting(moment.state) if role in roles]:
            shared = [role for role in roles if role not in record.private]
            held = shared if awaited[0] in shared else awaited[:1]
            turn = turn_of(game, moment.state, held, Random(0))
            move = game.info.bots[game.info.default_bot]().choose(turn)
            game.apply(moment.state, move.role, move.command, record.dice_after(moment))


def check_data_leaves_the_reserved_keys_alone(record):
    outcome = record.game.outcome(record.moments[-1].state)
    assert not outcome.data.keys() & {"result", "reason", "scores"}, outcome
    for moment in record.moments:
        for event in moment.events:
            assert not event.data.keys() & {"type", "text"}, event
    for moment, _ in record.steps(2):
        for role in record.roles:
            for choice in record.game.choices(moment.state, role):
                assert not choice.data.keys() & {"command", "label", "vary"}, choice


def check_scores_and_audiences_name_roles(record):
    scores = record.game.outcome(record.moments[-1].state).scores
    assert scores.keys() <= record.roles.keys()
    assert all(type(score) in (int, float) for score in scores.values())
    for moment in record.moments:
        assert all((event.audience or PUBLIC) <= record.roles.keys() for event in moment.events)
