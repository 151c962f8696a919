"""Whole games of the standard mission, played beforehand so that a load needs no thinking."""

from datetime import date
from random import Random
from typing import NamedTuple

from quietus_core.bots import turn_of
from quietus_core.dice import SeededDice
from quietus_core.game import Role
from quietus_core.registry import find_game


class Transcript(NamedTuple):
    seed: str
    roles: tuple[Role, ...]
    moves: list[tuple[Role, str]]


def transcript(seed: str) -> Transcript:
    """The `greedy` bot's game, which any table with this seed will accept."""
    game, dice, random = find_game("assassins"), SeededDice(seed), Random(seed)
    options = game.prepare({}, date.today()).options
    roles, bot, moves = tuple(game.roles(options)), game.info.bots["greedy"](), []
    state, _ = game.start(options, dice)
    while game.waiting(state):
        role, command, _ = bot.choose(turn_of(game, state, roles, random))
        state, _ = game.apply(state, role, command, dice)
        moves.append((role, command))
    return Transcript(seed, roles, moves)
