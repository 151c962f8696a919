"""What the author of a mission is told about it."""

from collections.abc import Iterator
from datetime import UTC, datetime

from quietus_core.assassins.board.parsing import parse_board
from quietus_core.assassins.board.schema import Mission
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
    return Report(" ".join([summary, *_unused(mission)]), drawn)


def _unused(mission: Mission) -> Iterator[str]:
    """What the author wrote and will never meet. A box may hold spares, so it is no mistake."""
    for key in mission.cards:
        if not mission.events.get(key):
            yield f"The card {key} is never drawn: it needs copies, and a place in any event_deck."
    held = {key for each in mission.figures.values() for key in (each.primaris, each.omegon)}
    for key in mission.tactics:
        if key not in held:
            yield f"Nobody has the tactic {key}: give it to an assassin as primaris or omegon."
    drawn = (card for key, card in mission.cards.items() if mission.events.get(key))
    entering = {step.kind for card in drawn for step in card.steps}
    entering |= {*mission.guards, *(kind for room in mission.rooms for kind in room.stars)}
    for key, profile in mission.figures.items():
        if profile.like and not (profile.supply and key in entering):
            yield f"No {key} ever enters: it needs a supply, and a card, star or place in guards."


def _draft(text: str) -> Draft:
    if not catalogue.is_name(text):
        return catalogue.read_file(text)
    mission = catalogue.resolve(text, "standard", datetime.now(UTC).date())
    return Draft(mission, [parse_board(mission.sanctum), parse_board(mission.temple)], [])
