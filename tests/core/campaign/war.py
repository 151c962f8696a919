"""A campaign under test, driven through the `Game` interface with scripted dice."""

from copy import deepcopy
from datetime import date
from functools import cache

import pytest

from quietus_core.campaign import GAME
from quietus_core.dice import ScriptedDice
from quietus_core.game import Refused

SIDES = ("imperium", "chaos")

FIELD = """
M . f . S .
 M . w . . f
. r w C . .
 . . w . r K
S . f . . .
 . A . w . F
"""
"""The rule tests' own map, so that the default one can be tuned freely."""


def prepare(**asked):
    return GAME.prepare(asked, date(2030, 1, 1))


@cache
def _options(picture, **asked):
    return prepare(map={"map": picture}, **asked).options


class War:
    """Starts in the muster. Unless told otherwise, the drop falls on the first hex it can."""

    def __init__(self, picture=FIELD, drop=1, **asked):
        self.options = _options(picture, **asked)
        self.state, self.events = GAME.start(self.options, ScriptedDice([drop]))

    def play(self, *lines, dice=()):
        """Give commands, each after its role. They must use up exactly these dice."""
        script, self.events = ScriptedDice(dice), []
        for line in lines:
            role, _, command = line.partition(" ")
            self.state, events = GAME.apply(self.state, role, command, script)
            self.events += events
        assert not script.left
        return self

    def refusal(self, line, code="illegal"):
        role, _, command = line.partition(" ")
        before = GAME.dump(self.state)
        with pytest.raises(Refused) as caught:
            GAME.apply(self.state, role, command, ScriptedDice([]))
        assert caught.value.code == code
        assert GAME.dump(self.state) == before
        return caught.value.why

    def edit(self, change):
        """Change the saved game, to reach a position that would take turns to play to."""
        data = deepcopy(GAME.dump(self.state))
        change(data)
        self.state = GAME.load(self.options, data, GAME.info.version)
        return self

    def given(self, *, turn=None, imperium="", chaos="", neutral="", buildings=None):
        """Set the turn and the map, as if the turn had begun so."""

        def change(data):
            for owner, hexes in (("imperium", imperium), ("chaos", chaos), ("neutral", neutral)):
                data["owners"] |= dict.fromkeys(hexes.split(), owner)
            data["first_owners"] = dict(data["owners"])
            data["buildings"] |= buildings or {}
            data["turn"] = turn or data["turn"]

        return self.edit(change)

    def view(self, *roles):
        return GAME.view(self.state, frozenset(roles))

    def hex(self, at):
        return self.view()["hexes"][at]

    def team(self, side):
        return self.view()["teams"][side]

    def battle(self, key="t1b1", *roles):
        return self.view(*roles)["battles"][key]

    def commands(self, role):
        return [choice.command for choice in GAME.choices(self.state, role)]

    def offers(self, side, at):
        return GAME.ask(self.state, frozenset(), "prices")["prices"][side][at]

    def told(self, kind):
        return [event for event in self.events if event.type == kind]

    @property
    def waiting(self):
        return list(GAME.waiting(self.state))

    @property
    def phase(self):
        return self.view()["phase"]

    def muster(self, imperium="none", chaos="none"):
        armies = [
            f"{role} army {'marines' if player['side'] == 'imperium' else 'orks'}"
            for role, player in self.view()["players"].items()
        ]
        return self.play(f"imperium trait {imperium}", f"chaos trait {chaos}", *armies)

    def place(self, imperium="f6", chaos="a1"):
        while self.phase == "preparation":
            (side,) = self.waiting
            self.play(f"{side} place {imperium if side == 'imperium' else chaos}")
        return self

    def announce(self, lot=1):
        view = self.view()
        drawn = view["turn"] == 1 or len({view["teams"][side]["power"] for side in SIDES}) == 1
        return self.play("referee autopair", "referee announce", dice=[lot] if drawn else [])

    def pass_all(self, dice=()):
        """Every team that may still act in this phase passes."""
        phase = self.phase
        while self.phase == phase:
            last = len(self.view()["queue"]) == 1
            self.play(f"{self.waiting[0]} pass", dice=dice if last else ())
        return self

    def to_battles(self):
        return self.muster().place().announce().pass_all()

    def tally(self, *results, dice=()):
        """Set the battles' results in order, leave the others unplayed, and count income."""
        turn = self.view()["turn"]
        count = sum(battle["turn"] == turn for battle in self.view()["battles"].values())
        results = [*results, *["unplayed"] * count][:count]
        settled = [f"referee settle t{turn}b{n} {result}" for n, result in enumerate(results, 1)]
        return self.play(*settled, "referee tally", dice=dice)

    def fund(self, side, points=20, waivers=()):
        """Make it this team's move in the conquest. Its enemy has passed."""

        def change(data):
            data["teams"][side] |= {"points": points, "waivers": list(waivers)}
            data["queue"] = [side]

        return self.edit(change)


def conquest(imperial=("none", "f6"), chaotic=("none", "a1"), **position):
    """The conquest of turn 1, with each character's trait and hex.

    Chaos holds a1, a2, the Bridgehead b1, c1 and b2, and has 20 CP to spend alone.
    """
    war = War().muster(imperial[0], chaotic[0]).given(**position).place(imperial[1], chaotic[1])
    return war.announce().pass_all().tally("chaos-mission").fund("chaos")
