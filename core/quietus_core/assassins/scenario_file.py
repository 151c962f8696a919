"""The scenario file format, and the position that a file describes."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from quietus_core.assassins.board import schema
from quietus_core.assassins.board.fortress import Fortress, fortress_of
from quietus_core.assassins.board.notation import parse_direction, parse_square
from quietus_core.assassins.board.schema import ASSASSINS, RENEGADES
from quietus_core.assassins.content import defaults
from quietus_core.assassins.rules.rounds import empty_state
from quietus_core.assassins.state import (
    ACTIVE,
    ALERT,
    DEAD,
    DONE,
    DRASK,
    NOWHERE,
    PATROL,
    STUNNED,
    Assassin,
    Figure,
    State,
    new_assassin,
    table_order,
)
from quietus_core.files import Mistakes, checked, quoted, read_file, unknown
from quietus_core.scenarios import Commands, split_game


class Listed(Struct, frozen=True):
    id: str
    at: str
    facing: str
    kind: str = ""
    board: Literal["sanctum", "temple"] = "sanctum"
    status: str = ""
    wounds: Annotated[int, Meta(ge=0, le=schema.MOST_STAMINA)] = 0


class TableOptions(Struct, frozen=True):
    turns: Literal["single", "together"] = "single"
    chaos_order: Literal["auto", "manual"] = "auto"


class Scenario(Struct, frozen=True):
    sanctum: schema.Sanctum
    figures: Annotated[list[Listed], Meta(max_length=200)]
    temple: schema.Temple = schema.Temple("#")
    dice: list[Annotated[int, Meta(ge=1, le=6)]] = []
    events: list[str] = []
    rooms: Annotated[list[schema.Room], Meta(max_length=schema.MOST_ROOMS)] = []
    commands: Commands = []
    ritual: Annotated[int, Meta(ge=0, lt=schema.RITUAL_END)] = 0
    control: bool = False
    options: TableOptions = TableOptions()
    expect: dict[str, Any] = {}


def read_scenario(file: bytes | str | Mapping[str, Any]) -> Scenario:
    """A file's bytes, text or parsed contents, or `Refused` with what is wrong in their shape."""
    game, data = split_game(read_file(file), "assassins")
    if game != "assassins":
        raise Mistakes([f"game: this is a scenario of {quoted(game)}, not of the assassins."])
    if not data:
        raise Mistakes(["The scenario file is empty."])
    return checked(_in_small_letters(data), Scenario)


def opening_state(scenario: Scenario) -> State:
    """Inside the Assassin phase of round 1, with the figures just as listed; or `Mistakes`."""
    mistakes = list(_deck_mistakes(scenario))
    try:
        fortress = fortress_of(_mission(scenario))
    except Mistakes as found:
        raise Mistakes([*mistakes, *found.mistakes]) from None
    state = empty_state(fortress, scenario.options.turns, scenario.options.chaos_order)
    state.round, state.control, state.script = 1, scenario.control, tuple(scenario.events)
    state.room_deck = tuple(room.number for room in scenario.rooms)
    state.survey()
    figures: dict[str, Figure] = {}
    for number, listed in enumerate(scenario.figures, 1):
        try:
            if listed.id in figures:
                raise ValueError(f"{listed.id} is listed twice.")
            figure = figures[listed.id] = _figure(state, listed)
            state.occupied |= 1 << figure.at
        except ValueError as mistake:
            mistakes.append(f"figures[{number}]: {mistake}")
    if not mistakes and not any(figure.status == ACTIVE for figure in figures.values()):
        mistakes.append("figures: at least one assassin must be active.")
    if mistakes:
        raise Mistakes(mistakes)
    _seat(state, figures)
    return state


def is_id(name: str) -> bool:
    return name in (*ASSASSINS, DRASK) or bool(re.fullmatch(r"r[1-9][0-9]{0,5}", name))


