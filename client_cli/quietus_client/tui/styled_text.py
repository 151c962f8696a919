"""The palette, and the one way in which strings become text on the screen.

Widgets are given what `styled` returns and never a bare string from the server, since Textual reads
a string as markup and passes escapes on to the terminal.
"""

from collections.abc import Iterable
from typing import TypeAlias

from rich.style import Style
from rich.text import Text

from quietus_client.text import counted as counted
from quietus_client.text import safe

NIGHT = "#0d1017"
SLATE = "#171c27"
STONE = "#39435a"
ASH = "#8791a7"
PAPER = "#dfe3ec"
GOLD = "#e8c170"
AMBER = "#f0a04b"
RED = "#ff6b6b"
GREEN = "#7fd88f"
BLUE = "#6cb6ff"
VIOLET = "#c79bff"
HEADING = f"bold {GOLD}"

Part: TypeAlias = str | tuple[str, str] | Text


def styled(*parts: Part) -> Text:
    """Join strings, pairs of a string and its style, and what this function has returned."""
    text = Text()
    for part in parts:
        if isinstance(part, Text):
            text.append_text(part)
        elif isinstance(part, str):
            text.append(safe(part))
        else:
            text.append(safe(part[0]), part[1])
    return text


def lines(rows: Iterable[Part]) -> Text:
    return Text("\n").join(styled(row) for row in rows)


def spaced(parts: Iterable[Part], gap: str = " · ") -> Text:
    """The parts that are not empty, with a gap between them."""
    return styled((gap, ASH)).join(text for part in parts if (text := styled(part)))


def fitted(part: Part, width: int) -> Text:
    """Exactly so many columns wide."""
    text = styled(part)
    text.truncate(width, overflow="ellipsis", pad=True)
    return text


def pressing(key: str, *parts: Part) -> Text:
    """Text on which a click presses the key."""
    text = styled(*parts)
    text.stylize(Style(meta={"press": key}))
    return text


def button(key: str, label: str) -> Text:
    shown = {"escape": "esc", "left": "←", "right": "→", "down": "↓"}.get(key, key)
    return pressing(key, (shown, HEADING), f" {label}")


def pips(full: int, total: int, shapes: str = "●○") -> str:
    return shapes[0] * full + shapes[1] * (total - full)


def percent(chance: float) -> str:
    """Never rounds a risk away."""
    return f"{100 * chance:.1f}".removesuffix(".0") + "%"


def dice(faces: Iterable[int]) -> Text:
    return spaced(((f"[{face}]", f"bold {BLUE}") for face in faces), "")
