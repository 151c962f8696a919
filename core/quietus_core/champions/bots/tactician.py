"""The default bot. It tries its choices on positions in which the unseen cards are dealt afresh."""

from collections.abc import Callable

from quietus_core.champions import model
from quietus_core.champions.bots import reasons, spending, understood
from quietus_core.champions.bots.judge import Judge
from quietus_core.champions.bots.trials import Trials, distinct
from quietus_core.champions.bots.turns import Planner
from quietus_core.champions.rules import figures
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import Question, State
from quietus_core.champions.table.choices import choices, default
from quietus_core.game import Move, Role, Turn


class Tactician:
    """Remembers nothing, so a move depends only on the turn and its `random`."""

    def choose(self, turn: Turn) -> Move:
        assert turn.imagine
        role, play = turn.roles[0], model.reading(turn.imagine())
        question, trials = play.position.question, Trials(Judge(play), turn.random)
        assert question
        if question.kind in ("by_hand", "look"):
            command = default(play, role)
            reason = understood.PASSED_ON if command == "pass" else understood.FINISHED
            return Move(role, command, reason)
        if question.kind in ("mulligan", "discard"):
            cards = spending.unwanted(play, role, trials.judge, question.kind)
            return Move(role, " ".join([question.kind, *cards]), reasons.for_discards(play, cards))
        if question.kind == "turn":
            command, wins = Planner(trials, role).next_command(play)
            after = None if command == "end" else trials.after(play, role, command)
            return Move(role, command, reasons.for_turn(play, after, role, command, wins))
        command = _answer(play, role, question, trials, turn.imagine)
        after = trials.after(play, role, command) if _foreseeable(play) else None
        return Move(role, command, reasons.for_answer(play, after, role, command))


def _answer(
    play: Play, role: Role, question: Question, trials: Trials, imagine: Callable[[], State]
) -> str:
    """The answer that does best over several deals, each of which all answers are tried on."""
    totals = dict.fromkeys(_answers(play, role, question, trials), 0.0)
    for number in range(_deals(play, role, question) if len(totals) > 1 else 0):
        deal = model.reading(imagine()) if number else play
        for command in list(totals):
            if after := trials.after(deal, role, command):
                totals[command] += trials.judge.score(after).total
            else:
                del totals[command]
        if trials.tired:
            break
    return max(totals, key=totals.__getitem__) if totals else default(play, role)


def _answers(play: Play, role: Role, question: Question, trials: Trials) -> list[str]:
    judge, found = trials.judge, []
    for choice in distinct(play, choices(play, role)):
        command = spending.paid(play, role, judge, choice)
        allowed = command == choice.command or trials.after(play, role, command, 0)
        found.append(command if allowed else choice.command)
    if question.kind == "cards" and question.most > 1 and not question.repeats:
        ranked = sorted(question.options, key=lambda card: judge.promise(play.face(card)))
        for cards in (ranked[: question.most], ranked[-question.most :]):
            found.append(" ".join(["choose", *cards]))
    return found


def _deals(play: Play, role: Role, question: Question) -> int:
    """More where a boost card could defeat somebody."""
    if attack := play.nearest("attack"):
        health = min(figures.remaining(play, each) for each in (role, attack["player"]))
        boosted = attack["enemy"] == "villain"
        if boosted and health <= figures.value(play, "villain", "attack") + 4:
            return 8
        return 3 if boosted else 1
    return 2 if play.position.phase == "villain" else 1


def _foreseeable(play: Play) -> bool:
    """Whether one trial shows what an answer does, as it may not while an enemy is acting."""
    return not play.nearest("attack", "scheme", "reveal")
