"""The lesson that a guided game shows at a decision, and its advice."""

from quietus_core.game import View
from quietus_core.thebes.book import Lesson
from quietus_core.thebes.bots.reasons import reason
from quietus_core.thebes.bots.search import best_answer
from quietus_core.thebes.state import State
from quietus_core.thebes.views.choices import label


def lesson_due(state: State) -> Lesson | None:
    step = state.stack[-1]
    learned = state.houses[step.who].learned
    due = (
        lesson
        for lesson in state.catalogue.book.lessons
        if step.kind in lesson.at and state.round >= lesson.round and lesson.name not in learned
    )
    return next(due, None) if state.guided else None


def guide_view(state: State) -> View:
    """For whoever must decide. It is empty when there is nothing new to learn."""
    if (lesson := lesson_due(state)) is None:
        return {}
    line = best_answer(state)
    command = line.commands[0]
    return {
        "step": len(state.houses[state.stack[-1].who].learned) + 1,
        "of": len(state.catalogue.book.lessons),
        "title": lesson.title,
        "text": lesson.text,
        "look": lesson.look,
        "advice": {
            "command": " ".join(command),
            "label": label(state, command),
            "text": reason(state, line),
        },
    }
