"""A card's words: its text, the resources that it gives, and what its keywords mean."""

import re
from collections import Counter
from collections.abc import Iterable

from rich.text import Text

from quietus_client.games.champions import figures, names
from quietus_client.games.champions.blocks import Block
from quietus_client.tui.styled_text import AMBER, ASH, BLUE, GOLD, GREEN, PAPER, RED, spaced, styled
from quietus_core.game import View

BY_HAND = "✎"
_BY_HAND = "The game cannot read this line, so the players carry it out."

RESOURCES = {
    "energy": ("E", GOLD),
    "mental": ("M", BLUE),
    "physical": ("P", RED),
    "wild": ("W", GREEN),
    "any": ("○", PAPER),
}
_TIMING = re.compile(r"(?:^|(?<=[.—✦✎] ))[A-Z][\w -]{2,28}(?: \([\w/]+\))?:")
_ABRIDGED = (
    (re.compile(r"Max \d+ per \w+\.\s*"), ""),
    (re.compile(r" \([\w/]+\):"), ":"),
    (re.compile(r"\b(Hero|Alter-Ego) (?:Action:|(?:Interrupt|Response):(?= When| After))"), r"\1:"),
    (re.compile(r"^(?:Forced )?(?:Interrupt|Response): (?=When|After)"), ""),
)


def resources(kinds: Iterable[str]) -> Text:
    shown = (RESOURCES.get(kind, ("?", PAPER)) for kind in kinds)
    return styled(*((letter, f"bold {colour}") for letter, colour in shown))


def spelled(kinds: Iterable[str]) -> Text:
    """Resources in words, such as "2 physical, 1 wild"."""
    counts = Counter(kinds).items()
    return spaced(
        ((f"{n} {kind}", RESOURCES.get(kind, ("", PAPER))[1]) for kind, n in counts), ", "
    )


def price(kinds: list[str]) -> Text:
    """How many resources, and what is asked of their types."""
    typed = spelled(kind for kind in kinds if kind in RESOURCES and kind != "any")
    alike = " of one type" * ("same" in kinds) + " of different types" * ("different" in kinds)
    return styled(f"{len(kinds)}{alike}", ", with " * bool(typed), typed)


def typeset(line: str) -> Text:
    """Traits and icons are written in brackets, and shown by their style."""
    text = styled()
    for number, part in enumerate(names.BRACKETED.split(line)):
        _, ink = RESOURCES.get(part[1:-1], ("", "italic"))
        text.append_text(styled((names.worded(part), ink) if number % 2 else part))
    return text


def rules_text(game: View, card: str, *, brief: bool = False) -> Block:
    """A `brief` text, for a small card, says when it works in fewer words."""
    face, paragraphs = names.face(game, card), []
    printed, marked = face.get("text", ""), face.get("unread", ())
    for line in (*printed.splitlines(), *(each for each in marked if each not in printed)):
        unread = any(each in line for each in marked)
        if text := typeset(f"{BY_HAND} " * unread + (_abridged(line) if brief else line)):
            text.stylize("underline" if unread else "")
            text.highlight_regex(_TIMING, f"bold {ASH}")
            text.highlight_regex(r"\d+", "bold")
            text.highlight_words(face.get("terms", ()), AMBER, case_sensitive=False)
            paragraphs.append(text)
    return paragraphs


def _abridged(line: str) -> str:
    for long, short in _ABRIDGED:
        line = long.sub(short, line)
    return line


def glossary(game: View, card: str) -> Block:
    face = names.face(game, card)
    words = dict.fromkeys(
        [*figures.states(game, card), *face.get("keywords", ()), *face.get("terms", ())]
    )
    known = {word.title(): game["glossary"][word] for word in words if word in game["glossary"]}
    if face.get("unread"):
        known[f"{BY_HAND} By hand"] = _BY_HAND
    return [styled((f"{word}: ", AMBER), (meaning, ASH)) for word, meaning in known.items()]
