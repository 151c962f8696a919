"""Seeded random games, kept moment by moment for the checks to go through."""

import json
import math
from datetime import date
from itertools import pairwise
from random import Random
from typing import NamedTuple

import msgpack

from quietus_core.dice import SeededDice
from quietus_core.game import Refused
from quietus_core.seating import options_for

TODAY = date(2030, 1, 1)
PUBLIC = frozenset()
MOST_COMMANDS = 5_000
NONSENSE = ("", " ", "?", "\0", "é" * 300, "a b c d e f", "-1", "9" * 5_000)


class Moment(NamedTuple):
    """A state, what it looked like when it was new, and what led to it."""

    state: object
    saved: str
    shown: str
    move: tuple
    events: list
    draws: list
    drawn: int


class Record(NamedTuple):
    """`options` are those of the `setup`, narrowed to the `roles` that play."""

    game: object
    setup: object
    options: dict
    roles: dict
    seed: str
    moments: list

    @property
    def private(self):
        return [name for name, role in self.roles.items() if role.private]

    def dice_after(self, moment):
        return SeededDice(self.seed, moment.drawn)

    def sample(self, count):
        return self.moments[:: math.ceil(len(self.moments) / count)] + self.moments[-1:]

    def steps(self, each):
        """Pairs of moments in a row: `each` for every type of event, however rare it is."""
        pairs, by_type = list(pairwise(self.moments)), {}
        for number, (_, after) in enumerate(pairs):
            for kind in {event.type for event in after.events} or {""}:
                by_type.setdefault(kind, []).append(number)
        picked = {n for found in by_type.values() for n in found[:: math.ceil(len(found) / each)]}
        return [pairs[number] for number in sorted(picked)]

    def prompts(self, state):
        return self.game.info.prompts(state) if self.game.info.prompts else {}


def play(game, seed):
    """Seed 1 has the defaults and every seat. Others vary the options and the players."""
    random, dice = Random(seed), SeededDice(str(seed))
    setup, options = _table(game, seed)
    (state, events), move, moments, drawn = game.start(options, dice), (), [], 0
    while True:
        draws, drawn = dice.draws[drawn:], len(dice.draws)
        saved, shown = json.dumps(game.dump(state)), json.dumps(game.view(state, PUBLIC))
        moments.append(Moment(state, saved, shown, move, events, draws, drawn))
        if not (waiting := game.waiting(state)) or len(moments) > MOST_COMMANDS:
            return Record(game, setup, options, dict(game.roles(options)), str(seed), moments)
        role = random.choice(waiting)
        move = role, random.choice(game.choices(state, role)).command
        state, events = game.apply(state, *move, dice)


def filled_in(form, seed, random):
    """Seed 2 has the last value of every choice, and later ones pick each by itself."""
    asked = {}
    for option in form:
        values = [False, True] if option.kind == "flag" else [value for value, _ in option.choices]
        if option.kind == "several":
            least, most = option.bounds or (0, len(values))
            asked[option.name] = random.sample(
                values, random.randint(least, min(most, len(values)))
            )
        elif values:
            asked[option.name] = values[-1] if seed == 2 else random.choice(values)
    return asked


def by_player_count(game, options):
    """The options for each number of players that the game accepts, the smallest first."""
    found = {}
    for players in range(1, len(game.roles(options)) + 1):
        try:
            found[players] = options_for(game, options, players)
        except Refused:
            continue
    return found


def stored(data):
    """The data as a store may give it back: decoded afresh, with its maps in another order."""
    return msgpack.unpackb(msgpack.packb(data), object_pairs_hook=lambda pairs: dict(pairs[::-1]))


def _table(game, seed):
    if seed == 1:
        setup = game.prepare({}, TODAY)
        return setup, options_for(game, setup.options)
    random = Random(seed)
    # Some mixtures are rightly refused, such as one hero in two seats.
    for attempt in range(100):
        try:
            asked = filled_in(game.info.options, seed + attempt, random)
            setup = game.prepare(asked, TODAY)
            forms = {name: role.options for name, role in game.roles(setup.options).items()}
            if seats := {name: filled_in(form, 0, random) for name, form in forms.items() if form}:
                setup = game.prepare(asked | {"seats": seats}, TODAY)
        except Refused:
            continue
        if counts := list(by_player_count(game, setup.options).values()):
            return setup, counts[(seed - 2) % len(counts)]
    raise AssertionError("The game refuses all that its forms offer.")