def _in_small_letters(value: Any, key: str = "") -> Any:
    """Capitals and spare spaces mean nothing, except in a room's name and a map."""
    if isinstance(value, dict):
        tidy = {name.strip().lower(): item for name, item in value.items()}
        if len(tidy) < len(value):
            raise Mistakes([f"{quoted(key or 'file')}: a key is given twice, with other capitals."])
        return {name: _in_small_letters(item, name) for name, item in tidy.items()}
    if isinstance(value, list):
        return [_in_small_letters(item, key) for item in value]
    if not isinstance(value, str) or key == "name":
        return value
    if key == "map":
        return "\n".join(map(str.strip, value.strip().splitlines()))
    return " ".join(value.lower().split())


def _mission(scenario: Scenario) -> schema.Mission:
    return schema.Mission(
        name="scenario",
        title="Scenario",
        sanctum=scenario.sanctum,
        temple=scenario.temple,
        rooms=scenario.rooms,
        figures=defaults.figures(),
        events={},
        guards=[],
        ritual=scenario.ritual,
    )


def _deck_mistakes(scenario: Scenario) -> Iterator[str]:
    for card in dict.fromkeys(scenario.events):
        if card not in defaults.event_cards():
            yield f"events: {unknown(card, 'event card', defaults.event_cards())}"
    numbers = [room.number for room in scenario.rooms]
    for number in sorted({number for number in numbers if numbers.count(number) > 1}):
        yield f"rooms, card {number}: two cards have this number."


def _figure(state: State, listed: Listed) -> Figure:
    kind = state.fortress.kinds[_kind(listed)]
    statuses = (ACTIVE, STUNNED) if listed.id in ASSASSINS else (PATROL, ALERT, STUNNED)
    if (status := listed.status or statuses[0]) not in statuses:
        raise ValueError(f"the status of {listed.id} is one of {', '.join(statuses)}.")
    if listed.wounds >= kind.profile.stamina:
        raise ValueError(f"{listed.id} would be dead: its stamina is {kind.profile.stamina}.")
    at, facing = _square(state, listed), parse_direction(listed.facing)
    if listed.id not in ASSASSINS:
        return Figure(listed.id, kind, at, facing, status, listed.wounds, ready=status == ALERT)
    assassin = new_assassin(kind, at, facing)
    assassin.status, assassin.wounds = status, listed.wounds
    if status == STUNNED:
        assassin.activation, assassin.actions = DONE, 0
    return assassin


def _kind(listed: Listed) -> str:
    if listed.id in (*ASSASSINS, DRASK):
        if listed.kind not in ("", listed.id):
            raise ValueError(f"{listed.id} cannot be of another kind.")
        return listed.id
    if not is_id(listed.id):
        ids = ", ".join((*ASSASSINS, DRASK))
        raise ValueError(f"{quoted(listed.id)} is not an id; write {ids}, or r1, r2, …")
    if listed.kind not in (kinds := [kind for kind in RENEGADES if kind != DRASK]):
        raise ValueError(f"{listed.id} needs a kind, one of {', '.join(kinds)}.")
    return listed.kind


def _square(state: State, listed: Listed) -> int:
    square = state.fortress.space.floor_square(listed.board, parse_square(listed.at))
    if square is None:
        raise ValueError(f"{listed.at} is not a floor square of the {listed.board.title()}.")
    if state.dark >> square & 1:
        raise ValueError(f"{listed.at} is in a room site, and those start unrevealed.")
    if not state.is_free(square):
        other = "the familiar" if square == state.familiar else "another figure"
        raise ValueError(f"{listed.at} is taken by {other}.")
    return square


def _seat(state: State, figures: dict[str, Figure]) -> None:
    """Put the figures into table order."""
    for name in ASSASSINS:
        if isinstance(assassin := figures.pop(name, None), Assassin):
            state.assassins[name] = assassin
        else:
            state.fallen[name] = _absent(state.fortress, name)
    state.renegades = {name: figures[name] for name in sorted(figures, key=table_order)}
    state.entered = max((int(name[1:]) for name in figures if name != DRASK), default=0)
    state.arrived = any(map(state.in_temple, state.assassins.values()))


def _absent(fortress: Fortress, name: str) -> Assassin:
    assassin = new_assassin(fortress.kinds[name], NOWHERE, 0)
    assassin.activation, assassin.actions = DEAD, 0
    return assassin
