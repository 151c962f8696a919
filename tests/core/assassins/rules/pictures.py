"""Positions drawn as pictures, and played through the `Game` interface with scripted dice.

A picture's squares are separated by spaces. `#` is solid and `.` is floor. A figure is a letter
(V, C, E, X for the assassins; g autogun, p autopistol, m marine, D Drask) and the way it faces,
then `!` if on alert, `~` if stunned, and a digit for its wounds. Renegades are r1, r2, … in
reading order, the Sanctum first.
"""

from itertools import count

import pytest

from quietus_core.assassins import GAME
from quietus_core.assassins.board.notation import square_name
from quietus_core.assassins.scenario_file import opening_state, read_scenario
from quietus_core.dice import ScriptedDice
from quietus_core.game import Refused

NAMED = {"V": "vindicare", "C": "callidus", "E": "eversor", "X": "culexus", "D": "drask"}
NUMBERED = {"g": "autogun", "p": "autopistol", "m": "marine"}
FACINGS = dict(zip("^>v<", "nesw", strict=True))
STATUSES = {"!": "alert", "~": "stunned"}
BOARD_KEYS = ("walls", "arrows", "entries", "sites")
EMPTY = ["...", "..."]


def position(sanctum, temple="#", *, in_temple=None, turns="single", chaos_order="auto", **file):
    figures, numbers = [], count(1)
    plan = {key: file.pop(key) for key in BOARD_KEYS if key in file}
    file["sanctum"] = {"map": _read(sanctum, "sanctum", figures, numbers), **plan}
    file["temple"] = {"map": _read(temple, "temple", figures, numbers), **(in_temple or {})}
    options = {"turns": turns, "chaos_order": chaos_order}
    return Position(opening_state(read_scenario({**file, "figures": figures, "options": options})))


def site(squares, facing="n", numeral=1):
    return {"squares": squares, "facing": facing, "numeral": numeral}


def room(number, layout=EMPTY):
    return {"number": number, "layout": layout}


def _read(picture, board, figures, numbers):
    rows = [line.split() for line in picture.strip().splitlines()]
    for y, row in enumerate(rows):
        for x, (letter, *marks) in enumerate(row):
            if letter in "#.":
                continue
            figure = {"board": board, "at": square_name((x, y)), "facing": FACINGS[marks[0]]}
            figure["id"] = NAMED.get(letter) or f"r{next(numbers)}"
            figure["kind"] = NAMED.get(letter) or NUMBERED[letter]
            for mark in marks[1:]:
                figure |= {"wounds": int(mark)} if mark.isdigit() else {"status": STATUSES[mark]}
            figures.append(figure)
    return "\n".join("".join("#" if cell == "#" else "." for cell in row) for row in rows)


class Position:
    def __init__(self, state):
        self.state, self.events = state, []

    def play(self, *lines, dice=()):
        """Give commands that must be accepted, and must roll exactly these dice."""
        script, self.events = ScriptedDice(dice), []
        for line in lines:
            self.state, events = GAME.apply(self.state, *line.split(" ", 1), script)
            self.events += [event.plain() for event in events]
        assert not script.left, f"{list(script.left)} were not rolled"
        return self

    def refusal(self, line):
        role, _, command = line.partition(" ")
        with pytest.raises(Refused) as refused:
            GAME.apply(self.state, role, command, ScriptedDice([]))
        return refused.value.why

    @property
    def view(self):
        return GAME.view(self.state, frozenset())

    @property
    def waiting(self):
        return list(GAME.waiting(self.state))

    @property
    def outcome(self):
        return GAME.outcome(self.state)

    @property
    def renegades(self):
        return sorted(name for name in self.view["figures"] if name[0] in "rd")

    @property
    def on_alert(self):
        return [name for name in self.renegades if self.status(name) == "alert"]

    @property
    def stunned(self):
        return [name for name in self.renegades if self.status(name) == "stunned"]

    def figure(self, name):
        return self.view["figures"][name]

    def card(self, name):
        return self.view["assassins"][name]

    def place(self, name):
        return f"{self.figure(name)['at']} {self.figure(name)['facing']}"

    def status(self, name):
        return self.figure(name)["status"]

    def wounds(self, name):
        return self.figure(name)["wounds"]

    def told(self, kind):
        return [event for event in self.events if event["type"] == kind]

    def choices(self, role):
        return {choice.command: choice.plain() for choice in GAME.choices(self.state, role)}

    def ask(self, question):
        return GAME.ask(self.state, frozenset(), question)

    def sees(self, name):
        return set(self.ask(f"sight {name}")["squares"])
