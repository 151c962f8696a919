"""Finds a person's names in what people wrote, and in what the server announced."""

import re
import unicodedata
from collections.abc import Collection, Iterable

ERASED_NAME = "Erased player"
ERASED_WORD = "[erased]"

_NUMBERED = re.compile(r" \(\d+\)$")
_DISTINCTIVE = 6
"""A name of this many characters is taken for the person's wherever it stands."""
_LETTER = r"[^\W\d_]"
# People are named only in such places, so that a name like "table" or "the" spoils no wording.
_BEFORE_OBJECT = r"( (?:called|removes|to|from|for|until|and) |, )"
_AFTER_OBJECT = r"(?=[.,;:]|'s | (?:from|and|is|are|comes?|returns?|takes?) )"


def spellings(names: Iterable[str]) -> set[str]:
    """The names, without the numbers that tell namesakes apart, however accents are encoded."""
    bare = {_NUMBERED.sub("", name).strip() for name in names} - {"", ERASED_NAME}
    return bare | {unicodedata.normalize(form, name) for name in bare for form in ("NFC", "NFD")}


def is_distinctive(name: str) -> bool:
    """Chinese, Japanese and Korean names are short, and no spaces set them off."""
    wide = sum(unicodedata.east_asian_width(each) == "W" and each.isalpha() for each in name)
    return len(name) >= _DISTINCTIVE or wide > 1


class Mentions:
    """`others` are words with another meaning at this table: people's names, and roles'."""

    def __init__(self, names: Collection[str], others: Collection[str]) -> None:
        self._spared = {each.casefold() for each in (*others, ERASED_NAME, ERASED_WORD)}
        # A single letter is more often a word, a grade or a square than a name.
        own = [name for name in names if len(name) > 1 or not name.isascii()]
        folded = [name.casefold() for name in own]
        around = [each for each in self._spared if any(name in each for name in folded)]
        longest_first = sorted({*own, *around}, key=lambda name: (-len(name), name))
        choices = [_pattern(name, spared=name in around) for name in longest_first]
        self._found = re.compile("|".join(choices) or "(?!)")

    def erased(self, text: str) -> str:
        return self._found.sub(self._replacement, text)

    def _replacement(self, found: re.Match[str]) -> str:
        return found[0] if found[0].casefold() in self._spared else ERASED_WORD


def _pattern(name: str, *, spared: bool) -> str:
    pattern = re.escape(name)
    if len(name) > 2 or spared:
        pattern = f"(?i:{pattern})"
    return pattern if is_distinctive(name) else f"(?<!{_LETTER}){pattern}(?!{_LETTER})"


def subject_of(text: str, names: Collection[str]) -> str:
    """The one of the names with which an announcement starts, if any."""
    return max((name for name in names if text.startswith(f"{name} ")), key=len, default="")


def without_object(
    text: str, own: Collection[str], others: Collection[str], alias: str, start: int
) -> str:
    """An announcement, with `alias` wherever one of the `own` names is its object."""
    names = "|".join(map(re.escape, sorted({*own, *others}, key=len, reverse=True)))
    place = re.compile(rf"{_BEFORE_OBJECT}({names}){_AFTER_OBJECT}")
    rest = place.sub(lambda m: m[1] + (alias if m[2] in own else m[2]), text[start:])
    return text[:start] + rest if own else text
