"""The default bot: what it may know, and how well it plays."""

import re
from datetime import date
from random import Random

import pytest

from quietus_core.bots import turn_of
from quietus_core.champions import GAME, model
from quietus_core.champions.cards.catalogue import shipped
from quietus_core.champions.rules.state import State
from quietus_core.champions.table.redeal import hidden_slots
from quietus_core.dice import RandomDice
from tests.core.champions.scenes import CARDS, scene, worded

BOT = GAME.info.default_bot


def options(seed, players=1, **asked):
    heroes = list(shipped().heroes)
    picked = ",".join(heroes[(seed + at) % len(heroes)] for at in range(players))
    return GAME.prepare({"heroes": picked, **asked}, date(2026, 1, 1)).options


def move_in(state, seed=0, bot=BOT):
    turn = turn_of(GAME, state, GAME.waiting(state)[:1], Random(seed))
    return GAME.info.bots[bot]().choose(turn)


def played(table, seed, bot=BOT, rounds=30):
    """Each state with the move made in it, and the last state."""
    dice, moves = RandomDice(Random(seed)), []
    state, _ = GAME.start(table, dice)
    while GAME.waiting(state) and state.position.round <= rounds:
        move = move_in(state, len(moves), bot)
        moves.append((state, move))
        state, _ = GAME.apply(state, move.role, move.command, dice)
    return moves, state


def after(laid, *commands):
    state = laid.state()
    for line in commands:
        state, _ = GAME.apply(state, *line.split(" ", 1), RandomDice(Random(0)))
    return state


def turn_played(laid):
    state, commands = laid.state(), []
    while GAME.waiting(state) and "end" not in commands:
        move = move_in(state)
        commands.append(move.command)
        state, _ = GAME.apply(state, move.role, move.command, RandomDice(Random(0)))
    return commands, state


def plain(**changes):
    return scene("event", "Action: Draw 1 card.", aside=["gizmo"], **changes)


def test_hidden_cards_do_not_change_its_moves():
    moves, _ = played(options(1, 2, hands="closed"), 1, rounds=3)
    changed = 0
    for number, (state, move) in enumerate(moves):
        if state.position.question.secret:
            continue
        other = model.fork(state, RandomDice(Random(0)))
        for owner in ("encounter", "p1", "p2"):
            slots = hidden_slots(other, owner, frozenset([move.role]))
            cards = [pile[at] for pile, at in slots]
            for (pile, at), card in zip(slots, reversed(cards), strict=True):
                pile[at] = card
        changed += other.position != state.position
        assert move_in(State(state.content, other.position), number) == move
    assert changed > 15


def test_names_and_printed_text_do_not_change_its_moves():
    table = options(2)
    names = sorted({face["name"] for face in table["faces"].values()}, reverse=True)
    faces = {
        code: face
        | {"name": f"Card {names.index(face['name'])}", "text": ""}
        | {"abilities": [each | {"text": ""} for each in face.get("abilities", ())]}
        for code, face in table["faces"].items()
    }
    usual, renamed = ([m for _, m in played(t, 2)[0]] for t in (table, table | {"faces": faces}))
    assert [move.command for move in renamed] == [move.command for move in usual]
    assert any("Card " in move.reason for move in renamed)


def test_it_takes_a_win_although_the_scheme_is_nearly_complete():
    move = move_in(plain(villain={"damage": 28}, main={"threat": 19}).state())
    assert (move.command, move.reason) == ("attack villain", "This wins the game.")


def test_it_finds_a_win_that_needs_a_change_of_form_and_a_guard_defeated():
    laid = scene(
        "event",
        "Hero Action (attack): Deal 5 damage to an enemy.",
        gizmo={"cost": 1},
        cards={"warden": worded("minion", "Guard.", health=2)},
        identity="squire",
        damage=8,
        hand=["gizmo", "spark"],
        minions=["warden"],
        play=["page"],
        villain={"damage": 24},
        main={"threat": 19},
    )
    assert GAME.outcome(turn_played(laid)[1]).result == "won"


def test_it_thwarts_a_scheme_that_is_nearly_complete():
    move = move_in(plain(main={"threat": 19}).state())
    assert (move.command, move.reason) == ("thwart main", "This should take 2 threat off plot.")


def test_it_leaves_hero_form_when_an_attack_would_defeat_it():
    commands, _ = turn_played(plain(damage=8))
    assert commands[-2:] == ["form", "end"]


