"""Section 6, step 3. Where an assassin is walled off, it is there only to end the phase."""

import pytest

from tests.core.assassins.rules.pictures import position, site


def walked(picture, dice, **board):
    return position(picture, **board).play("culexus end", dice=dice)


def test_a_patrol_walks_its_roll_straight_ahead():
    assert walked("X> # g> . . . .", [3]).place("r1") == "f1 e"


def test_a_patrol_that_sees_an_assassin_rolls_nothing_and_hunts_in_the_same_phase():
    game = walked("X> . gv g<\n# # . #", [1, 1, 1])
    assert [each["id"] for each in game.told("patrol")] == ["r1"]
    assert game.told("attack")[0]["id"] == "r2"


def test_a_patrol_obeys_each_arrow_but_that_of_its_first_square():
    game = walked("X> # g> .\n# # # .", [2], arrows={"c1": "w", "d1": "s", "d2": "n"})
    assert game.place("r1") == "d2 n"


@pytest.mark.parametrize(("face", "place"), [(1, "e1 e"), (2, "d2 s"), (6, "c1 w")])
def test_a_die_picks_the_way_at_a_junction(face, place):
    game = walked("X> # g> . .\n# # # . #", [2, face], arrows={"d1": "esssww"})
    assert game.place("r1") == place


def test_a_patrol_looks_before_it_turns_and_then_rolls_no_junction_die():
    game = walked(
        """
        g> .  .  #
        #  #  .  .  .  .  .  .  .  .  X>
        """,
        [6, 1],
        arrows={"b1": "wwwwww"},
    )
    assert (game.told("patrol")[0]["route"], game.told("patrol")[0]["facing"]) == (["b1"], "e")


def test_a_patrol_looks_again_after_it_turns():
    game = walked("g> . .\n# # .\n# # X>", [6, 1, 1], arrows={"c1": "s"})
    assert (game.place("r1"), game.on_alert) == ("c1 s", ["r1"])


def test_a_patrol_passes_renegades_and_the_familiar_and_walks_on_to_a_free_square():
    game = position("X>", "g> . D> . .", in_temple={"track": ["b1"]})
    assert game.play("culexus end", dice=[1]).place("r1") == "d1 e"


def test_on_a_shared_square_a_patrol_obeys_the_arrow_but_does_not_look():
    game = walked(
        """
        g> g^~ .  X>
        #  .   #  #
        """,
        [1],
        arrows={"b1": "s"},
    )
    assert (game.place("r1"), game.status("r1")) == ("b2 s", "patrol")


@pytest.mark.parametrize(
    "board", [{"walls": ["d1|e1"]}, {"sites": [site("e1:g2")]}], ids=["thin wall", "dark room"]
)
def test_a_patrol_stops_at_what_is_in_its_way(board):
    assert walked("X< # g> . . . .\n# # # # . . .", [6], **board).place("r1") == "d1 e"


def test_a_blocked_patrol_goes_back_to_the_last_free_square_facing_as_it_did_there():
    game = walked("X> # g> .\n# # # g^~", [6], arrows={"d1": "s", "d2": "e"})
    assert game.place("r1") == "d1 s"


def test_a_patrol_gives_up_20_squares_past_its_roll():
    game = walked("X> # g> g^~ g^~", [1] + [1] * 10, arrows={"d1": "e", "e1": "wwwwww"})
    assert game.place("r1") == "c1 e"


def test_patrols_walk_in_table_order_and_those_who_just_entered_walk_too():
    game = walked("X> # . g> . . .", [1, 1, 1], events=["patrol"], entries=["c1 e"])
    assert [(each["id"], each["route"]) for each in game.told("patrol")] == [
        ("r1", ["e1"]),
        ("r2", ["d1"]),
    ]
