"""Reads a scenario file, and sets up the position that it describes."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec.structs import asdict

from quietus_core.assassins.board.fortress import BARE_FLOOR, Fortress, fortress_of
from quietus_core.assassins.board.notation import parse_direction, parse_square
from quietus_core.assassins.board.schema import ASSASSINS
from quietus_core.assassins.missions.steps import entering
from quietus_core.assassins.rules.rounds import empty_state
from quietus_core.assassins.scenario_content import mission_of
from quietus_core.assassins.scenario_schema import Listed, Scenario, Sheet, Shuffled, Waiting
from quietus_core.assassins.state import (
    ACTING,
    ACTIVE,
    ALERT,
    DEAD,
    DONE,
    DRASK,
    NOWHERE,
    PATROL,
    STUNNED,
    Assassin,
    Chaos,
    Figure,
    State,
    Tally,
    new_assassin,
    table_order,
)
from quietus_core.files import Mistakes, checked, quoted, read_file, subkey, unknown
from quietus_core.scenarios import split_game


def read_scenario(file: bytes | str | Mapping[str, Any]) -> Scenario:
    """A file's bytes, text or parsed contents, or `Refused` with what is wrong in their shape."""
    game, data = split_game(read_file(file), "assassins")
    if game != "assassins":
        raise Mistakes([f"game: this is a scenario of {quoted(game)}, not of the assassins."])
    if not data:
        raise Mistakes(["The scenario file is empty."])
    data = _in_small_letters(data)
    return checked(data, Shuffled if data.get("shuffled") is True else Scenario)


def opening_state(scenario: Scenario) -> State:
    """The position with the figures just as listed, and no look-out; or `Mistakes`."""
    fortress, options = fortress_of(mission_of(scenario)), scenario.options
    if mistakes := list(_deck_mistakes(scenario, fortress)):
        raise Mistakes(mistakes)
    state = empty_state(fortress, options.turns, options.chaos_order)
    _set_table(state, scenario)
    figures: dict[str, Figure] = {}
    for number, listed in enumerate(scenario.figures, 1):
        try:
            if listed.id in figures:
                raise ValueError(f"{listed.id} is listed twice.")
            figure = figures[listed.id] = _figure(state, listed)
            state.occupied |= 1 << figure.at
        except ValueError as mistake:
            mistakes.append(f"figures[{number}]: {mistake}")
    if not mistakes:
        _seat(state, figures, scenario)
        mistakes += _fill_in_sheets(state, scenario.assassins)
        mistakes += _begin_chaos(state, scenario.chaos) if scenario.chaos else ()
        mistakes += _turn_mistakes(state)
    if mistakes:
        raise Mistakes(mistakes)
    return state


def is_id(name: str) -> bool:
    return name in (*ASSASSINS, DRASK) or bool(re.fullmatch(r"r[1-9][0-9]{0,5}", name))


def _in_small_letters(value: Any, key: str = "") -> Any:
    """Capitals and spare spaces mean nothing, except in a room's name, a map and the mission."""
    if key == "mission":
        return value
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


def _deck_mistakes(scenario: Scenario, fortress: Fortress) -> Iterator[str]:
    for key, cards in (("events", scenario.events), ("deck", scenario.deck or ())):
        for card in dict.fromkeys(cards):
            if card not in fortress.cards:
                yield f"{key}: {unknown(card, 'event card', fortress.cards)}"
    if scenario.shuffled and scenario.events:
        yield "events: a shuffled deck has no order; write shuffled = false to give one."
    numbers = [room.number for room in scenario.rooms]
    for number in _repeated(numbers):
        yield f"rooms, card {number}: two cards have this number."
    placed = [room.card for room in scenario.revealed if room.card != BARE_FLOOR]
    for key, used in (("revealed", placed), ("room_deck", scenario.room_deck or [])):
        yield from (f"{key}: card {each} is not in rooms." for each in used if each not in numbers)
    for number in _repeated([*placed, *(scenario.room_deck or ())]):
        yield f"revealed: card {number} is in two places."
    sites = [room.site for room in scenario.revealed]
    yield from (f"revealed: site {site} is listed twice." for site in _repeated(sites))
    for site in sites:
        if site >= len(fortress.sites):
            yield f"revealed: there is no site {site}; the first is 0."
    if scenario.ritual > (last := fortress.ritual_end - (not scenario.ending)):
        yield f"ritual: write a whole number from 0 to {last}, not {scenario.ritual}."


def _repeated(numbers: list[int]) -> list[int]:
    return sorted(number for number, count in Counter(numbers).items() if count > 1)


def _set_table(state: State, scenario: Scenario) -> None:
    """All but the figures."""
    state.round, state.control, state.ritual = scenario.round, scenario.control, scenario.ritual
    state.difficulty, state.ending = scenario.options.difficulty, scenario.ending or ""
    state.noticed, state.seen = max(scenario.noticed, scenario.seen), scenario.seen
    state.alerts, state.cards = scenario.stats.alerts, scenario.stats.cards
    state.rooms = {room.site: room.card for room in scenario.revealed}
    left = [room.number for room in scenario.rooms if room.number not in state.rooms.values()]
    left = left if scenario.room_deck is None else scenario.room_deck
    state.room_deck = tuple(sorted(left) if scenario.shuffled else left)
    state.script = None if scenario.shuffled else tuple(scenario.events)
    if scenario.deck is not None:
        state.deck = {card: count for card, count in sorted(scenario.deck.items()) if count}
    squares = state.fortress.track[state.ritual - 1 : state.ritual] if state.ritual else ()
    state.familiar = squares[0] if squares else NOWHERE
    # A ritual can end for want of a free square.
    taken = {listed.at for listed in scenario.figures if listed.board == "temple"}
    if squares and state.ending == "ritual" and state.fortress.space.names[squares[0]] in taken:
        state.familiar = NOWHERE
    state.survey()


