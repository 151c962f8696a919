"""Section 6, steps 1 and 2: the ritual, entering and the event cards."""

import pytest

from tests.core.assassins.rules.pictures import position


def drawn(game):
    return [event["card"] for event in game.told("card")]


def test_the_familiar_moves_to_the_next_free_square_of_the_track():
    game = position("#", ". E> D> .", in_temple={"track": ["a1", "b1", "c1", "d1"]})
    assert (game.play("eversor end").view["ritual"], game.figure("familiar")["at"]) == (1, "a1")
    assert (game.play("eversor end").view["ritual"], game.figure("familiar")["at"]) == (4, "d1")


def test_the_players_lose_at_16_before_any_card_is_drawn():
    game = position("E>", ritual=14).play("eversor end")
    assert game.outcome is None
    game.play("eversor end")
    assert (game.outcome.result, game.outcome.data["ending"], drawn(game)) == ("lost", "ritual", [])


def test_the_players_lose_if_the_familiar_finds_no_free_square():
    track = {"track": [f"{column}1" for column in "abcdefghijklmnop"]}
    game = position("#", ". " * 14 + "E> C>", in_temple=track, ritual=14)
    assert game.play("eversor end", "callidus end").outcome.result == "lost"


@pytest.mark.parametrize(
    ("others", "cards"), [("g>~", 1), ("D>!", 2), ("g>! m>!", 3), ("g>! g>! g>! g>!", 4)]
)
def test_each_renegade_on_alert_draws_one_more_card_up_to_three(others, cards):
    assert len(drawn(position(f"E> # {others}").play("eversor end"))) == cards


def test_the_alerts_are_counted_once_after_the_first_card():
    game = position("E> # . . .", events=["reinforcements"] * 3, entries=["c1 e", "d1 e", "e1 e"])
    assert len(drawn(game.play("eversor end", dice=[1, 1]))) == 2


@pytest.mark.parametrize(
    ("card", "kind", "status", "dice"),
    [
        ("patrol", "autogun", "patrol", [2, 1]),
        ("reinforcements", "autopistol", "alert", [2]),
        ("heavy-tread", "marine", "patrol", [2, 1]),
    ],
)
def test_a_renegade_enters_at_the_point_rolled(card, kind, status, dice):
    game = position("E> # . .", events=[card], entries=["c1 s", "d1 n"])
    game.play("eversor end", dice=dice)
    assert (game.figure("r1")["kind"], game.status("r1"), game.place("r1")) == (
        kind,
        status,
        "d1 n",
    )


def test_a_taken_entry_point_passes_to_the_next_and_after_6_comes_1():
    entries = [f"{column}1 n" for column in "cdefgh"]
    game = position("E> # . . . . g^~ g^~", events=["reinforcements"], entries=entries)
    assert game.play("eversor end", dice=[5]).place("r3") == "c1 n"


def test_with_no_free_entry_point_the_die_is_rolled_and_nothing_enters():
    game = position("E>", events=["patrol"], entries=["a1 n"])
    assert game.play("eversor end", dice=[3]).renegades == []


@pytest.mark.parametrize(
    ("card", "others", "kind"),
    [("patrol", "g^~ " * 9, "autopistol"), ("reinforcements", "p^~ " * 6, "autogun")],
)
def test_where_the_supply_lacks_one_kind_of_cultist_the_other_comes(card, others, kind):
    game = position(f"E> # . {others}", events=[card], entries=["c1 n"])
    game.play("eversor end", dice=[1, 1] if card == "patrol" else [1])
    assert game.told("enter")[0]["kind"] == kind


@pytest.mark.parametrize(
    ("card", "others"), [("patrol", "g^~ " * 9 + "p^~ " * 6), ("heavy-tread", "m^~ " * 3)]
)
def test_with_an_empty_supply_nothing_is_rolled(card, others):
    game = position(f"E> # . {others}", events=[card], entries=["c1 n"]).play("eversor end")
    assert (game.told("enter"), len(game.told("no_entry"))) == ([], 1)


def test_the_dead_return_to_the_supply_but_their_ids_do_not():
    game = position("m^~ m^~ . # V> m^~1", events=["heavy-tread"], entries=["c1 n"])
    game.play("vindicare fight r3", "vindicare end", dice=[5, 1, 1])
    assert game.renegades == ["r1", "r2", "r4"]


