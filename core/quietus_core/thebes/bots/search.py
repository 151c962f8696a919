"""A beam search through the rest of a turn."""

from operator import attrgetter
from typing import NamedTuple

from quietus_core.thebes import engine
from quietus_core.thebes.bots.appraisal import Appraiser
from quietus_core.thebes.bots.shortlist import shortlist
from quietus_core.thebes.play import Ones, Play
from quietus_core.thebes.rules.turn import END, STAGES
from quietus_core.thebes.state import State
from quietus_core.thebes.steps import Command

BEAM = 3
"""How many lines go on from each step of the turn."""
FOLLOWED = 6
"""How many answers to a step are played through their own small decisions."""
EXTRAS = 2
"""The same, for contracts and helpers."""

_DICE = Ones()
_VALUE = attrgetter("value")


class Line(NamedTuple):
    """Some commands, the position before each, and the position that they lead to."""

    value: float
    state: State
    commands: tuple[Command, ...] = ()
    before: tuple[State, ...] = ()


class _Search:
    def __init__(self, state: State) -> None:
        self.who = who = state.stack[-1].who
        self.appraiser = Appraiser(state, who)
        root = state.copy()
        if state.active == who:
            del root.stack[: next(n for n, step in enumerate(root.stack) if step.kind == "end")]
        else:
            del root.stack[:-1]
        self.root = Line(self.appraiser.value(root), root)

    def after(self, line: Line, command: Command) -> Line:
        if command == END:
            return Line(line.value, line.state, (*line.commands, END), (*line.before, line.state))
        play = Play(line.state, _DICE, noting=False)
        state = play.state
        engine.answer(play, command)
        engine.run_on(play)
        while state.stack and state.stack[-1].who != self.who:
            engine.answer(play, engine.options(state)[0])
            engine.run_on(play)
        value = self.appraiser.value(state)
        return Line(value, state, (*line.commands, command), (*line.before, line.state))

    def answers(self, line: Line) -> list[Line]:
        """The best first."""
        commands = shortlist(line.state, self.appraiser.seen)
        return sorted((self.after(line, each) for each in commands), key=_VALUE, reverse=True)

    def settled(self, line: Line) -> Line:
        """Takes the best-looking answer to each small decision, up to the turn's next step."""
        while line.state.stack and line.state.stack[-1].kind not in STAGES:
            line = self.answers(line)[0]
        return line

    def onwards(self, line: Line) -> list[Line]:
        answers, stage = self.answers(line), line.state.stack[-1].kind in STAGES
        extras = [a for a in answers if stage and a.commands[-1][0] in ("fulfil", "helper")]
        others = [a for a in answers if not any(a is extra for extra in extras)]
        return [self.settled(each) for each in (*others[:FOLLOWED], *extras[:EXTRAS])]


def _stage(line: Line) -> str:
    over = not line.state.stack or line.commands[-1:] == (END,)
    return "" if over else line.state.stack[-1].kind


def _best(lines: list[Line], count: int) -> list[Line]:
    """Lines of equal value are mostly one line in two orders, so only one is kept."""
    distinct = {round(line.value, 6): line for line in reversed(lines)}
    return sorted(distinct.values(), key=_VALUE, reverse=True)[:count]


def best_answer(state: State) -> Line:
    """The answer to the decision at hand that looks best by itself."""
    search = _Search(state)
    return search.answers(search.root)[0]


def best_line(state: State) -> Line:
    """The best way found to the end of the turn, or of a decision outside one."""
    search = _Search(state)
    lines = [search.root] if _stage(search.root) in STAGES else search.onwards(search.root)
    for stage in STAGES:
        width = BEAM
        while wave := [line for line in lines if _stage(line) == stage]:
            lines = [line for line in lines if _stage(line) != stage]
            for line in _best(wave, width):
                lines += search.onwards(line)
            width = 1
    return max(lines, key=_VALUE)
