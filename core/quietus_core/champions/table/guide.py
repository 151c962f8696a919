"""The lessons of a guided game. Each is shown once, at the first decision that it helps with."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files

from msgspec import Struct

from quietus_core.champions.rules import figures, playing, uses
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import ENCOUNTER
from quietus_core.champions.table import choices
from quietus_core.files import read_file
from quietus_core.game import Role, View


class Lesson(Struct, frozen=True):
    """It is due at a question of the kind `at`, once there is some card that it is `about`."""

    name: str
    at: str
    about: str
    title: str
    text: str
    kinds: list[str] = []


def _playable(play: Play, role: Role) -> list[str]:
    hand = play.pile(role, "hand")
    return [card for card in hand if any(not use.why for use in uses.uses(play, role, card))]


def _able(play: Play, role: Role, power: str) -> list[str]:
    return [] if playing.why_powerless(play, role, power) else [role]


def _with_action(play: Play, role: Role) -> list[str]:
    own = [card for card in play.pieces if play.controller(card) in (role, "")]
    return [card for card in own if any(not use.why for use in uses.uses(play, role, card))]


def _spent(play: Play, role: Role) -> list[str]:
    return [role] if play.pieces[role].exhausted and not _playable(play, role) else []


def _hurt(play: Play, role: Role) -> list[str]:
    return [role] if play.pieces[role].damage >= figures.remaining(play, role) else []


def _nearly_complete(play: Play, role: Role) -> list[str]:
    return (
        ["main"] if 2 * play.pieces["main"].threat >= figures.value(play, "main", "threat") else []
    )


_ABOUT: dict[str, Callable[[Play, Role], list[str]]] = {
    "goal": lambda play, role: ["villain", "main"],
    "you": lambda play, role: [role],
    "alter_ego": lambda play, role: (
        [] if play.is_hero(role) or play.position.players[role].flipped else [role]
    ),
    "ready_hero": lambda play, role: _able(play, role, "attack"),
    "playable": _playable,
    "allies": lambda play, role: play.held(role, "ally"),
    "actions": _with_action,
    "minions": lambda play, role: play.engaged(role),
    "side_schemes": lambda play, role: play.in_play("side_scheme"),
    "statuses": lambda play, role: [card for card, each in play.pieces.items() if each.status],
    "threat": _nearly_complete,
    "hurt": _hurt,
    "spent": _spent,
}


@cache
def lessons() -> list[Lesson]:
    file = read_file(files(__package__).joinpath("lessons.toml").read_bytes())
    return [Lesson(**each) for each in file["lessons"]]


def guided_deal(roles: list[Role]) -> dict[str, list[str]]:
    """The codes to lay on top of each deck, by its owner."""
    file = read_file(files(__package__).joinpath("guided_deal.toml").read_bytes())
    return {ENCOUNTER: file["encounter"], **dict.fromkeys(roles, file["player"])}


def due(play: Play, role: Role) -> tuple[Lesson, list[str]] | None:
    """The lesson for a player who must decide, and the cards that it is about."""
    question = play.position.question
    if not play.content.guided or question is None or role not in question.roles:
        return None
    learned = play.position.players[role].learned
    for lesson in lessons():
        fits = lesson.at == question.kind and lesson.name not in learned
        if fits and (cards := _ABOUT[lesson.about](play, role)):
            return lesson, cards
    return None


def shown(play: Play, roles: list[Role]) -> View:
    found = {}
    for role in roles:
        if teaching := due(play, role):
            lesson, cards = teaching
            offered = {each.data["kind"] for each in choices.choices(play, role)}
            found[role] = {
                "step": len(play.position.players[role].learned) + 1,
                "of": len(lessons()),
                "title": lesson.title,
                "text": lesson.text,
                "look": cards,
                "kinds": [kind for kind in lesson.kinds if kind in offered],
            }
    return found
