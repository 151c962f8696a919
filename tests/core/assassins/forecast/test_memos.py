"""A forecast that was kept from another position is the one that a fresh trial gives."""

from collections import Counter
from random import Random

from quietus_core.assassins import GAME
from quietus_core.assassins.forecast.memo import Memo
from quietus_core.assassins.state import ALERT, DONE, PATROL, STUNNED, WAITING
from tests.core.assassins.rules.pictures import position, room, site

HALL = """
    V> C> E> X> .  #  .  .  .  .  .  .
    .  #  .  g< .  .  .  #  .  .  .  .
    .  .  .  #  m< .  D< .  .  #  .  .
    .  #  p< .  .  #  .  .  .  #  .  .
"""


def shuffled(state, random):
    """The same figures in other places and conditions, with each rare condition seldom met."""
    state = state.copy()
    free = [at for at in range(state.fortress.space.temple_start) if state.revealed >> at & 1]
    for each, at in zip(state.figures(), random.sample(free, len(free)), strict=False):
        each.at, each.facing = at, random.randrange(4)
        each.wounds = random.choice([0, 0, 0, each.kind.profile.stamina - 1])
    for each in state.renegades.values():
        each.status = random.choice([ALERT] * 4 + [PATROL, STUNNED])
        each.ready = each.status == ALERT
    for each in state.assassins.values():
        each.activation, each.moved = random.choice([WAITING, DONE]), random.random() < 0.2
    state.survey()
    return state


def compare(positions, monkeypatch):
    """Counts what each memo gave."""
    start = position(HALL, sites=[site("k2:l4", "e")], rooms=[room(1)]).state
    random, given = Random(0), Counter()

    def counted(memo, key):
        given[id(memo)] += key in memo
        return dict.get(memo, key)

    for _ in range(positions):
        state = shuffled(start, random)
        for role in state.assassins:
            monkeypatch.setattr(Memo, "get", counted)
            kept = GAME.choices(state, role)
            with monkeypatch.context() as forgetful:
                forgetful.setattr(Memo, "get", lambda memo, key: None)
                forgetful.setattr(Memo, "keep", lambda memo, key, value: value)
                assert kept == GAME.choices(state, role)
    return list(given.values())


def test_kept_forecasts_are_those_of_fresh_trials(monkeypatch):
    given = compare(100, monkeypatch)
    assert len(given) == 3
    assert min(given) > 20


def test_the_same_shot_is_tried_afresh_once_a_patrol_faces_the_target():
    for patrol, alerted in (("gv", []), ("g^", ["r2"])):
        game = position(f"E> . . g<! .\n# # # . #\n# # # {patrol} #")
        assert [each["id"] for each in game.choices("eversor")["shoot r1"]["alerts"]] == alerted


def test_a_memo_forgets_its_oldest_and_keeps_nothing_without_a_key():
    memo = Memo(2)
    assert [memo.keep(key, 1) for key in ("a", "b", None, "c")] == [1] * 4
    assert list(memo) == ["b", "c"]