@pytest.mark.parametrize(("face", "place"), [(4, "f1 n"), (5, "g1 s"), (6, "h1 n")])
def test_renegades_enter_the_temple_while_an_assassin_is_there(face, place):
    temple = {"entries": [f"{c}1 n" for c in "cdefgh"], "arrows": {"f1": "s", "g1": "s"}}
    game = position(
        "C> .", "E> # . . . . . .", in_temple=temple, events=["reinforcements"], entries=["b1 n"]
    )
    game.play("callidus end", "eversor end", dice=[face])
    assert (game.figure("r1")["board"], game.place("r1")) == ("temple", place)


def test_alarm_alerts_the_nearest_patrol_but_not_drask_and_ties_go_by_table_order():
    game = position("g< g< . E> D> g>", events=["alarm", "distraction"])
    game.play("eversor end", dice=[1, 1])
    assert [each["id"] for each in game.told("alert") if each["cause"] == "alarm"] == ["r2"]


def test_alarm_needs_a_finite_distance_to_an_assassin_who_is_not_ignored():
    game = position("E> # C> g>", events=["alarm"]).play("callidus primaris", "callidus end")
    assert game.play("eversor end", dice=[1]).on_alert == []


def test_double_time_adds_3_squares_once_and_for_this_phase_only():
    game = position("E> # g>! # g> . . . . . . . .", events=["double-time"] * 2)
    assert game.play("eversor end", dice=[1]).place("r2") == "i1 e"
    assert game.play("eversor end", dice=[1]).place("r2") == "j1 e"


def test_witch_sight_alerts_patrols_within_6_of_the_assassin_rolled():
    game = position("D< . . . . . V> . . . . . . g>", events=["witch-sight", "distraction"])
    game.play("vindicare end", dice=[1, 1, 1, 1])
    assert [(each["id"], each["cause"]) for each in game.told("alert")] == [
        ("drask", "witch-sight")
    ]


@pytest.mark.parametrize(("face", "wounds"), [(4, 0), (5, 1)])
def test_a_mind_spike_attacks_with_one_die_and_1_and_drask_hears_no_attacker(face, wounds):
    game = position("C> D>", events=["mind-spike"]).play("callidus end", dice=[2, face])
    assert (game.wounds("callidus"), game.on_alert) == (wounds, [])


@pytest.mark.parametrize("face", [1, 3, 5, 6])
def test_a_random_assassin_is_nobody_on_5_or_6_or_if_dead(face):
    game = position("C>", events=["mind-spike"]).play("callidus end", dice=[face])
    assert not game.told("attack")


def test_warp_terror_costs_an_assassin_the_next_activation():
    game = position("V> C>", events=["warp-terror"])
    game.play("vindicare end", "callidus end", dice=[1])
    assert (game.status("vindicare"), game.waiting) == ("stunned", ["callidus"])
    assert game.play("callidus end").waiting == ["vindicare", "callidus"]


def test_with_every_assassin_stunned_a_whole_round_goes_by():
    game = position("V>", events=["warp-terror"]).play("vindicare end", dice=[1])
    assert (game.view["round"], game.waiting) == (3, ["vindicare"])


@pytest.mark.parametrize(("drask", "wounds"), [("D>2", 1), ("D>", 0)])
def test_dark_vigour_heals_drask_if_he_is_wounded(drask, wounds):
    game = position(f"E> {drask}", events=["dark-vigour"])
    assert game.play("eversor end").wounds("drask") == wounds


def test_a_distraction_skips_the_patrols_for_one_phase():
    game = position("E> # g> . .", events=["distraction"])
    assert game.play("eversor end").place("r1") == "c1 e"
    assert game.play("eversor end", dice=[1]).place("r1") == "d1 e"


def test_infighting_kills_the_nearest_cultist_on_alert_before_witnesses():
    game = position("X> m<! g^~ p>! g> g>!", events=["infighting", "distraction"])
    game.play("culexus end", dice=[1, 1, 1, 1])
    assert [each["id"] for each in game.told("death")] == ["r3"]
    assert game.told("alert")[0] | {"text": ""} == {
        "type": "alert",
        "text": "",
        "id": "r4",
        "cause": "witness",
        "by": "r3",
    }


def test_all_quiet_does_nothing():
    game = position("E>1 D>1", events=["all-quiet"])
    before = game.view["figures"]
    assert (game.play("eversor end").view["figures"], drawn(game)) == (before, ["all-quiet"])
