"""What a forecast says in each kind of position. Every one is also held against real dice."""

import gc

import pytest

from quietus_core.assassins import GAME
from quietus_core.assassins.forecast.trials import rehearse
from quietus_core.assassins.rules.commands import resolve
from tests.core.assassins.forecast.forecast_check import check
from tests.core.assassins.rules.pictures import position, room, site


class Told:
    def __init__(self, game, line):
        role, command = line.split(" ", 1)
        (choice,) = (each for each in GAME.choices(game.state, role) if each.command == command)
        check(game.state, role, choice)
        self.data = choice.data
        self.alerts = {(each["id"], each["cause"]): each["chance"] for each in self.data["alerts"]}
        self.lines = [line["text"] for line in self.data["forecast"]]


def test_drask_hears_a_shot_and_a_target_that_survives_goes_on_alert():
    told = Told(position("D< . X> . g>"), "culexus shoot r1")
    assert told.alerts == {("drask", "heard"): 1, ("r1", "attacked"): 0.25}
    assert told.lines == [
        "75% to kill.",
        "Alerts Lord Drask, who hears the attack.",
        "25% to alert Autogun cultist Arrek, who survives.",
        "One action. 2 dice: any 4+ hits.",
    ]
    assert (told.data["risk"], told.data["marks"]) == ("seen", ["r1", "drask"])


def test_a_silent_kill_says_so():
    told = Told(position("C> g>"), "callidus fight r1")
    assert told.alerts == {("r1", "attacked"): 0.1667}
    told = Told(position("C> g>~"), "callidus fight r1")
    assert (told.alerts, told.lines[1], told.data["risk"]) == ({}, "Nobody goes on alert.", "safe")


def test_an_attack_drops_polymorphine_in_front_of_a_patrol():
    game = position("g> . . C> g>~\n# # # # #", turns="together").play("callidus primaris")
    told = Told(game, "callidus fight r2")
    assert told.alerts == {("r1", "sight"): 1}
    assert "Alerts Autogun cultist Arrek, who sees Callidus." in told.lines
    assert "Callidus's disguise falls away." in told.lines


def test_a_reaction_is_heard_by_patrols_that_see_nothing():
    told = Told(position("Xv # # # #\n. . m<! g> p>"), "culexus move a2")
    assert told.alerts == {("r2", "reaction"): 1, ("r3", "reaction"): 1}
    assert (
        "Alerts Autogun cultist Bexa and Autopistol cultist Corm, who hear the reaction."
        in told.lines
    )


def test_a_second_reaction_is_heard_only_if_the_first_does_not_halt_the_walk():
    game = position(
        """
        #  gv! # # # # # # # # #   #
        X> .   . . . . . . . . m<! g>
        """
    )
    told = Told(game, "culexus move f2")
    assert told.alerts == {("r3", "reaction"): round(5 / 6, 4)}


def test_the_last_stamina_is_a_chance_to_die():
    hale = Told(position("E> . . g<!"), "eversor move b1")
    assert hale.lines[0] == "Autogun cultist Arrek shoots Eversor on b1: 20% to wound."
    hurt = Told(position("E>1 . . g<! # X>"), "eversor move b1")
    assert hurt.lines[0] == "Autogun cultist Arrek shoots Eversor on b1: 20% to die."
    assert hurt.data["harm"] == [{"id": "eversor", "wound": 0.2037, "death": 0.2037}]


def test_two_reactions_on_one_square_can_kill_the_unhurt():
    told = Told(position("# gv! # #\n# . # #\nV> . . g<!"), "vindicare move b3")
    assert "In all: 52% to be wounded, 9% to die." in told.lines
    assert "9% that the game is lost." in told.lines


def test_a_walk_under_the_guns_of_many_is_forecast_exactly():
    rows = [". . . . . g<!", "E> . . . . m<!", ". . . . . g<!"]
    game = position("\n".join(["# gv! gv! pv! gv! #", *rows, "# g^! p^! g^! g^! g>"]))
    told = Told(game, "eversor move d3")
    assert len(told.data["reactions"]) > 8
    assert told.data["harm"][0]["wound"] > told.data["harm"][0]["death"] > 0


def test_a_death_on_the_way_can_leave_a_comrade_in_sight():
    game = position(
        """
        X> V>1 .   . . . . . . . g<
        #  #   .   # # # # # # # #
        #  #   g^! # # # # # # # #
        """
    )
    told = Told(game, "vindicare move c1")
    assert told.alerts == {("r1", "sight"): 0.3056}
    assert "31% to alert Autogun cultist Arrek, who sees Culexus." in told.lines


