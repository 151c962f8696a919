"""Users' text: its length, and names that can be seen and told apart."""

import unicodedata
from collections.abc import Iterable
from itertools import count

from quietus_protocol.errors import RequestError

# Hangul's fillers and Braille's blank count as letters and symbols, yet draw nothing.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"
_UNSEEN = ("Cc", "Cf", "Zl", "Zp", "Zs", "Mn", "Me")
_LIKE_LATIN = str.maketrans(
    "АВЕКМНОРСТХУІЈЅаеорсухіјѕΑΒΕΖΗΙΚΜΝΟΡΤΥΧον", "ABEKMHOPCTXYIJSaeopcyxijsABEZHIKMNOPTYXov"
)
"""The Cyrillic and Greek letters that are drawn as Latin ones are."""


def checked_text(text: str, what: str, longest: int) -> str:
    if len(text) > longest:
        why = f"{what} can have {longest} characters at most; this one has {len(text)}."
        raise RequestError("bad_request", why)
    if not text.strip():
        raise RequestError("bad_request", f"{what} cannot be empty.")
    return text


def checked_name(name: str, longest: int) -> str:
    if not _appearance(checked_text(name, "A name", longest)):
        raise RequestError("bad_request", "A name needs a letter or sign that can be seen.")
    return name


def distinct(name: str, others: Iterable[str], longest: int) -> str:
    """The name, with a number after it if it looks like one of the others."""
    taken = {_appearance(other) for other in others}
    if _appearance(name) not in taken:
        return name
    suffixes = (f" ({number})" for number in count(2))
    numbered = (name[: max(1, longest - len(end))].rstrip() + end for end in suffixes)
    return next(each for each in numbered if _appearance(each) not in taken)


def _appearance(name: str) -> str:
    return "".join(
        letter
        for letter in unicodedata.normalize("NFKC", name).translate(_LIKE_LATIN).casefold()
        if unicodedata.category(letter) not in _UNSEEN and letter not in _BLANKS
    )
