"""What a `manual` command is made of, and the words that may fill it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from quietus_core.champions.by_hand import stops
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import ENCOUNTER
from quietus_core.game import Role

MOST = 99

WORDS = {
    "STATUS": {name: name for name in ("stunned", "confused", "tough")},
    "FIGURE": {
        "attack": "ATK",
        "thwart": "THW",
        "defense": "DEF",
        "recover": "REC",
        "scheme": "SCH",
        "health": "hit points",
        "hand_size": "hand size",
    },
    "PERIOD": {
        "attack": "this attack",
        "phase": "this phase",
        "round": "this round",
        "game": "good",
    },
    "PLACE": {
        "discard": "to its discard pile",
        "hand": "to its owner's hand",
        "top": "to the top of its deck",
        "bottom": "to the bottom of its deck",
        "shuffle": "into its deck, shuffled",
        "aside": "aside",
        "victory": "to the victory display",
        "removed": "out of the game",
    },
}
"""The fixed words of each kind, and how a sentence says them."""


class Edit(NamedTuple):
    """`manual VERB`, and a word for each of the kinds that it `takes`; a number `N` comes last.

    `why`, `do` and `most` are called with the play, the player and those words, and `most` without
    the number. `group`, `label`, and the sentence `told` of the player are formatted with them.
    Whatever `veiled` is true of is told without naming its card.
    """

    verb: str
    takes: str
    group: str
    label: str
    told: str
    why: Callable[..., str]
    do: Callable[..., None]
    most: Callable[..., int] | None = None
    veiled: Callable[..., bool] | None = None

    @property
    def kinds(self) -> list[str]:
        return self.takes.split()

    @property
    def usage(self) -> str:
        return f"manual {self.verb} {self.takes}".strip()


def places(play: Play, role: Role) -> Iterator[tuple[str, list[str]]]:
    """The cards that a player can see and so can name, under the names of their places."""
    if look := stops.look_of(play, role):
        yield "Looking at", stops.looked_at(play, look)
    yield "In play", list(play.pieces)
    yield "Being resolved", play.piles["resolving"]
    for each in play.order(role):
        if each == role or not play.content.closed:
            yield f"{play.name(each)}'s hand", play.pile(each, "hand")
    for each in play.order(role):
        yield f"{play.name(each)}'s discards", play.pile(each, "discard")[::-1]
    yield "Encounter discards", play.pile(ENCOUNTER, "discard")[::-1]
    yield "Set aside", [c for each in (ENCOUNTER, *play.order()) for c in play.pile(each, "aside")]
    yield "Victory display", play.piles["victory"]
    yield "Out of the game", sorted(play.piles["removed"])


def domain(play: Play, role: Role, kind: str) -> list[str]:
    """Every word of a kind, whether or not it would do anything."""
    match kind:
        case "CARD":
            return [card for _, cards in places(play, role) for card in cards]
        case "TARGET":
            return list(play.pieces)
        case "PLAYER":
            return play.order(role)
        case "DECK":
            return [*play.order(role), ENCOUNTER]
    return list(WORDS[kind])


def worded(play: Play, edit: Edit, words: Sequence[Any]) -> list[str]:
    def said(kind: str, word: Any) -> str:
        if kind == "DECK":
            return "the encounter deck" if word == ENCOUNTER else f"{play.name(word)}'s deck"
        if kind in WORDS:
            return WORDS[kind][word]
        return str(word) if kind == "N" else play.name(word)

    return [said(kind, word) for kind, word in zip(edit.kinds, words, strict=True)]
