"""Tries a command on an imagined position, and plays on until what it set off is over."""

from collections.abc import Iterable
from random import Random

from quietus_core.champions import model
from quietus_core.champions.bots.judge import Judge
from quietus_core.champions.bots.understood import understood
from quietus_core.champions.rules import commands, machine
from quietus_core.champions.rules.play import Play
from quietus_core.champions.table import choices
from quietus_core.dice import RandomDice
from quietus_core.game import Choice, Refused, Role

_FRAMEWORK = ("round", "turn", "enemies")
_MOST_QUESTIONS = 12
_MOST_ANSWERS = 5
_PLENTY = 250


def distinct(play: Play, offered: Iterable[Choice]) -> list[Choice]:
    """Leaves out what needs a hand, and what only differs by being another copy."""
    found: dict[str, Choice] = {}
    for choice in understood(offered):
        key, card = choice.command.partition(" pay ")[0], choice.data.get("card", "")
        if card and card not in play.pieces:
            key = key.replace(card, play.face(card).code, 1)
        found.setdefault(key, choice)
    return list(found.values())


class Trials:
    """The look ahead for one move. Once it has made plenty of trials, it is `tired` and hurries."""

    def __init__(self, judge: Judge, random: Random) -> None:
        self.judge, self._dice, self._made = judge, RandomDice(random), 0

    @property
    def tired(self) -> bool:
        return self._made > _PLENTY

    def after(self, play: Play, role: Role, command: str, depth: int = 1) -> Play | None:
        """None if the command is refused. Further questions are weighed `depth` deep."""
        self._made += 1
        trial = model.fork(model.state_of(play), self._dice)
        stack = trial.position.stack
        floor = next((at for at, f in enumerate(stack) if f["do"] not in _FRAMEWORK), len(stack))
        if trial.position.phase == "player":
            floor = 0
        try:
            commands.carry_out(trial, role, command)
        except Refused:
            return None
        for _ in range(_MOST_QUESTIONS):
            machine.run(trial, floor)
            question = trial.position.question
            if question is None or question.kind in ("turn", "discard", "mulligan"):
                break
            asked = question.roles[0]
            if depth and question.kind != "defend" and not self.tired:
                return self._best(trial, asked, depth - 1)
            commands.carry_out(trial, asked, _offhand(trial, asked))
        return trial

    def _best(self, play: Play, role: Role, depth: int) -> Play:
        offered = distinct(play, choices.choices(play, role))
        offered[_MOST_ANSWERS - 1 : -1] = []
        ends = filter(None, (self.after(play, role, each.command, depth) for each in offered))
        return max(ends, key=lambda end: self.judge.score(end).total, default=play)


def _offhand(play: Play, role: Role) -> str:
    """An answer given without thought: a free reaction of a card in play, or else the default."""
    question = play.position.question
    if question and question.kind == "window":
        for choice in understood(choices.choices(play, role)):
            if choice.data["kind"] == "use" and "pay" not in choice.data:
                return choice.command
        return "pass"
    return choices.default(play, role)
