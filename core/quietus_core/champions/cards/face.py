"""A compiled card face: all that the rules read of a card, as plain data."""

from typing import Any, TypeAlias

from msgspec import Struct

Node: TypeAlias = list[Any]
"""A piece of compiled text: its name, and then its parts."""

IDENTITIES = frozenset({"hero", "alter_ego"})
ENEMIES = frozenset({"villain", "minion"})
CHARACTERS = IDENTITIES | ENEMIES | {"ally"}
SIDE_SCHEMES = frozenset({"side_scheme", "player_side_scheme"})
SCHEMES = SIDE_SCHEMES | {"main_scheme"}
DECK_TYPES = frozenset({"ally", "event", "upgrade", "support", "resource", "player_side_scheme"})
PLAYER_TYPES = IDENTITIES | DECK_TYPES
ENCOUNTER_DECK_TYPES = frozenset(
    {"minion", "treachery", "attachment", "side_scheme", "environment", "obligation"}
)
ENCOUNTER_TYPES = ENCOUNTER_DECK_TYPES | {"villain", "main_scheme"}


class Ability(Struct, frozen=True, omit_defaults=True):
    """A labelled line.

    `kind` is `action`, `resource`, `interrupt`, `response`, `revealed`, `defeated`, `boost`,
    `setup`, `special`, `completed`, `spent`, `left` (play), `unattached` (with nothing to attach
    to) or `watch` (as soon as its condition holds). `trigger` lists the patterns that it answers.
    """

    kind: str
    text: str
    effect: Node
    forced: bool = False
    form: str = ""
    tags: list[str] = []
    trigger: list[Node] = []
    costs: list[Node] = []
    limit: str = ""


class Face(Struct, frozen=True, omit_defaults=True):
    """One side of a card.

    `numbers` holds its figures, icons and keywords; those in `scaled` are for each player. `title`
    and `marks` are its name and traits as text compares them. `rules` are its conditions of play,
    and `grants` its constant abilities, each a target, a figure and an amount.
    """

    code: str
    name: str
    title: str
    type: str
    subname: str = ""
    faction: str = ""
    set: str = ""
    stage: str = ""
    back: str = ""
    unique: bool = False
    text: str = ""
    emblem: str = ""
    traits: list[str] = []
    marks: list[str] = []
    resources: list[str] = []
    numbers: dict[str, int] = {}
    scaled: list[str] = []
    rules: dict[str, Any] = {}
    grants: list[Node] = []
    abilities: list[Ability] = []
    unread: list[list[str]] = []


FACEDOWN = Face("facedown", "Face-down minion", "", "minion")
"""What a card is while it is in play face down as a minion."""
