"""Plans a player's own turn: what to do, in what order, and when to change form."""

from quietus_core.champions.bots import spending
from quietus_core.champions.bots.judge import villain_health
from quietus_core.champions.bots.spending import Step
from quietus_core.champions.bots.trials import Trials, distinct
from quietus_core.champions.bots.understood import understood
from quietus_core.champions.rules import figures
from quietus_core.champions.rules.play import Play
from quietus_core.champions.table.choices import choices
from quietus_core.game import Choice, Role

_WORTHWHILE = 0.1
_POWERS = ("attack", "thwart", "recover")
_MOST_MOVES = 60
"""Ends a turn in which some card could be used for ever."""


class Planner:
    def __init__(self, trials: Trials, role: Role) -> None:
        self._trials, self._judge, self._role = trials, trials.judge, role

    def next_command(self, play: Play) -> tuple[str, bool]:
        """The command, and whether it starts a line that wins this turn."""
        if play.position.stack[-1].get("answered", 0) > _MOST_MOVES:
            return "end", False
        steps = self._survey(play)
        if winning := self._finish(play, steps):
            return winning, True
        plan = self._plan(play, steps)
        command = self._command(play, plan[0], plan) if plan else "end"
        if play.position.players[self._role].flipped:
            return command, False
        if plan and (play.is_hero(self._role) or _is_free_use(plan[0])):
            return command, False
        return self._weigh_form(play, plan, command)

    def _weigh_form(self, play: Play, plan: list[Step], command: str) -> tuple[str, bool]:
        """Stay, change now, or change after a step that the other form does not allow."""
        if not (turned := self._trials.after(play, self._role, "form")):
            return command, False
        steps = self._survey(turned)
        if self._finish(turned, steps):
            return "form", True
        then = self._plan(turned, steps)
        lines = {command: self._played_out(play, plan), "form": self._played_out(turned, then)}
        possible = {(step.choice.data["kind"], step.card) for step in steps}
        for step in [s for s in plan if (s.choice.data["kind"], s.card) not in possible][:2]:
            first = self._command(play, step, then)
            before = self._trials.after(play, self._role, first)
            if before and (later := self._trials.after(before, self._role, "form")):
                score = self._played_out(later, then)
                lines[first] = max(score, lines.get(first, score))
        return max(lines, key=lines.__getitem__), False

    def _survey(self, play: Play) -> list[Step]:
        """Each choice of the turn, tried by itself."""
        role, judge, question = self._role, self._judge, play.position.question
        if not question or question.kind != "turn" or role not in question.roles:
            return []
        settled, hand = "" if play.is_hero(role) else role, play.pile(role, "hand")
        now, steps = judge.score(play, settled).total, []
        offered = understood(choices(play, role))
        offered = [each for each in offered if each.data["kind"] not in ("form", "end")]
        for choice in distinct(play, offered):
            if not (after := self._trials.after(play, role, choice.command)):
                continue
            card, gain = choice.data["card"], judge.score(after, settled).total - now
            spent = [each for each in (card, *choice.data.get("pay", ())) if each in hand]
            gain += sum(judge.in_hand(play.face(each)) for each in spent)
            if choice.data["kind"] in _POWERS:
                gain += judge.readiness(play, card)
            steps.append(Step(choice, gain, after))
            steps += [Step(twin, gain * 0.9, after) for twin in _twins(play, choice, offered)]
        return steps

    def _plan(self, play: Play, steps: list[Step]) -> list[Step]:
        """Free abilities come first, then what adds to the turn's means, then the rest by gain."""
        judge, hand = self._judge, set(play.pile(self._role, "hand"))
        ready = judge.readiness(play, self._role)

        def order(step: Step) -> tuple[bool, bool, float]:
            after = step.after
            draws = not hand.issuperset(after.pile(self._role, "hand"))
            stronger = self._role in after.pieces and judge.readiness(after, self._role) > ready
            stays = step.card in hand and step.card in after.pieces
            return _is_free_use(step), draws or stronger or stays, step.gain

        worthwhile = [step for step in steps if step.gain > _WORTHWHILE]
        return sorted(spending.affordable(worthwhile), key=order, reverse=True)

    def _command(self, play: Play, step: Step, plan: list[Step]) -> str:
        command = spending.paid(play, self._role, self._judge, step.choice, [s.card for s in plan])
        if command == step.choice.command or self._trials.after(play, self._role, command, 0):
            return command
        return step.choice.command

    def _played_out(self, play: Play, plan: list[Step]) -> float:
        """The board at the end of the turn, with those steps made that still help."""
        role, judge = self._role, self._judge
        score = judge.score(play, role)
        for step in plan:
            command = spending.paid(play, role, judge, step.choice, [s.card for s in plan])
            after = self._trials.after(play, role, command)
            if after and (better := judge.score(after, role)).board > score.board:
                play, score = after, better
        return score.board

    def _finish(self, play: Play, steps: list[Step], depth: int = 6) -> str:
        """The first command of a line that defeats the villain this turn, if one is found."""
        for step in steps:
            if step.after.position.ending[:1] == ["won"]:
                return step.choice.command
        if not steps or not depth or self._trials.tired:
            return ""
        health = self._in_the_way(play)
        alive = (step for step in steps if not step.after.position.ending)
        blows = [s._replace(gain=health - self._in_the_way(s.after)) for s in alive]
        plan = spending.affordable([step for step in blows if step.gain > 0])
        guarded = health > villain_health(play)
        if not plan or sum(s.gain for s in plan) + (8 if guarded else 1) < health:
            return ""
        for step in sorted(plan, key=lambda each: each.gain)[: 2 if depth == 6 else 1]:
            command = self._command(play, step, plan)
            after = self._trials.after(play, self._role, command)
            if after and self._finish(after, self._survey(after), depth - 1):
                return command
        return ""

    def _in_the_way(self, play: Play) -> int:
        guards = (card for card in play.engaged(self._role) if figures.value(play, card, "guard"))
        tough = "tough" in play.pieces["villain"].status
        return villain_health(play) + tough + sum(figures.remaining(play, card) for card in guards)


def _is_free_use(step: Step) -> bool:
    return step.choice.data["kind"] == "use" and not step.price


def _twins(play: Play, choice: Choice, offered: list[Choice]) -> list[Choice]:
    """The same play with other copies of the card."""
    return [
        other
        for other in offered
        if other is not choice
        and other.data["kind"] == "play"
        and len(distinct(play, (choice, other))) == 1
    ]
