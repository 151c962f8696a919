"""A position, written as a scenario file would be, and played through the `Game` interface.

Unless a test says otherwise, p1 is to place a citizen, with the archons on b3 and c5:

    b3 vineyard   c3 pottery
    b4 forge      c4 market
    b5 barracks   c5 school
"""

from datetime import date
from random import Random

import pytest

from quietus_core.dice import ScriptedDice, SeededDice
from quietus_core.files import checked
from quietus_core.game import Refused
from quietus_core.thebes import GAME
from quietus_core.thebes.position import Scenario, position

EVERYONE = frozenset({"p1", "p2", "p3", "p4"})
CLEARED = {"top": 3, "middle": 3, "bottom": 3}


class Faces(ScriptedDice):
    def roll(self, sides=6):
        return super().roll(sides) if self.left else 1


class Table:
    def __init__(self, **keys):
        houses = {role: keys.pop(role) for role in (*EVERYONE, "antigone") if role in keys}
        scenario = checked({**keys, "houses": houses}, Scenario)
        self.dice = Faces(scenario.dice)
        self.state, self.events = position(scenario, self.dice), []

    def play(self, *commands):
        for command in commands:
            self.state, events = GAME.apply(self.state, self.asked, command, self.dice)
            self.events += events
        return self

    def refusal(self, command):
        with pytest.raises(Refused) as refused:
            GAME.apply(self.state, self.asked, command, self.dice)
        return refused.value.why

    @property
    def asked(self):
        return GAME.waiting(self.state)[0]

    @property
    def view(self):
        return GAME.view(self.state, EVERYONE)

    @property
    def step(self):
        return self.view["step"]["kind"]

    @property
    def choices(self):
        return {each.command: each.plain() for each in GAME.choices(self.state, self.asked)}

    def house(self, role="p1"):
        return self.view["houses"][role]

    def vp(self, role="p1"):
        return self.house(role)["vp"]

    def purse(self, role="p1"):
        return {what: n for what, n in self.house(role)["purse"].items() if n}

    def supply(self, kind, role="p1"):
        return [die["level"] for die in self.house(role)["supply"] if die["kind"] == kind]

    def levels(self, role="p1"):
        """Of a house's dice in the city."""
        dice = self.view["city"]["dice"]
        return {space: die["level"] for space, die in dice.items() if die["owner"] == role}

    def told(self, kind):
        return [dict(event.data) for event in self.events if event.type == kind]


def random_game(seed, **asked):
    """Each state of a game of random choices, but the last, with the choice that was made in it."""
    options = GAME.prepare(asked, date(2030, 1, 1)).options
    dice, random = SeededDice(str(seed)), Random(seed)
    state, _ = GAME.start(options, dice)
    while waiting := GAME.waiting(state):
        choice = random.choice(GAME.choices(state, waiting[0]))
        after, events = GAME.apply(state, waiting[0], choice.command, dice)
        yield state, waiting[0], choice, after, events
        state = after
