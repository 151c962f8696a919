"""Sections 7 and 8: rooms, the control bank, the teleporter and the Temple."""

import pytest

from tests.core.assassins.rules.pictures import position, room, site

DOOR = ". . .\n. . .\n# Xv #"
PAD = ["oo.", "oo."]


def opened(*rooms, numeral=1):
    return position(DOOR, sites=[site("a1:c2", "n", numeral)], rooms=list(rooms)).play(
        "culexus face n"
    )


@pytest.mark.parametrize(("numeral", "card", "deck"), [(1, 9, [4, 2, 1]), (3, 2, [1, 9, 4])])
def test_the_lowest_of_the_cards_drawn_is_placed_and_the_rest_return(numeral, card, deck):
    game = opened(room(9), room(4), room(2), room(1), numeral=numeral)
    assert (game.view["rooms"]["0"]["card"], game.view["room_deck"]) == (card, deck)


def test_with_too_few_cards_all_are_drawn_and_with_none_the_site_is_bare_floor():
    assert opened(room(7), numeral=3).view["rooms"]["0"]["card"] == 7
    assert opened().play("culexus move b1").view["rooms"] == {"0": {"name": "Bare floor"}}


@pytest.mark.parametrize(
    ("squares", "facing", "places"),
    [
        ("a1:c2", "n", ["a1 n", "c1 e", "b2 w"]),
        ("a1:b3", "e", ["b1 e", "b3 s", "a2 n"]),
        ("a1:c2", "s", ["c2 s", "a2 w", "b1 e"]),
        ("a1:b3", "w", ["a3 w", "a1 n", "b2 s"]),
    ],
)
def test_a_card_is_turned_and_its_stars_filled_in_its_own_reading_order(squares, facing, places):
    game = position(
        ". . .\n. . .\n. . .\n. Xv .",
        sites=[site(squares, facing)],
        rooms=[room(1, ["^.>", ".<."])],
    )
    game.play("culexus face n")
    assert [game.place(name) for name in game.stunned] == places


@pytest.mark.parametrize(
    ("others", "kinds"),
    [("g^~ " * 8, ["autogun", "autopistol"]), ("g^~ " * 9 + "p^~ " * 5, ["autopistol"])],
)
def test_stars_are_filled_from_what_the_supply_has(others, kinds):
    game = position(f"{DOOR}\n#\n{others}", sites=[site("a1:c2")], rooms=[room(1, ["^^.", "..."])])
    assert [each["kind"] for each in game.play("culexus face n").told("enter")] == kinds


def test_nobody_walks_into_the_dark_and_a_renegades_sight_reveals_nothing():
    game = position(". . .\n. . .\ng^ Xv #", sites=[site("a1:c2")]).play("culexus face s")
    assert "nobody has seen" in game.refusal("culexus move b2")


def test_a_reveal_halts_the_walk_with_the_remaining_steps_in_hand():
    game = position("# # . . .\n. . . . .\nX^ # # # #", sites=[site("c1:e2")])
    game.play("culexus move a2 b2 a2")
    assert (game.place("culexus"), game.card("culexus")["steps"]) == ("b2 e", 4)
    assert game.told("halt")[0]["cause"] == "room"


def test_rooms_are_revealed_in_the_maps_order_for_as_long_as_one_is_seen():
    game = position(
        ". . . . . . X>\n. . . . . . #", sites=[site("a1:c2"), site("d1:f2")], rooms=[room(5)]
    )
    assert [each["site"] for each in game.play("culexus face w").told("reveal")] == [1, 0]
    game = position(
        ". . .\n. . .\n# X^ #\n# Cv #\n. . .\n. . .",
        sites=[site("a5:c6"), site("a1:c2")],
    )
    assert [each["site"] for each in game.play("culexus primaris").told("reveal")] == [0, 1]


def test_a_stunned_assassin_reveals_nothing():
    game = position(". . .\n. . .\nC^~ Xv #", sites=[site("a1:c2")])
    assert game.play("culexus face s").view["rooms"] == {}


