"""Makes what a user, a file or a server wrote harmless in a terminal."""

import re
import sys

_BREAKS = re.compile("[\t\n\v\f\r\x85\u2028\u2029]")
# Joiners and variation selectors stay, since Persian and emoji need them.
_ACTIVE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f\ud800-\udfff\ufff9-\ufffb]"
)


def safe(text: object) -> str:
    """One line that only shows itself: no control character, escape or change of direction.

    Square brackets stay, so show the result as text and never as markup.
    """
    return _ACTIVE.sub("\ufffd", _BREAKS.sub(" ", str(text)))


def safe_lines(text: str) -> str:
    """As `safe`, for a document whose own line breaks are wanted."""
    return "\n".join(safe(line) for line in text.splitlines())


def undecoded(error: UnicodeEncodeError | UnicodeDecodeError) -> str:
    """Says that some bytes, from an argument, a variable or a line, are not the user's text."""
    given = error.object
    shown = given if isinstance(given, str) else given.decode(error.encoding, "replace")
    encoding = error.encoding if isinstance(given, bytes) else sys.getfilesystemencoding()
    return (
        f'"{safe(shown.strip()[:40])}" is not text in your locale\'s encoding, {encoding.upper()}. '
        "Set LANG to the encoding that your terminal uses, or give it in this one."
    )


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
