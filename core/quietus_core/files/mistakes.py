"""How a mistake in a user's file is told: the key at fault, a colon, and what to do about it."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches

from quietus_core.game import Refused

_MOST_SHOWN = 20
_PLAIN_KEY = re.compile(r"[a-z0-9_-]{1,30}")


class Mistakes(Refused):
    """What is wrong with some content. Each of `mistakes` starts with the key at fault."""

    def __init__(self, mistakes: Iterable[str]) -> None:
        self.mistakes = list(mistakes)
        shown = self.mistakes[:_MOST_SHOWN]
        if more := len(self.mistakes) - len(shown):
            shown.append(f"And {more} more.")
        super().__init__("bad_request", "\n".join(shown))

    def __reduce__(self) -> tuple[type["Mistakes"], tuple[list[str]]]:
        return Mistakes, (self.mistakes,)


def quoted(written: object) -> str:
    """What a user wrote, made short and harmless enough to repeat in a message."""
    text = str(written)
    return repr(text if len(text) <= 30 else text[:30] + "…")


def subkey(key: str, name: str) -> str:
    """The dotted path of `name` inside the table at `key`, which is empty for the whole file."""
    name = name if _PLAIN_KEY.fullmatch(name) else quoted(name)
    return f"{key}.{name}" if key else name


def unknown(name: str, what: str, known: Collection[str]) -> str:
    """Says that `name` is not among the `known`, and what may have been meant."""
    close = get_close_matches(name[:30], known, n=1)
    advice = f"did you mean {close[0]}?" if close else f"choose from {', '.join(known)}."
    return f"there is no {what} {quoted(name)}; {advice}"
