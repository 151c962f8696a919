"""What the author of a mission is told about it."""

from datetime import UTC, datetime

from quietus_core.assassins.board.parsing import parse_board
from quietus_core.assassins.missions import catalogue
from quietus_core.assassins.missions.picture import LEGEND, picture
from quietus_core.assassins.missions.reading import Draft
from quietus_core.game import Report


def check_mission(text: str) -> Report:
    """Check a file's text, or the mission that a name such as `standard` stands for."""
    draft = _draft(text)
    parts = [f"{board.name.title()}\n{picture(board, draft.mistakes)}" for board in draft.boards]
    drawn = "\n\n".join([*parts, LEGEND]) if parts else ""
    if (mission := draft.mission) is None:
        return Report(picture=drawn, mistakes=draft.mistakes)
    rooms, events = len(mission.rooms), sum(mission.events.values())
    summary = f"{mission.title}: no mistakes. Room cards: {rooms}. Event cards: {events}."
    return Report(summary, drawn)


def _draft(text: str) -> Draft:
    if not catalogue.is_name(text):
        return catalogue.read_file(text)
    mission = catalogue.resolve(text, "standard", datetime.now(UTC).date())
    return Draft(mission, [parse_board(mission.sanctum), parse_board(mission.temple)], [])
