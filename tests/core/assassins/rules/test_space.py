"""Section 1: adjacency, distance and sight."""

import pytest

from quietus_core.assassins.board import space
from tests.core.assassins.rules.pictures import position, room, site


@pytest.mark.parametrize(
    ("way", "squares"),
    [
        ("n", "b1 c1 d1 b2 c2 d2"),
        ("e", "d2 e2 d3 e3 d4 e4"),
        ("s", "b4 c4 d4 b5 c5 d5"),
        ("w", "a2 b2 a3 b3 a4 b4"),
    ],
)
def test_sight_runs_in_three_lanes(way, squares):
    game = position(". . . . .\n. . . . .\n. . E^ . .\n. . . . .\n. . . . .")
    assert game.play(f"eversor face {way}").sees("eversor") == set(squares.split())


def test_sight_has_no_limit_and_columns_go_on_past_z():
    game = position("g> " + ". " * 26 + "E>").play("eversor face w")
    assert (game.place("eversor"), game.on_alert) == ("ab1 w", ["r1"])


def test_a_lane_ends_before_a_solid_square_or_thin_wall_and_on_a_figure():
    game = position(
        """
        .  .  #  .  .
        E> .  .  .  .
        .  .  g> .  .
        """,
        walls=["c2|d2"],
    )
    assert game.sees("eversor") == {"b1", "b2", "c2", "b3", "c3"}


def test_a_side_lane_needs_only_one_way_round_and_a_figure_there_does_not_matter():
    game = position(
        """
        C> .  .
        E> #  .
        #  .  .
        """
    )
    assert game.sees("eversor") == {"b1", "c1"}


def test_thin_walls_on_both_ways_round_close_a_side_lane():
    assert position(". .\nE> .", walls=["a1|b1"]).sees("eversor") == {"b1", "b2"}
    assert position(". .\nE> .", walls=["a1|b1", "b1|b2"]).sees("eversor") == {"b2"}


def test_a_dark_square_ends_a_lane_and_is_no_way_round():
    game = position(
        """
        #  .  .  .  .
        E> .  .  .  .
        .  .  .  .  .
        """,
        sites=[site("b2:d3")],
    )
    assert game.sees("eversor") == {"b2", "b3"}


def test_a_stunned_figure_sees_nothing():
    game = position("g>~ . . E>").play("eversor face w")
    assert (game.sees("r1"), game.status("r1")) == (set(), "stunned")


def test_the_familiar_fills_a_square_and_blocks_sight_but_is_no_enemy():
    game = position("#", "g> . E> . g>", in_temple={"track": ["b1"]}, ritual=1)
    assert "taken" in game.refusal("eversor move b1")
    assert "no renegade" in game.refusal("eversor fight familiar")
    game.play("eversor shoot r2", dice=[4, 1])
    assert (game.renegades, game.on_alert) == (["r1"], [])


def test_nothing_is_adjacent_diagonally_or_across_a_thin_wall():
    game = position("E> g>\n. g>", walls=["a1|b1"])
    assert "not adjacent" in game.refusal("eversor fight r1")
    assert "not adjacent" in game.refusal("eversor fight r2")


def test_distance_goes_round_walls_and_through_figures():
    game = position("g^ # X^ C^ g^\n. . . # #").play("culexus primaris")
    assert game.stunned == ["r2"]


def test_distance_does_not_cross_a_dark_room():
    game = position("X< . . g>!\n# . . #\n# . . #", sites=[site("b1:c3", "e")], rooms=[room(1)])
    assert game.play("culexus end").place("r1") == "d1 e"


def test_nothing_reaches_from_one_board_to_the_other():
    game = position("Xv", "g^! g^").play("culexus primaris", "culexus end", dice=[1])
    assert (game.stunned, game.on_alert, game.wounds("culexus")) == ([], ["r1"], 0)


def test_the_shared_cache_stays_within_its_budget_and_changes_no_answer(monkeypatch):
    game = position("\n".join(["E> " + ". " * 11, *[". " * 12] * 11]))
    before = game.choices("eversor")
    monkeypatch.setattr(space, "CACHE_BYTES", 8_000)
    for square in range(144):
        assert game.state.within(square, 22).bit_count() == 144
        assert len(game.state.fortress.space.fields) < 10
    assert game.choices("eversor") == before
