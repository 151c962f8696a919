"""The lesson that a guided mission shows, and its advice on what to do next.

Both follow from the position alone, so they hold after an undo, a bad roll or a detour.
"""

from quietus_core.assassins.board.notation import COMPASS, COMPASS_WORDS, parse_square
from quietus_core.assassins.board.schema import CONTROL_BANK, TELEPORTARIUM, Lesson
from quietus_core.assassins.board.space import FAR, mask_of, squares_in
from quietus_core.assassins.rules.assassin_phase.activation import waiting
from quietus_core.assassins.rules.rooms import pad_of
from quietus_core.assassins.state import ACTING, ALERT, DRASK, PATROL, WAITING, Assassin, State
from quietus_core.assassins.views.choices import brief_choices
from quietus_core.game import Choice, Move, View

_OPTIONAL = ("reached", "kills")
"""A game can be won without these, so a player who runs ahead skips their lessons."""

_HOSTILE = ("kills", "won")


def guide_view(state: State) -> View:
    """Empty if the mission has no guide, or the game is over."""
    lessons = state.fortress.mission.guide
    if not lessons or state.ending:
        return {}
    number = _current(state, lessons)
    lesson, space = lessons[number], state.fortress.space
    marked = list(squares_in(_goal(state, lesson)))
    view: View = {
        "step": number + 1,
        "of": len(lessons),
        "title": lesson.title,
        "text": lesson.text,
        "board": space.board_of(marked[0]) if marked else lesson.board,
        "squares": [space.names[square] for square in marked],
    }
    if not state.round:
        return view
    role, command, text = _advice(state, lesson)
    advice = {"role": role, "command": command, "text": text}
    if command.startswith("move"):
        advice["to"] = command.split()[-1]
    return view | {"advice": advice}


def guided_move(state: State) -> Move | None:
    """What the guide advises, if the mission has one."""
    if not (lessons := state.fortress.mission.guide):
        return None
    lesson = lessons[_current(state, lessons)]
    return _advice(state, lesson)._replace(reason=f"It is the next step of “{lesson.title}”.")


def _current(state: State, lessons: list[Lesson]) -> int:
    done = [_is_done(state, lesson) for lesson in lessons]
    for number, lesson in enumerate(lessons):
        if not (any(done[number:]) if lesson.until in _OPTIONAL else done[number]):
            return number
    return len(lessons) - 1


def _is_done(state: State, lesson: Lesson) -> bool:
    match lesson.until:
        case "reached":
            return _is_held(state, _goal(state, lesson))
        case "kills":
            everyone = (state.assassins | state.fallen).values()
            return sum(each.stats.kills for each in everyone) >= lesson.count
        case "rooms":
            return len(state.rooms) >= lesson.count or not state.dark
        case "control":
            return state.control
        case "teleported":
            return state.arrived
        case "won":
            return False


def _goal(state: State, lesson: Lesson) -> int:
    """The squares that the lesson is about. A pad that is yet to be found lies in the dark."""
    match lesson.until:
        case "reached":
            square = state.fortress.space.square
            return mask_of(square(lesson.board, parse_square(name)) for name in lesson.squares)
        case "kills":
            guards = [each for each in state.renegades.values() if each.id != DRASK]
            return mask_of(each.at for each in guards) or _way_on(state)
        case "rooms":
            return state.dark
        case "won" if state.arrived and DRASK in state.renegades:
            return 1 << state.renegades[DRASK].at
    return _way_on(state)


def _way_on(state: State) -> int:
    return mask_of(pad_of(state, TELEPORTARIUM if state.control else CONTROL_BANK)) or state.dark


def _is_held(state: State, squares: int) -> bool:
    return any(squares >> each.at & 1 for each in state.assassins.values())


def _advice(state: State, lesson: Lesson) -> Move:
    """Its `reason` tells the player to make it."""
    if state.chaos:
        return Move(waiting(state)[0], "auto", "Now let the renegades act in table order.")
    goal, awaited = _goal(state, lesson), [state.assassins[name] for name in waiting(state)]
    steps = state.fortress.space.field(goal, state.revealed).distance
    assassin = min(awaited, key=lambda each: (each.activation != ACTING, steps(each.at)))
    calm = all(each.status != ALERT for each in state.renegades.values())
    if calm and (pupil := state.assassins.get(lesson.who)) and steps(pupil.at) < FAR:
        if pupil in awaited:
            assassin = pupil
        elif pupil.activation == WAITING and lesson.until not in _HOSTILE:
            return _told(state, assassin, None)
    if steps(assassin.at) == FAR and not state.in_temple(assassin):
        goal = _way_on(state)
    if lesson.until == "control" and _is_held(state, goal):
        goal = 1 << assassin.at
    return _told(state, assassin, _useful_choice(state, lesson, assassin, goal))


def _told(state: State, assassin: Assassin, choice: Choice | None) -> Move:
    if choice is None:
        return Move(assassin.id, "end", f"Now end {assassin.name}'s activation.")
    match choice.data["kind"]:
        case "move":
            words = f"move {assassin.name} to {choice.data['to']}"
        case "face":
            way = COMPASS_WORDS[COMPASS.index(choice.data["facing"])]
            words = f"have {assassin.name} face {way}"
        case "shoot" | "fight" as how:
            words = f"have {assassin.name} {how} {state.renegades[choice.data['target']].name}"
        case _:
            words = f"have {assassin.name} {choice.command}"
    return Move(assassin.id, choice.command, f"Now {words}.")


def _useful_choice(state: State, lesson: Lesson, assassin: Assassin, goal: int) -> Choice | None:
    offered: dict[str, list[Choice]] = {"move": [], "face": [], "fight": [], "shoot": []}
    for choice in brief_choices(state, assassin.id):
        offered.setdefault(choice.data["kind"], []).append(choice)
    if goal == state.dark and (
        looks := [each for each in offered["face"] + offered["move"] if "reveals" in each.data]
    ):
        return min(looks, key=lambda each: len(each.data.get("route", ())))
    attacks = sorted(
        offered["fight"] + offered["shoot"], key=lambda each: -each.data["odds"]["hit"]
    )
    for attack in attacks:
        if lesson.until in _HOSTILE or state.renegades[attack.data["target"]].status != PATROL:
            return attack
    if goal >> assassin.at & 1:
        return None
    space = state.fortress.space
    steps, board = space.field(goal, state.revealed).distance, space.board_of(assassin.at)

    def cost(move: Choice) -> tuple[int, int, int]:
        left = steps(space.square(board, parse_square(move.data["to"])))
        return left, len(move.data["exposed"]), len(move.data["route"])

    if (best := min(offered["move"], key=cost, default=None)) and cost(best)[0] < steps(
        assassin.at
    ):
        return best
    if attacks:
        return attacks[0]
    return offered["sprint"][0] if "sprint" in offered and "move" in assassin.taken else None
