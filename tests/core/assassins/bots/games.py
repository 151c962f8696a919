"""Bots at play, through the `Game` interface alone."""

from datetime import date
from random import Random

from quietus_core.assassins import GAME
from quietus_core.assassins.board.schema import ASSASSINS
from quietus_core.bots import turn_of
from quietus_core.dice import SeededDice


def opening(seed, **options):
    dice = SeededDice(str(seed))
    return GAME.start(GAME.prepare(options, date(2030, 1, 1)).options, dice)[0], dice


def choice(bot, state, held=ASSASSINS, seed=0):
    """The move of a bot that is built afresh, as a server's worker may build it."""
    return GAME.info.bots[bot]().choose(turn_of(GAME, state, held, Random(seed)))


def play(seats, seed, **options):
    """Each position, the move played in it, and the next. `seats` pairs a bot with its roles."""
    state, dice = opening(seed, **options)
    chance = Random(seed)
    while waiting := GAME.waiting(state):
        bot, held = chance.choice([seat for seat in seats if set(seat[1]) & set(waiting)])
        if bot == "idle":
            move = next(role for role in held if role in waiting), "end", ""
        else:
            move = choice(bot, state, held, chance.random())
        before, (state, _) = state, GAME.apply(state, move[0], move[1], dice)
        yield before, move, state


def ending(seats, seed, **options):
    *_, (_, _, last) = play(seats, seed, **options)
    return last


def wins(bot, seeds, **options):
    return sum(ending([(bot, ASSASSINS)], seed, **options).ending == "drask" for seed in seeds)