def test_it_does_not_pay_with_a_card_that_it_means_to_play():
    blow = worded("event", "Action: Deal 6 damage to the villain.", cost=1, resource_energy=1)
    dud = worded("upgrade", "", cost=5, resource_energy=1)
    laid = plain(cards={"blow": blow, "dud": dud}, hand=["blow", "blow", "dud", "dud"])
    assert sum(command.startswith("play blow") for command in turn_played(laid)[0]) == 2


@pytest.mark.parametrize("order", [("lamp", "gizmo"), ("gizmo", "lamp")])
def test_it_values_a_lasting_card_by_its_ability(order):
    text = "Action: Exhaust Gizmo → deal 2 damage to an enemy."
    laid = scene("upgrade", text, gizmo={"cost": 2}, hand=[*order, "spark", "rune"])
    assert move_in(laid.state()).command.startswith("play gizmo")


def test_it_defends_for_a_teammate_who_would_be_defeated():
    state = after(plain(pair=True, damage=8), "p1 end", "p2 end", "p1 pass")
    move = move_in(state)
    assert (move.role, move.command) == ("p2", "defend p2")
    assert "spares knight" in move.reason


def test_it_interrupts_to_save_itself():
    text = "Hero Interrupt: When you would take damage, prevent all of that damage."
    laid = scene("event", text, damage=8, cards={"knight": CARDS["knight"] | {"hand_size": 1}})
    state = after(laid, "p1 end", "p1 discard", "p1 pass")
    assert move_in(state).command == "play gizmo.1"


def test_it_ends_a_turn_in_which_an_ability_could_be_used_for_ever():
    laid = scene(
        "support",
        "Action: Deal 1 damage to the villain.",
        cards={"ogre": CARDS["ogre"] | {"health": 500}},
    )
    assert turn_played(laid)[0][-1] == "end"


def test_it_does_not_put_off_a_harmful_next_stage_for_ever():
    worse = CARDS["ogre"] | {"attack": 4, "text": "When Revealed: Take 2 damage."}
    state = plain(cards={"worse": worse}, villain={"damage": 29, "later": ["worse"]}).state()
    state.position.round = 6
    assert move_in(state).command == "attack villain"


def wins(bot, seeds, players=1):
    ends = [GAME.outcome(played(options(seed, players), seed, bot)[1]) for seed in seeds]
    return sum(end.result == "won" for end in ends)


def test_it_beats_random_play():
    assert wins(BOT, range(4)) > wins("random", range(4))


@pytest.mark.slow
@pytest.mark.parametrize("players", [1, 2])
def test_it_beats_random_play_by_far(players):
    assert wins(BOT, range(12), players) >= wins("random", range(12), players) + 4


@pytest.mark.slow
@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_it_finishes_games_against_every_villain_with_a_reason_for_each_move(players):
    for seed, villain in enumerate(shipped().villains, players):
        table = options(seed, players, villain=villain, hands="closed", expert=bool(seed % 2))
        moves, state = played(table, seed)
        assert GAME.outcome(state)
        assert all(move.reason.endswith(".") for _, move in moves)


def test_a_player_who_follows_the_hints_wins_the_guided_game():
    table = GAME.prepare({"guide": True}, date(2026, 1, 1)).options
    assert [GAME.outcome(played(table, seed)[1]).result for seed in range(2)] == ["won"] * 2


def test_a_hint_is_worded_without_ids_or_signs():
    text = (
        "Action: Spend [energy] [energy] [mental] resources → deal 2[per_hero] damage to a "
        "[[Fiend]] minion (4 damage instead if you paid for this card using a [mental] resource)."
    )
    state = scene("support", text, hand=["spark", "spark", "rune"], minions=["imp"]).state()
    assert GAME.choices(state, "p1")[0].label.startswith(
        "Use Gizmo on imp (Spend 2 energy and 1 mental resources → deal 2 (per player) damage to a "
        "Fiend minion (4 damage instead if you paid for this card using a mental resource))"
    )
    for state, move in played(options(0, 2), 0, rounds=3)[0]:
        labels = [choice.label for choice in GAME.choices(state, move.role)]
        assert not re.search(r"[\[\]_]|\w\.\d|\bp\d\b", " ".join([move.reason, *labels]))


def test_a_change_of_form_that_a_card_forbids_is_neither_offered_nor_allowed():
    state = scene("upgrade", "You cannot change form.", damage=8).state()
    assert "form" not in [choice.command for choice in GAME.choices(state, "p1")]
    assert "keeps you from" in GAME.ask(state, frozenset(["p1"]), "why p1 form")["why"]
    assert move_in(state).command != "form"
