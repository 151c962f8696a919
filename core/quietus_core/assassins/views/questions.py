"""Read-only questions about sight and routes, so that clients need hold no rules."""

from quietus_core.assassins.forecast.threats import threats_of
from quietus_core.assassins.rules.assassin_phase.actions import direction_named
from quietus_core.assassins.rules.assassin_phase.activation import check_turn
from quietus_core.assassins.rules.commands import living_assassin
from quietus_core.assassins.rules.sight import exposed_squares, squares_seen
from quietus_core.assassins.scenario_writing import scenario_of
from quietus_core.assassins.state import STUNNED, Figure, State, id_of
from quietus_core.assassins.views.choices import choice_of
from quietus_core.assassins.views.refusals import check_command
from quietus_core.assassins.views.watched import watched_view
from quietus_core.files import quoted
from quietus_core.game import Refused, View


def some_questions(state: State) -> list[str]:
    each = ("sight {}", "exposed {}", "why {} heal")
    return [
        "sight",
        "threats",
        "scenario",
        *(question.format(name) for name in state.assassins for question in each),
    ]


def answer(state: State, question: str) -> View:
    try:
        match question.lower().split():
            case ["sight"]:
                return watched_view(state)
            case ["scenario"]:
                return scenario_of(state)
            case ["threats"]:
                return threats_of(state)
            case ["sight", name]:
                return _sight(state, name, None)
            case ["sight", name, direction]:
                return _sight(state, name, direction_named(direction))
            case ["exposed", name]:
                assassin = living_assassin(state, name)
                return _squares(state, assassin, exposed_squares(state, assassin, state.revealed))
            case ["route", name, *squares]:
                return _route(state, name, squares)
            case ["why", name, *words] if words:
                return _why(state, name, words)
    except Refused as refusal:
        raise Refused("bad_request", refusal.why) from None
    raise Refused(
        "bad_request",
        "Ask 'sight', 'sight ID [DIRECTION]', 'exposed ID', 'route ID SQUARE…', "
        "'why ID COMMAND', 'threats' or 'scenario'.",
    )


def _sight(state: State, name: str, facing: int | None) -> View:
    name = id_of(name, state.renegades)
    if not (figure := state.assassins.get(name) or state.renegades.get(name)):
        raise Refused("bad_request", f"There is no assassin or renegade {quoted(name)} in play.")
    if figure.status == STUNNED:
        return _squares(state, figure, 0)
    seen = squares_seen(state, figure.at, figure.facing if facing is None else facing)
    return _squares(state, figure, seen if name in state.assassins else seen & state.revealed)


def _squares(state: State, figure: Figure, squares: int) -> View:
    space = state.fortress.space
    board = space.board_of(figure.at)
    names = space.names_of(squares & space.boards[board])
    return {"id": figure.id, "board": board, "squares": names}


def _route(state: State, name: str, squares: list[str]) -> View:
    check_turn(state, living_assassin(state, name))
    return choice_of(state, name, " ".join(["move", *squares])).plain()


def _why(state: State, name: str, words: list[str]) -> View:
    try:
        command = check_command(state, name, words)
    except Refused as refusal:
        return {"legal": False, "why": refusal.why}
    if not command:
        return {"legal": True}
    return {"legal": True, "choice": choice_of(state, name, command).plain()}
