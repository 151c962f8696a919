"""Holds a forecast against what `apply` does with real dice. It knows nothing of rehearsals."""

from collections import Counter
from math import sqrt
from random import Random

from quietus_core.assassins import GAME

FIRST_TRIES, MOST_TRIES = 24, 6000


class TiltedDice:
    """Fair dice, or dice that favour 1 and 6 so that unlikely runs come up."""

    def __init__(self, random, tilted):
        self.random, self.tilted, self.rolls = random, tilted, 0

    def roll(self, sides=6):
        self.rolls += 1
        if self.tilted and self.random.random() < 0.7:
            return self.random.choice([1, sides])
        return self.random.randint(1, sides)


def promised(choice):
    """The chance of each thing that a choice says may happen before a room is revealed."""
    data = choice.data
    chances = {("alert", each["id"], each["cause"]): each["chance"] for each in data["alerts"]}
    assert len(chances) == len(data["alerts"])
    chances |= {("opens", each["site"]): each["chance"] for each in data.get("opens", ())}
    for each in data.get("harm", ()):
        chances |= {("wound", each["id"]): each["wound"], ("death", each["id"]): each["death"]}
    return {thing: chance for thing, chance in chances.items() if chance or thing[0] != "death"}


def happened(state, role, command, dice):
    """What came about before the Chaos phase, and who went on alert after a room was revealed."""
    things, later, opened = set(), set(), False
    for event in () if state.chaos else GAME.apply(state, role, command, dice)[1]:
        kind, data = event.type, event.data
        if kind == "chaos":
            break
        if kind == "alert" and opened:
            later.add(data["id"])
        elif kind == "alert":
            things.add(("alert", data["id"], data["cause"]))
        elif kind == "reveal" and not opened:
            things.add(("opens", data["site"]))
            opened = True
        elif kind in ("wound", "death") and data["id"] in state.assassins:
            things |= {("wound", data["id"]), (kind, data["id"])}
    return things, later


def check(state, role, choice, seed=0):
    """Raises if the choice hides, invents or misjudges anything. Returns what it promised."""
    random, chances = Random(seed), promised(choice)
    later_ids = {each["id"] for each in choice.data.get("later_alerts", ())}
    where = f"{role} {choice.command}"

    def play(tilted):
        things, later = happened(state, role, choice.command, TiltedDice(random, tilted))
        assert things <= chances.keys(), f"{where}: unforecast {things - chances.keys()}"
        known = later & state.renegades.keys()
        assert known <= later_ids, f"{where}: unforecast after a room {known - later_ids}"
        return things

    # A room's guards may stand in the way of a reaction, so harm near one is only a bound.
    exact = {
        thing: chance
        for thing, chance in chances.items()
        if thing[0] in ("alert", "opens") or "opens" not in choice.data
    }
    play_once = TiltedDice(random, tilted=False)
    happened(state, role, choice.command, play_once)
    tries = 1 if not play_once.rolls else 300 if set(exact.values()) - {1} else FIRST_TRIES
    counts = Counter(thing for _ in range(tries) for thing in play(tilted=False))
    for thing, chance in exact.items():
        slack = 0 if chance == 1 else 4.5 * sqrt(chance * (1 - chance) / tries) + 2 / tries
        share = counts[thing] / tries
        assert abs(share - chance) <= slack, f"{where}: {thing} came {share:.3f}, not {chance}"
    unseen = exact.keys() - counts.keys()
    for attempt in range(MOST_TRIES if play_once.rolls else 0):
        if not unseen and attempt >= FIRST_TRIES:
            break
        unseen -= play(tilted=True)
    assert not unseen, f"{where}: {unseen} never happened"
    return chances
