"""Checks that a mission's cards and figures fit together, and make a game that can be won.

Each takes a mission's plain data, and passes over any part that is badly shaped.
"""

from collections.abc import Collection, Iterator, Mapping
from typing import Annotated, Any, TypeVar

from msgspec import Meta

from quietus_core.assassins.board.cards import Card, Tactic
from quietus_core.assassins.board.parsing import PAD, STARS, parse_layout
from quietus_core.assassins.board.schema import (
    ASSASSINS,
    CONTROL_BANK,
    LONGEST_RITUAL,
    MOST_KINDS,
    MOST_RENEGADES,
    RENEGADES,
    RITUAL_END,
    TELEPORTARIUM,
    Profile,
    Room,
)
from quietus_core.assassins.content import defaults
from quietus_core.assassins.missions.steps import entering, step_mistakes
from quietus_core.assassins.rules.abilities import ABILITIES, traits_of
from quietus_core.files import Mistakes, fitted, misfits, quoted, subkey, unknown

T = TypeVar("T")

_PADS = {CONTROL_BANK: "the control bank", TELEPORTARIUM: "the teleportarium"}


def content_mistakes(data: Mapping[str, Any]) -> Iterator[str]:
    """What the rules could not play, even in a scenario."""
    kinds = list(_table(data, "figures") or defaults.figures())
    tactics = [*defaults.tactics(), *_table(data, "tactics")]
    figures = _sound(data, "figures", Profile)
    for kind, profile in figures.items():
        yield from _figure_mistakes(kind, profile, tactics)
    if len(kinds) > len(ASSASSINS) + len(RENEGADES) + MOST_KINDS:
        yield f"figures: a mission may add {MOST_KINDS} kinds at most."
    if (total := sum(figures[kind].supply for kind in entering(figures))) > MOST_RENEGADES:
        yield f"figures: the supplies add up to {total}; the limit is {MOST_RENEGADES}."
    for name, card in _sound(data, "cards", Card).items():
        yield from step_mistakes(subkey("cards", name), card, kinds)
    for name, tactic in _sound(data, "tactics", Tactic).items():
        yield from step_mistakes(subkey("tactics", name), tactic, kinds)
    yield from _entering_mistakes("guards", fitted(data["guards"], list[str]) or [], kinds)
    for room in fitted(data["rooms"], list[Room]) or []:
        yield from _entering_mistakes(key := f"rooms, card {room.number}: stars", room.stars, kinds)
        if len(room.stars) > (stars := sum(mark in STARS for mark in "".join(room.layout))):
            yield f"{key}: it lists {len(room.stars)} kinds, and the layout has stars for {stars}."
    end = fitted(data.get("ritual_end"), _below(LONGEST_RITUAL + 1))
    yield from misfits(data.get("ritual", 0), _below(end or RITUAL_END), "ritual")


def _below(end: int) -> Any:
    return Annotated[int, Meta(ge=0, lt=end)]


def winning_mistakes(data: Mapping[str, Any], sites: int | None) -> Iterator[str]:
    if (rooms := fitted(data["rooms"], list[Room])) is not None:
        yield from _room_mistakes(rooms)
        if sites is not None and sites < len(rooms):
            yield (
                f"sanctum.sites: with {sites} sites for {len(rooms)} room cards, the teleportarium "
                "may never be placed; add sites, or list fewer cards in room_deck."
            )
    figures = fitted(data["figures"], dict[str, Profile])
    tactics = defaults.tactics() | _sound(data, "tactics", Tactic)
    if figures and figures["drask"].resilience > (most := _strongest_blow(figures, tactics)):
        yield f"figures.drask.resilience: no assassin's attack can reach more than {most}."
    events = fitted(data["events"], dict[str, int])
    if events is not None and not any(events.values()):
        yield "events: the deck needs at least one card."


def _table(data: Mapping[str, Any], key: str) -> dict[str, Any]:
    return data[key] if isinstance(data[key], dict) else {}


def _sound(data: Mapping[str, Any], key: str, kind: type[T]) -> dict[str, T]:
    return {name: one for name, item in _table(data, key).items() if (one := fitted(item, kind))}


def _entering_mistakes(key: str, names: list[str], kinds: Collection[str]) -> Iterator[str]:
    for number, name in enumerate(names, 1):
        if name not in (allowed := entering(kinds)):
            yield f"{key}[{number}]: write one of {', '.join(allowed)}, not {quoted(name)}."


def _strongest_blow(figures: dict[str, Profile], tactics: dict[str, Tactic]) -> int:
    modifiers = []
    for profile in map(figures.__getitem__, ASSASSINS):
        aimed = traits_of(ABILITIES.keys() & profile.abilities).while_still
        held = [tactics[name] for name in (profile.primaris, profile.omegon) if name in tactics]
        steps = [step for tactic in held for step in tactic.steps]
        boosts = [step for step in steps if step.do == "boost"]
        shoot, fight = (
            max([0, *(step.modifier for step in boosts if step.on == how)])
            for how in ("shoot", "fight")
        )
        modifiers += [
            profile.fight.modifier + fight,
            profile.shoot.modifier + shoot + (aimed.bonus if aimed else 0),
            *(step.modifier for step in steps if step.do == "attack"),
        ]
    return 6 + max(modifiers)


def _room_mistakes(rooms: list[Room]) -> Iterator[str]:
    for number, what in _PADS.items():
        if all(room.number != number for room in rooms):
            yield f"room_deck: card {number}, {what}, must be in the deck."
    for room in rooms:
        try:
            pad = parse_layout(room).count(PAD)
        except Mistakes as wrong:
            yield from wrong.mistakes
            continue
        if room.number in _PADS and pad != 4:
            yield f"rooms, card {room.number}: {_PADS[room.number]} needs 4 pad squares, not {pad}."
        elif room.number not in _PADS and pad:
            yield f"rooms, card {room.number}: only cards 11 and 12 have a pad."


def _figure_mistakes(kind: str, profile: Profile, tactics: Collection[str]) -> Iterator[str]:
    key = subkey("figures", kind)
    if not profile.name:
        yield f"{key}.name: a figure needs a name."
    if kind in (*ASSASSINS, "drask") and profile.supply != 1:
        yield f"{key}.supply: there is exactly one of this figure."
    if profile.like and kind in (*ASSASSINS, *RENEGADES):
        yield f"{key}.like: only a new kind is like another."
    for ability in profile.abilities:
        if ability not in defaults.abilities():
            yield f"{key}.abilities: {unknown(ability, 'ability', defaults.abilities())}"
    for slot, tactic in (("primaris", profile.primaris), ("omegon", profile.omegon)):
        if kind not in ASSASSINS and tactic:
            yield f"{key}.{slot}: only assassins have tactics."
        elif kind in ASSASSINS and tactic not in tactics:
            yield f"{key}.{slot}: {unknown(tactic, 'tactic', tactics)}"
