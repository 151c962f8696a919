"""Checks that a mission's cards and figures make a game that can be won."""

from collections.abc import Iterator

from quietus_core.assassins.board.parsing import PAD, parse_layout
from quietus_core.assassins.board.schema import (
    ASSASSINS,
    CONTROL_BANK,
    TELEPORTARIUM,
    Profile,
    Room,
)
from quietus_core.assassins.content import defaults
from quietus_core.assassins.rules.abilities import ABILITIES, traits_of
from quietus_core.assassins.rules.assassin_phase.tactics import TACTICS
from quietus_core.files import Mistakes, subkey, unknown

_PADS = {CONTROL_BANK: "the control bank", TELEPORTARIUM: "the teleportarium"}


def content_mistakes(
    rooms: list[Room] | None,
    sites: int | None,
    figures: dict[str, Profile] | None,
    events: dict[str, int] | None,
) -> Iterator[str]:
    """A part that is None could not be read, and is passed over."""
    if rooms is not None:
        yield from _room_mistakes(rooms)
        if sites is not None and sites < len(rooms):
            yield (
                f"sanctum.sites: with {sites} sites for {len(rooms)} room cards, the teleportarium "
                "may never be placed; add sites, or list fewer cards in room_deck."
            )
    for kind, profile in (figures or {}).items():
        yield from _figure_mistakes(kind, profile)
    if figures and figures["drask"].resilience > (most := _strongest_blow(figures)):
        yield f"figures.drask.resilience: no assassin's attack can reach more than {most}."
    if events is not None and not any(events.values()):
        yield "events: the deck needs at least one card."


def _strongest_blow(figures: dict[str, Profile]) -> int:
    modifiers = []
    for profile in map(figures.__getitem__, ASSASSINS):
        aimed = traits_of(ABILITIES.keys() & profile.abilities).while_still
        modifiers += [
            profile.fight.modifier,
            profile.shoot.modifier + (aimed.bonus if aimed else 0),
        ]
        tactics = [TACTICS.get(name) for name in (profile.primaris, profile.omegon)]
        modifiers += [tactic.blow.modifier for tactic in tactics if tactic and tactic.blow]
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


def _figure_mistakes(kind: str, profile: Profile) -> Iterator[str]:
    key = subkey("figures", kind)
    if not profile.name:
        yield f"{key}.name: a figure needs a name."
    if kind in (*ASSASSINS, "drask") and profile.supply != 1:
        yield f"{key}.supply: there is exactly one of this figure."
    for ability in profile.abilities:
        if ability not in defaults.abilities():
            yield f"{key}.abilities: {unknown(ability, 'ability', defaults.abilities())}"
    for slot, tactic in (("primaris", profile.primaris), ("omegon", profile.omegon)):
        if kind not in ASSASSINS and tactic:
            yield f"{key}.{slot}: only assassins have tactics."
        elif kind in ASSASSINS and tactic not in defaults.tactics():
            yield f"{key}.{slot}: {unknown(tactic, 'tactic', defaults.tactics())}"