def test_the_control_bank_is_switched_on_from_its_pad_at_the_end_of_the_phase():
    assert not opened(room(11, PAD)).play("culexus move c2", "culexus end").view["control"]
    game = opened(room(11, PAD)).play("culexus move b2")
    assert not game.view["control"]
    game.play("culexus end", "culexus move c2", "culexus end")
    assert game.view["control"]


TEMPLE = {"arrivals": ["a1", "b1", "c1", "d1"], "entries": ["f1 n", "g1 n", "h1 n"]}


def on_the_pad(temple=". . . . # . . .", others="#", control=True):
    """The Culexus on the pad's fourth square, and the Callidus beside the pad."""
    game = position(
        f". . .\n. . .\nC^ X^ #\n# # #\n{others}",
        temple,
        in_temple=TEMPLE,
        sites=[site("a1:c2")],
        rooms=[room(12, PAD)],
        events=["distraction"] * 9,
        control=control,
    )
    return game.play("culexus face n", "culexus move b2", "culexus face w", "culexus end")


def test_the_teleporter_needs_the_control_bank():
    assert on_the_pad(control=False).play("callidus end").figure("culexus")["board"] == "sanctum"


def test_the_bank_must_have_been_switched_on_in_an_earlier_round():
    game = position(
        ". . . . . .\n. . . . . .\nC^ # # X^ # #",
        ". . . . # . . .",
        in_temple=TEMPLE,
        sites=[site("a1:c2"), site("d1:f2")],
        rooms=[room(11, PAD), room(12, PAD)],
        events=["all-quiet", "distraction"],
    )
    game.play("callidus face n", "callidus move a2", "callidus end", "culexus move d2")
    assert (game.play("culexus end").view["control"], game.view["arrived"]) == (True, False)
    assert game.play("callidus end", "culexus end", dice=[1, 1, 1]).view["arrived"]


def test_the_pads_nth_square_leads_to_the_nth_arrival_square_and_the_facing_is_kept():
    game = on_the_pad().play("callidus move a2", "callidus end", dice=[1, 1, 1])
    assert (game.place("callidus"), game.place("culexus")) == ("c1 n", "d1 w")


def test_a_taken_arrival_square_passes_to_the_next_and_with_none_free_the_assassin_stays():
    game = on_the_pad("g^~ . . g^~ # . . .").play("callidus end", dice=[1, 1, 1])
    assert game.place("culexus") == "b1 w"
    game = on_the_pad("g^~ g^~ g^~ g^~ # . . .").play("callidus end")
    assert (game.figure("culexus")["board"], game.view["arrived"]) == ("sanctum", False)


def test_the_first_arrival_alone_calls_the_marines_to_the_temple():
    game = on_the_pad(others="m^ g^").play("callidus end", dice=[2, 2, 2])
    assert game.renegades == ["r2", "r3", "r4", "r5"]
    assert [game.place(name) for name in ("r3", "r4", "r5")] == ["g1 n", "h1 n", "f1 n"]
    assert not game.play("callidus move a2", "callidus end", "culexus end").told("enter")


def test_a_look_out_follows_teleporting():
    game = on_the_pad("D> . . . # . . .").play("callidus end", dice=[1, 1, 1, 1, 1])
    kinds = [event["type"] for event in game.events]
    assert kinds.index("alert") < kinds.index("ritual")


def test_renegades_leave_the_sanctum_when_the_last_assassin_there_teleports():
    game = on_the_pad(others="g> g<").play("callidus move a2", "callidus end", dice=[1, 1, 1])
    assert (game.told("leave")[0]["ids"], game.told("death")) == (["r1", "r2"], [])


def test_they_also_leave_when_it_dies_and_those_yet_to_act_do_not():
    game = position("g>! C>1 g<!", "X>").play("callidus end", "culexus end", dice=[6])
    assert (game.renegades, game.waiting) == ([], ["culexus"])
