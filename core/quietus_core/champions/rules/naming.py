"""Reads the words of a command, and finds the cards that they name."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from quietus_core.champions.rules.play import Play, illegal
from quietus_core.game import Role

_LONGEST = 2_000


class Command(NamedTuple):
    """A verb, its own words, and those after `on`, `with` and `pay`."""

    verb: str
    words: list[str]
    clauses: dict[str, list[str]]

    def only(self, usage: str, least: int, most: int, *clauses: str) -> None:
        """Refuse a command that does not have the given shape."""
        single = all(len(words) == 1 for key, words in self.clauses.items() if key != "pay")
        if not (least <= len(self.words) <= most and single and self.clauses.keys() <= {*clauses}):
            raise illegal(f"Write it as: {usage}")

    def clause(self, key: str) -> str:
        return self.clauses.get(key, [""])[0]


def read(text: str) -> Command:
    if len(text) > _LONGEST:
        raise illegal("That command is too long.")
    verb, *rest = text.lower().split() or [""]
    command = Command(verb, [], {})
    current = command.words
    for word in rest:
        if word in ("on", "with", "pay"):
            current = command.clauses.setdefault(word, [])
        else:
            current.append(word)
    return command


def quoted(word: str) -> str:
    return repr(word[:40])


def means(play: Play, role: Role, word: str, card: str) -> bool:
    if word == card.lower() or (word == "hero" and card == role):
        return True
    if card not in play.pieces and card not in play.content.owners:
        return False
    face = play.face(card)
    if word == face.code.lower() or (card in play.position.players and word == face.back.lower()):
        return True
    # Only where nothing is hidden can a face-down minion go by the card that it is.
    under = play.pieces[card].under if play.content.stacked and card in play.pieces else []
    return face.type == "minion" and any(means(play, role, word, hidden) for hidden in under)


def matching(play: Play, role: Role, word: str, cards: Iterable[str]) -> list[str]:
    return [card for card in cards if means(play, role, word, card)]


def each_of(
    play: Play,
    role: Role,
    words: Sequence[str],
    cards: Sequence[str],
    what: str,
    again: bool = False,
) -> list[str]:
    """For each word, the first copy that is not yet named, or else any if they may come `again`."""
    named: list[str] = []
    for word in words:
        found = matching(play, role, word, cards)
        fresh = [card for card in found if again or card not in named]
        if not fresh:
            raise illegal(
                f"{quoted(word)} is named too often." if found else f"{quoted(word)} is not {what}."
            )
        named.append(fresh[0])
    return named
