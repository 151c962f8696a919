"""The table options: checking what a host asked for, and the position that they lead to."""

from collections.abc import Mapping
from datetime import date

from quietus_core.assassins.board.fortress import Fortress, fortress_of
from quietus_core.assassins.board.schema import ASSASSINS
from quietus_core.assassins.missions import MISSION_OPTIONS, resolve
from quietus_core.assassins.rules.rounds import empty_state, take_places
from quietus_core.assassins.state import State
from quietus_core.assassins.views.view import view_of
from quietus_core.files import quoted
from quietus_core.game import Option, Options, Refused, Setup

TURNS = Option(
    "turns",
    "Turns",
    "Whether the assassins wait for each other.",
    "choice",
    default="single",
    choices=(("single", "One at a time"), ("together", "Together: nobody waits")),
)
CHAOS_ORDER = Option(
    "chaos_order",
    "Chaos order",
    "Who decides in which order patrols and hunters act.",
    "choice",
    default="auto",
    choices=(("auto", "Automatic: table order"), ("manual", "Manual: the players choose")),
)
OPTIONS = (*MISSION_OPTIONS, TURNS, CHAOS_ORDER)

_NAMES = ("mission", "difficulty", "turns", "chaos_order", "start")


def prepare(asked: Options, today: date) -> Setup:
    for name in asked:
        if name not in _NAMES:
            raise _bad(f"{quoted(str(name))} is not an option. Choose from: {', '.join(_NAMES)}.")
    rules = {option.name: chosen(option, asked) for option in (TURNS, CHAOS_ORDER)}
    difficulty = asked.get("difficulty", "standard")
    mission = resolve(asked.get("mission", "standard"), difficulty, today)
    fortress = fortress_of(mission)
    settings = {
        **rules,
        "difficulty": difficulty.strip().lower(),
        "start": _starting_squares(fortress, asked.get("start", {})),
    }
    options = {"mission": fortress.plain, **settings}
    shown = {"mission": mission.name, "title": mission.title, **settings}
    if mission.name == "daily":
        shown["day"] = today.isoformat()
    return Setup(options, shown, view_of(before_set_up(options)))


def chosen(option: Option, asked: Options) -> str:
    """The value of an option that is a choice, or `Refused`."""
    value, known = asked.get(option.name, option.default), dict(option.choices)
    if (word := str(value).strip().lower()) not in known:
        raise _bad(f"{option.name}: {quoted(str(value))} is not one of {', '.join(known)}.")
    return word


def before_set_up(options: Options) -> State:
    """The assassins and Drask in their places, and no die rolled yet."""
    state = empty_state(fortress_of(options["mission"]), options["turns"], options["chaos_order"])
    state.difficulty = difficulty_played(options)
    take_places(state, options["start"])
    return state


def difficulty_played(options: Options) -> str:
    """No difficulty changes a guided mission, so none changes its score."""
    return "standard" if options["mission"]["guide"] else str(options["difficulty"])


def _starting_squares(fortress: Fortress, asked: object) -> dict[str, str]:
    squares = [fortress.space.names[spot.at] for spot in fortress.infiltration]
    if not isinstance(asked, Mapping):
        raise _bad(f"start: give a map from assassin to square, such as eversor: {squares[0]}.")
    start: dict[str, str] = {}
    for who, where in asked.items():
        name, square = str(who).strip().lower(), str(where).strip().lower()
        if name not in ASSASSINS:
            raise _bad(f"start: {quoted(name)} is not one of {', '.join(ASSASSINS)}.")
        if square not in squares:
            raise _bad(f"start: {quoted(square)} is not one of the squares {', '.join(squares)}.")
        if square in start.values():
            raise _bad(f"start: two assassins cannot share {square}.")
        start[name] = square
    for name, square in zip(ASSASSINS, squares, strict=False):
        if square not in start.values():
            start.setdefault(name, square)
    free = (square for square in squares if square not in start.values())
    return {name: start.get(name) or next(free) for name in ASSASSINS}


def _bad(why: str) -> Refused:
    return Refused("bad_request", why)