def test_a_death_on_the_way_can_end_the_phase_and_so_teleport_a_comrade():
    game = position(
        "X> . . . # V>1 . . g<!\n# . . . # # # # #",
        ". . . . . . .",
        sites=[site("b1:d2")],
        rooms=[room(12, ["oo.", "oo."])],
        control=True,
        in_temple={"arrivals": ["a1"] * 4, "entries": [f"{x}1 w" for x in "bcdefg"]},
    ).play("culexus face e", "culexus move b1", "culexus end")
    told = Told(game, "vindicare move g1")
    assert sum(told.alerts.values()) == pytest.approx(11 / 36, abs=0.001)
    assert "31% that Culexus teleports to the Temple, for good." in told.lines


def test_animus_blast_has_witnesses_and_a_target_may_be_one():
    told = Told(position("X> . g> . . . . . . g<"), "culexus omegon e")
    assert told.alerts == {("r2", "witness"): 0.8889, ("r1", "attacked"): 0.1111}
    told = Told(position("X> . gv\n. . g>"), "culexus omegon e")
    assert told.alerts["r2", "witness"] == 0.8889
    assert told.alerts["r2", "attacked"] == round(1 / 81, 4)


def test_bio_meltdown_names_the_harm_to_comrades_and_the_chance_to_win():
    told = Told(position("C> E> D>1"), "eversor omegon")
    assert "Callidus: 42% to die." in told.lines
    assert "Eversor: 58% to die." in told.lines
    assert "42% that the game is won." in told.lines


def test_a_kill_can_open_the_view_to_a_room():
    game = position("X> . g> . . .\n# # # . . .", sites=[site("d1:f2")])
    told = Told(game, "culexus shoot r1")
    assert told.data["opens"] == [{"site": 0, "chance": 0.75}]
    assert "75% that a dark room is revealed." in told.lines


def test_a_patrol_behind_a_room_may_see_through_it():
    game = position(
        "Xv # # # # # #\n. . . . . . g<\n# # . . . # #", sites=[site("c2:e3")], rooms=[room(1)]
    )
    told = Told(game, "culexus move b2")
    assert (told.alerts, told.data["risk"]) == ({}, "seen")
    assert told.data["later_alerts"] == [{"id": "r1", "cause": "sight", "chance": 1}]
    assert "With the room open, may alert Autogun cultist Arrek, who sees Culexus." in told.lines


def test_stepping_aside_can_show_a_comrade():
    game = position("X> C> . g<\n# . # #").play("callidus primaris")
    assert "Alerts Autogun cultist Arrek, who sees Culexus." in Told(game, "callidus move b2").lines


def about_to_teleport(entries_face):
    return position(
        "X> . . . .\n# . . . #",
        ". . . . . . .",
        sites=[site("b1:d2")],
        rooms=[room(12, ["oo.", "oo."])],
        control=True,
        in_temple={"arrivals": ["a1"] * 4, "entries": [f"{x}1 {entries_face}" for x in "bcdefg"]},
    ).play("culexus face e", "culexus move b1")


def test_the_last_end_forecasts_the_teleport_and_the_marines_who_enter():
    game = about_to_teleport("w")
    told = Told(game, "culexus end")
    assert told.alerts.keys() == {(name, "sight") for name in ("r1", "r2", "r3")}
    assert sum(told.alerts.values()) == pytest.approx(1, abs=0.001)
    assert "Culexus teleports to the Temple, for good." in told.lines
    assert "The Chaos phase follows." in told.lines
    assert told.data["marks"] == []


@pytest.mark.parametrize(("facing", "ways"), [("w", 120), ("e", 1)])
def test_where_the_marines_enter_is_tried_only_if_one_might_see_an_assassin(facing, ways):
    game = about_to_teleport(facing)
    assert len(list(rehearse(game.state, lambda play: resolve(play, "culexus", "end")))) == ways
    assert Told(game, "culexus end").lines[-2].count("Marine") == 3


def test_a_stun_warns_that_patrols_wake_on_alert():
    told = Told(position("X> g> D>"), "culexus primaris")
    assert told.alerts == {}
    assert told.lines[:2] == ["Autogun cultist Arrek: 100% to stun.", "Lord Drask: 50% to stun."]
    assert "Whoever is stunned wakes on alert next round." in told.lines


def test_ordering_the_chaos_phase_has_words_and_no_alerts():
    game = position("X> # g> . # g> .", chaos_order="manual", events=["all-quiet"])
    told = Told(game.play("culexus end"), "culexus next r2")
    assert (told.alerts, told.lines) == ({}, ["Autogun cultist Bexa acts before the others."])


def test_forecasts_change_nothing_and_leave_no_cycles_to_collect():
    game = position("Xv # # # #\n. . m<! g> p>")
    before = GAME.dump(game.state)
    gc.collect()
    gc.disable()
    try:
        game.choices("culexus")
        assert gc.collect() == 0
    finally:
        gc.enable()
    assert GAME.dump(game.state) == before
