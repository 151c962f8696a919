"""Cuts a line into words, and finds the names of cards and traits among them."""

import re
from collections.abc import Container, Iterable, Iterator
from itertools import islice, product
from typing import NamedTuple

ICONS = ("energy", "mental", "physical", "wild")

_ASPECTS = ("aggression", "justice", "leadership", "protection", "pool")
_MOST_READINGS = 256
_WORD = re.compile(
    r"\[\[[^\]]+\]\]|\[\w+\]|['’]s\b|\b[Nn]on(?=-)|[Aa]lter[ _][Ee]go|\w+(?:-\w+)*|[^\s\"“”]"
)
_SPELLINGS = {"alter ego": "alter-ego", "alter_ego": "alter-ego", "[per_player]": "[per_hero]"}
_SPELLINGS |= {f"[{icon}]": icon for icon in ("acceleration", "amplify", "crisis", "hazard")}
_NO_KINDS = {"a", "an", "x", "each", "of", "the", "all", "no", "any", "many", "more", "one", "two"}
_NO_KINDS |= {"additional", "that", "those"}
_IRREGULAR = {
    "an": "a",
    "are": "is",
    "was": "is",
    "were": "is",
    "have": "has",
    "allies": "ally",
    "enemies": "enemy",
    "heroes": "hero",
    "identities": "identity",
    "treacheries": "treachery",
    "searches": "search",
    "readies": "ready",
    "copies": "copy",
    "attaches": "attach",
    "abilities": "ability",
    "canceled": "cancelled",
    "face-up": "faceup",
    "face-down": "facedown",
    "—": "-",
    "–": "-",
    "−": "-",
}
_ENDS_IN_S = frozenset({"this", "does", "toughness", "villainous", "others", "crisis"})


class Word(NamedTuple):
    """`kind` is a terminal that the grammar declares, or empty for one of its own words."""

    kind: str
    value: str
    start: int
    end: int


def stem(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    return word[:-1] if len(word) > 3 and word[-1] == "s" and word not in _ENDS_IN_S else word


def title(name: str) -> str:
    """A name or a trait in the form in which it is compared."""
    return " ".join(word.value for word in _split(name)).removesuffix(" .")


class Lexicon:
    """The names and traits that card text may mention."""

    def __init__(self, names: Iterable[str], traits: Iterable[str] = ()) -> None:
        self._kinds: dict[tuple[str, ...], list[str]] = {}
        for kind, phrases in (("MARKED_TRAIT", traits), ("TITLE", names)):
            for phrase in set(phrases):
                self._kinds.setdefault(tuple(title(phrase).split()), []).append(kind)
        self._longest = max(map(len, self._kinds), default=0)

    def readings(self, line: str, vocabulary: Container[str]) -> Iterator[tuple[Word, ...]]:
        """The ways to read a line, likeliest first: a card may be named after a common word."""
        words, at = _split(line), 0
        parts: list[list[list[Word]]] = []
        while at < len(words):
            length, ways = self._ways(words, at, vocabulary)
            parts.append(ways)
            at += length
        for reading in islice(product(*parts), _MOST_READINGS):
            yield tuple(word for part in reading for word in part)

    def _ways(
        self, words: list[Word], at: int, vocabulary: Container[str]
    ) -> tuple[int, list[list[Word]]]:
        if kind := _free_kind(words, at):
            return 1, [[words[at]._replace(kind=kind)]]
        if length := _outside_name(words, at):
            run = words[at : at + length]
            name = " ".join(word.value for word in run).removesuffix(" .")
            return length, [[Word("TITLE", name, run[0].start, run[-1].end)]]
        for length in range(min(self._longest, len(words) - at), 0, -1):
            run = words[at : at + length]
            phrase = tuple(word.value for word in run)
            if kinds := self._kinds.get(phrase):
                name, end = " ".join(phrase), run[-1].end
                named = [[Word(kind, name, run[0].start, end)] for kind in kinds]
                if len(phrase) > 2 and phrase[-2] == ".":
                    return self._abbreviated(words, at + length, length, named)
                plain = [_classified(word, vocabulary) for word in run]
                common = all(word.kind != "FREE_WORD" for word in plain)
                return length, [plain, *named] if common else named
        return 1, [[_classified(words[at], vocabulary)]]

    @staticmethod
    def _abbreviated(
        words: list[Word], after: int, length: int, named: list[list[Word]]
    ) -> tuple[int, list[list[Word]]]:
        """The last full stop of an abbreviation may end the sentence too."""
        if after == len(words) or words[after].value != ".":
            return length, named
        return length + 1, [*named, *([*way, words[after]] for way in named)]


def _split(text: str) -> list[Word]:
    # The same length as "it's", a common slip for "its", so that positions stay true.
    mended = re.sub(r"(?i)\bit['’]s(?= owner)", "its ", text)
    words: list[Word] = []
    for found in _WORD.finditer(mended):
        value = found[0].lower().replace("’", "'")
        if value == "'" and mended[: found.start()].endswith("s"):
            value = "'s"
        words.append(Word("", _SPELLINGS.get(value, value), found.start(), found.end()))
    return words


def _outside_name(words: list[Word], at: int) -> int:
    """How many words name one of a team-up, who may be in a pack that the owner lacks."""
    values = [word.value for word in words]
    start = values.index("team-up") + 2 if "team-up" in values[:at] else 0
    inside = values[start : values.index(")", start)] if start and ")" in values[start:] else []
    if inside.count("and") != 1:
        return 0
    first = inside.index("and")
    return {start: first, start + first + 1: len(inside) - first - 1}.get(at, 0)


def _free_kind(words: list[Word], at: int) -> str:
    """Any word may stand as the kind of a counter, or as the aspect of a card being paid for."""
    value = words[at].value
    following = stem(words[at + 1].value) if at + 1 < len(words) else ""
    if not value[0].isalpha():
        return ""
    if following == "counter":
        return "" if value in _NO_KINDS else "FREE_WORD"
    before = [stem(word.value) for word in words[max(at - 3, 0) : at]]
    return "ASPECT" if following == "card" and before == ["paying", "for", "a"] else ""


def _classified(word: Word, vocabulary: Container[str]) -> Word:
    value = word.value
    if value.startswith("[["):
        return word._replace(kind="MARKED_TRAIT", value=title(value[2:-2]))
    if value[0] == "[" and value[1:-1] in ICONS:
        return word._replace(kind="ICON", value=value[1:-1])
    if re.fullmatch("[0-9]{1,3}", value):
        return word._replace(kind="INT")
    if re.fullmatch("[0-9]b", value):
        return word._replace(kind="STAGE_B")
    if re.fullmatch("[0-9]a", value):
        return word._replace(kind="STAGE_A")
    if value in _ASPECTS:
        return word._replace(kind="ASPECT")
    if stem(value) in vocabulary:
        return word._replace(value=stem(value))
    return word._replace(kind="FREE_WORD")
