"""What the game keeps between calls changes no answer, and makes a position cheap to diff."""

import sys
from contextlib import suppress
from itertools import count
from random import Random

from quietus_core.assassins import GAME, model
from quietus_core.assassins.board import space
from quietus_core.assassins.board.schema import ASSASSINS
from quietus_core.dice import RandomDice
from tests.core.assassins.bots.games import opening, play
from tests.core.assassins.rules.pictures import position

EVERYONE = frozenset()


class BrokenOff(BaseException):
    pass


def break_off(work, at_line):
    """Stops the work at that line of those that it runs in `space`. Tells whether it got there."""
    lines = count()

    def trace(frame, event, arg):
        if frame.f_globals is not vars(space):
            return None
        if next(lines) == at_line:
            raise BrokenOff
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        with suppress(BrokenOff):
            work()
    finally:
        sys.settrace(before)
    return next(lines) > at_line


def test_work_that_is_broken_off_anywhere_leaves_the_lanes_and_fields_true(monkeypatch):
    game = position("E> . . #\n. # . .\n. . g^ .")
    state, board = game.state, game.state.fortress.space
    monkeypatch.setattr(space, "CACHE_BYTES", 1_200)
    monkeypatch.setattr(space, "_CACHE", space._Cache())

    def answers():
        far = [state.within(square, steps) for square in (0, 2) for steps in (1, 3, 20)]
        return far, game.sees("eversor"), game.sees("r1")

    expected = answers()
    for line in count():
        board.cones.clear()
        board.fields.clear()
        reached = break_off(answers, line)
        assert answers() == expected
        if not reached:
            break
    assert line > 200


def test_the_view_shares_the_dump_and_what_a_move_left_alone():
    state, dice = opening(1)
    before = GAME.dump(state)
    after, _ = GAME.apply(state, "eversor", "end", dice)
    dump, view = GAME.dump(after), GAME.view(after, EVERYONE)
    assert all(view[key] is part for key, part in dump.items())
    assert "content" not in dump
    left_alone = ("figures", "rooms", "room_deck", "deck", "stats")
    assert all(dump[key] is before[key] for key in left_alone)
    assert dump["assassins"]["culexus"] is before["assassins"]["culexus"]
    assert dump["assassins"]["eversor"]["stats"] is before["assassins"]["eversor"]["stats"]


def test_the_sight_key_names_one_answer_and_outlasts_moves_that_nobody_sees():
    answers, outlasted = {}, 0
    for before, _, after in play([("greedy", ASSASSINS)], 0):
        old, new = GAME.view(before, EVERYONE), GAME.view(after, EVERYONE)
        answer = GAME.ask(after, EVERYONE, "sight")
        assert answers.setdefault(new["sight_key"], answer) == answer
        assert model.view(model.from_view(new)) == new
        outlasted += old["sight_key"] == new["sight_key"] and old["figures"] != new["figures"]
    assert len(answers) > 20
    assert outlasted > 20


def test_a_dumped_state_that_is_played_on_in_place_shows_the_new_position():
    state, _ = opening(1)
    GAME.dump(state)
    model.advance(state, "eversor", "end", RandomDice(Random(0)))
    assert model.view(state)["assassins"]["eversor"]["activation"] == "done"
