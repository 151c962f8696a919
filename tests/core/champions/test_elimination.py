"""What the game tells a table of a hero who has fallen."""

from tests.core.champions.test_by_hand import GAME, after, table, worded


def test_a_fallen_hero_is_out_while_the_other_plays_on():
    fatal = {"doom": worded("event", "Action: Take 10 damage.")}
    start = table("treachery", "When Revealed: Surge.", pair=True, cards=fatal, hand=["doom"])
    state, _ = after(start, "play doom")
    assert (GAME.info.out(start), GAME.info.out(state)) == ([], ["p1"])
    assert GAME.outcome(state) is None
