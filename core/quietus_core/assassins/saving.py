"""A state as plain data, and back. The view is this same data with more beside it."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from operator import attrgetter
from typing import Any

from msgspec.structs import astuple

from quietus_core.assassins.board.fortress import BARE_FLOOR, Fortress, Kind
from quietus_core.assassins.board.notation import COMPASS, parse_square
from quietus_core.assassins.board.schema import ASSASSINS
from quietus_core.assassins.board.space import Space
from quietus_core.assassins.names import given_name
from quietus_core.assassins.state import (
    ACTIVE,
    DRASK,
    NOWHERE,
    Assassin,
    Chaos,
    Dumped,
    Figure,
    State,
    Tally,
    table_order,
)
from quietus_core.game import View

VERSION = 1
FAMILIAR = "familiar"

_SHEET = (
    "activation",
    "actions",
    "taken",
    "steps",
    "moved",
    "primaris",
    "omegon",
    "tactic_used",
    "effects",
)
_sheet_of = attrgetter(*_SHEET)
_body_of = attrgetter("id", "kind", "at", "facing", "status", "wounds")


def dump(state: State) -> View:
    """A part that has not changed is the same object as before, which costs nothing to diff."""
    bodies, sheets, space = {}, {}, state.fortress.space
    for name in ASSASSINS:
        if one := state.assassins.get(name):
            bodies[name] = _body_of(one)
        one = one or state.fallen[name]
        sheets[name] = _sheet_of(one), astuple(one.stats)
    for name, renegade in state.renegades.items():
        bodies[name] = astuple(renegade)
    if state.familiar != NOWHERE:
        bodies[FAMILIAR] = FAMILIAR, None, state.familiar, 2, "ritual", 0
    figures = state.dumped_figures = _renewed(state.dumped_figures, bodies, _figure, space)
    cards = state.dumped_cards = _renewed(state.dumped_cards, sheets, _card)
    data: View = {
        "turns": "together" if state.together else "single",
        "chaos_order": "manual" if state.manual else "auto",
        "difficulty": state.difficulty,
        "round": state.round,
        "ritual": state.ritual,
        "control": state.control,
        "arrived": state.arrived,
        "figures": figures.written,
        "assassins": cards.written,
        "rooms": state.rooms_view,
        "room_deck": _list(state.room_deck),
        "deck": state.deck,
        "entered": state.entered,
        "noticed": state.noticed,
        "seen": state.seen,
        "stats": _stats(state.alerts, state.cards),
    }
    if chaos := state.chaos:
        data["chaos"] = {
            "step": chaos.step,
            "left": list(chaos.left),
            "attackers": list(chaos.attackers),
            "pace": chaos.pace,
            "psychic": chaos.psychic,
        }
        if chaos.gifts:
            data["chaos"]["gifts"] = [list(gift) for gift in chaos.gifts]
    if state.script is not None:
        data["script"] = list(state.script)
    if state.ending:
        data["ending"] = state.ending
    return data


def load(fortress: Fortress, data: Mapping[str, Any]) -> State:
    """Rebuild a state from a dump or a view. The order of their maps does not matter.

    Release 1 wrote no `difficulty`, `noticed` or `seen`.
    """
    state = State(
        fortress=fortress,
        together=data["turns"] == "together",
        manual=data["chaos_order"] == "manual",
        difficulty=data.get("difficulty", "standard"),
        noticed=data.get("noticed", data["stats"]["alerts"]),
        seen=data.get("seen", 0),
        round=data["round"],
        ritual=data["ritual"],
        control=data["control"],
        arrived=data["arrived"],
        entered=data["entered"],
        rooms={int(site): room.get("card", BARE_FLOOR) for site, room in data["rooms"].items()},
        room_deck=tuple(data["room_deck"]),
        deck=dict(sorted(data["deck"].items())),
        script=tuple(data["script"]) if "script" in data else None,
        chaos=Chaos(**_with_tuples(data["chaos"])) if "chaos" in data else None,
        ending=data.get("ending", ""),
        **data["stats"],
    )
    if state.chaos:
        state.chaos.gifts = tuple((name, effect) for name, effect in state.chaos.gifts)
    figures = data["figures"]
    for name in ASSASSINS:
        card = _with_tuples(data["assassins"][name])
        card["stats"] = Tally(**card["stats"])
        if name in figures:
            state.assassins[name] = Assassin(name, *_body(fortress, figures[name]), **card)
        else:
            state.fallen[name] = Assassin(name, fortress.kinds[name], NOWHERE, 0, ACTIVE, **card)
    for name in sorted(figures.keys() - {*ASSASSINS, FAMILIAR}, key=table_order):
        effects = tuple(figures[name].get("effects", ()))
        state.renegades[name] = Figure(name, *_body(fortress, figures[name]), effects)
    if FAMILIAR in figures:
        state.familiar = fortress.space.square("temple", parse_square(figures[FAMILIAR]["at"]))
    state.survey()
    return state


def _renewed(
    old: Dumped, facts: dict[str, tuple[Any, ...]], write: Callable[..., View], *given: object
) -> Dumped:
    if facts == old.facts:
        return old
    written = {
        name: old.written[name] if each == old.facts.get(name) else write(*given, *each)
        for name, each in facts.items()
    }
    return Dumped(facts, written)


def _figure(
    space: Space,
    name: str,
    kind: Kind | None,
    at: int,
    facing: int,
    status: str,
    wounds: int,
    ready: bool = False,
    effects: tuple[str, ...] = (),
) -> View:
    """It takes the fields of a `Figure`, in their order."""
    figure: View = {}
    if name == DRASK:
        figure["name"] = DRASK.title()
    elif kind and name != kind.name:
        figure["name"] = given_name(name)
    figure["kind"] = kind.name if kind else name
    figure["board"] = space.board_of(at)
    figure["at"] = space.names[at]
    figure["facing"] = COMPASS[facing]
    figure["status"] = status
    figure["wounds"] = wounds
    if ready:
        figure["ready"] = True
    if effects:
        figure["effects"] = _list(effects)
    return figure


@lru_cache(maxsize=2048)
def _sheet(sheet: tuple[Any, ...]) -> View:
    card = dict(zip(_SHEET, sheet, strict=True))
    return card | {"taken": _list(card["taken"]), "effects": _list(card["effects"])}


def _card(sheet: tuple[Any, ...], tally: tuple[int, ...]) -> View:
    return {**_sheet(sheet), "stats": _tally(tally)}


@lru_cache(maxsize=8192)
def _tally(tally: tuple[int, ...]) -> View:
    return dict(zip(Tally.__struct_fields__, tally, strict=True))


@lru_cache(maxsize=2048)
def _stats(alerts: int, cards: int) -> View:
    return {"alerts": alerts, "cards": cards}


@lru_cache(maxsize=2048)
def _list(items: tuple[Any, ...]) -> list[Any]:
    return list(items)


def _with_tuples(data: Mapping[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in data.items()}


def _body(fortress: Fortress, figure: Mapping[str, Any]) -> tuple[Any, int, int, str, int, bool]:
    return (
        fortress.kinds[figure["kind"]],
        fortress.space.square(figure["board"], parse_square(figure["at"])),
        COMPASS.index(figure["facing"]),
        figure["status"],
        figure["wounds"],
        figure.get("ready", False),
    )
