"""The mission in which a scenario is played: its boards and rooms, and any content of its own."""

from collections.abc import Iterator
from typing import Any

from msgspec import convert, to_builtins

from quietus_core.assassins.board import schema
from quietus_core.assassins.board.parsing import parse_board
from quietus_core.assassins.missions.decks import content_mistakes
from quietus_core.assassins.missions.overlay import overlaid, usual_content
from quietus_core.assassins.missions.playability import guide_mistakes
from quietus_core.assassins.missions.reading import tidied
from quietus_core.assassins.scenario_schema import Scenario
from quietus_core.files import Mistakes, misfits, subkey, unknown

_AT_THE_TOP = ("sanctum", "temple", "rooms")
_KEYS = [key for key in schema.Mission.__struct_fields__ if key not in _AT_THE_TOP]


def mission_of(scenario: Scenario) -> schema.Mission:
    """Or `Mistakes`. Unlike a mission file's, it need not be one that can be won."""
    mistakes: list[str] = []
    written = tidied(scenario.mission, "", "", mistakes)
    for key in [key for key in written if key not in _KEYS]:
        mistakes.append(f"{subkey('', key)}: {unknown(key, 'key', _KEYS)}")
        del written[key]
    usual_deck = scenario.shuffled and "events" not in written
    content = overlaid(usual_content() | ({} if usual_deck else {"events": {}}), written, mistakes)
    data = {"name": "scenario", "title": "Scenario", "guards": [], **written, **content}
    data |= {key: to_builtins(getattr(scenario, key)) for key in _AT_THE_TOP}
    if not (mistakes := mistakes + misfits(data, schema.Mission)):
        data["events"] = dict(_whole_deck(data["events"], written))
        mistakes += content_mistakes(data)
    if not mistakes:
        mission = convert(data, schema.Mission)
        boards = [parse_board(mission.sanctum), parse_board(mission.temple)]
        if not (mistakes := list(guide_mistakes(mission.guide, boards))):
            return mission
    raise Mistakes(each if each.startswith(_AT_THE_TOP) else f"mission.{each}" for each in mistakes)


def _whole_deck(events: dict[str, int], written: dict[str, Any]) -> Iterator[tuple[str, int]]:
    """Where `events` is given, a card that has no count is not in the deck."""
    for name, count in events.items():
        if name in written.get("events", events) or "count" in written["cards"][name]:
            yield name, count