def _figure(state: State, listed: Listed) -> Figure:
    kind = state.fortress.kinds[_kind(state.fortress, listed)]
    statuses = (ACTIVE, STUNNED) if listed.id in ASSASSINS else (PATROL, ALERT, STUNNED)
    if (status := listed.status or statuses[0]) not in statuses:
        raise ValueError(f"the status of {listed.id} is one of {', '.join(statuses)}.")
    if listed.wounds >= kind.profile.stamina:
        raise ValueError(f"{listed.id} would be dead: its stamina is {kind.profile.stamina}.")
    at, facing = _square(state, listed), parse_direction(listed.facing)
    effects = _effects(state, listed.id, listed.effects)
    if listed.ready and status != ALERT:
        raise ValueError("only a renegade on alert can be ready.")
    if listed.id not in ASSASSINS:
        ready = status == ALERT if listed.ready is None else listed.ready
        return Figure(listed.id, kind, at, facing, status, listed.wounds, ready, effects)
    assassin = new_assassin(kind, at, facing)
    assassin.status, assassin.wounds, assassin.effects = status, listed.wounds, effects
    if status == STUNNED:
        assassin.activation, assassin.actions = DONE, 0
    return assassin


def _effects(state: State, name: str, effects: Iterable[str]) -> tuple[str, ...]:
    known = [
        key
        for key, effect in state.fortress.effects.items()
        if effect.lasts and (name in ASSASSINS or not (effect.disguise or effect.rerolls_a_miss))
    ]
    for effect in effects:
        if effect not in known:
            raise ValueError(unknown(effect, f"effect that {name} can have called", known))
    return tuple(dict.fromkeys(effects))


def _kind(fortress: Fortress, listed: Listed) -> str:
    if listed.id in (*ASSASSINS, DRASK):
        if listed.kind not in ("", listed.id):
            raise ValueError(f"{listed.id} cannot be of another kind.")
        return listed.id
    if not is_id(listed.id):
        ids = ", ".join((*ASSASSINS, DRASK))
        raise ValueError(f"{quoted(listed.id)} is not an id; write {ids}, or r1, r2, …")
    if listed.kind not in (kinds := entering(fortress.kinds)):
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


def _seat(state: State, figures: dict[str, Figure], scenario: Scenario) -> None:
    """Put the figures into table order."""
    for name in ASSASSINS:
        if isinstance(assassin := figures.pop(name, None), Assassin):
            state.assassins[name] = assassin
        else:
            state.fallen[name] = _absent(state.fortress, name)
    state.renegades = {name: figures[name] for name in sorted(figures, key=table_order)}
    state.entered = max([scenario.entered, *(int(name[1:]) for name in figures if name != DRASK)])
    state.arrived = scenario.arrived or any(map(state.in_temple, state.assassins.values()))


def _absent(fortress: Fortress, name: str) -> Assassin:
    assassin = new_assassin(fortress.kinds[name], NOWHERE, 0)
    assassin.activation, assassin.actions = DEAD, 0
    return assassin


def _fill_in_sheets(state: State, sheets: Mapping[str, Sheet]) -> Iterator[str]:
    for name, sheet in sheets.items():
        key = subkey("assassins", name)
        if not (assassin := (state.assassins | state.fallen).get(name)):
            yield f"{key}: {unknown(name, 'assassin', ASSASSINS)}"
            continue
        for field, value in asdict(sheet).items():
            if value is not None and field != "stats":
                setattr(assassin, field, tuple(value) if isinstance(value, list) else value)
        assassin.stats = Tally(**asdict(sheet.stats))
        try:
            assassin.effects = _effects(state, name, assassin.effects)
        except ValueError as mistake:
            yield f"{key}.effects: {mistake}"
        if (assassin.activation == DEAD) != (name in state.fallen):
            yield f"{key}.activation: an assassin is dead exactly if it is not among the figures."
        elif assassin.status == STUNNED and assassin.activation != DONE:
            yield f"{key}.activation: a stunned assassin is done."


def _begin_chaos(state: State, written: Waiting) -> Iterator[str]:
    status = PATROL if written.step == "patrols" else ALERT
    due = [name for name, renegade in state.renegades.items() if renegade.status == status]
    if not written.left or not set(written.left) <= set(due):
        yield f"chaos.left: list renegades on {status} that are yet to act."
    effects, gifts = state.fortress.effects, []
    for gift in written.gifts:
        if len(gift) != 2 or gift[0] not in ASSASSINS or gift[1] not in effects:
            yield "chaos.gifts: each is an assassin and an effect."
        else:
            gifts.append((gift[0], gift[1]))
    left, attackers = tuple(dict.fromkeys(written.left)), tuple(written.attackers)
    state.chaos = Chaos(
        written.step, left, attackers, written.pace, written.psychic, gifts=tuple(gifts)
    )
    for assassin in state.assassins.values():
        assassin.activation, assassin.actions, assassin.steps = DONE, 0, 0


def _turn_mistakes(state: State) -> Iterator[str]:
    activations = [assassin.activation for assassin in state.assassins.values()]
    if state.ending:
        if state.chaos:
            yield "chaos: nothing waits in a game that has an ending."
    elif not activations or (not state.chaos and set(activations) == {DONE}):
        yield "figures: at least one assassin must be active."
    elif activations.count(ACTING) > 1 and not state.together:
        yield "assassins: only one can be acting, unless turns = 'together'."
