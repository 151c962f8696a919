"""The lesson that a guided mission shows now. It follows from the position alone."""

from quietus_core.assassins.schema import Lesson
from quietus_core.assassins.state import State
from quietus_core.game import View


def guide_view(state: State) -> View:
    """Empty if the mission has no guide, or the game is over."""
    lessons = state.fortress.mission.guide
    if not lessons or state.ending:
        return {}
    # Counting from the end lets a player who runs ahead skip the lessons in between.
    done = next((n for n in range(len(lessons) - 1, 0, -1) if _is_done(state, lessons[n - 1])), 0)
    lesson = lessons[done]
    return {
        "step": done + 1,
        "of": len(lessons),
        "title": lesson.title,
        "text": lesson.text,
        "board": lesson.board,
        "squares": lesson.squares,
    }


def _is_done(state: State, lesson: Lesson) -> bool:
    space, living = state.fortress.space, state.assassins.values()
    match lesson.until:
        case "reached":
            return any(
                space.board_of(each.at) == lesson.board and space.names[each.at] in lesson.squares
                for each in living
            )
        case "kills":
            everyone = (*living, *state.fallen.values())
            return sum(each.stats.kills for each in everyone) >= lesson.count
        case "rooms":
            return len(state.rooms) >= lesson.count
        case "control":
            return state.control
        case "teleported":
            return state.arrived
        case "won":
            return False
