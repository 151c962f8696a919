"""Text that can be pointed at.

A spot is named as the game names a pick, such as `cell:b3`, `contract:green2` or `altar:ares`.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from rich.style import Style
from rich.text import Text

from quietus_client.tui.styled_text import Part, styled

_NAMES: dict[Style, tuple[str, bool]] = {}
_SIDEWAYS_COST = 3
_LINE_IN_COLUMNS = 2


class Place(NamedTuple):
    """Where a run of a spot is. The cursor stops on its `face`."""

    spot: str
    face: bool
    line: int
    start: int
    end: int


@cache
def _tag(name: str, face: bool) -> Style:
    tag = Style(meta={"spot": name, "face": face})
    _NAMES[tag] = name, face
    return tag


def spot(name: str, *parts: Part, face: bool = True) -> Text:
    text = styled(*parts)
    text.stylize(_tag(name, face))
    return text


def places(rows: Sequence[Text]) -> Iterator[Place]:
    """In characters of each row. A face comes before the runs that surround it."""
    for line, row in enumerate(rows):
        for span in row.spans:
            if isinstance(span.style, Style) and (known := _NAMES.get(span.style)):
                yield Place(*known, line, span.start, span.end)


def nearest(origin: Place, way: tuple[int, int], among: Sequence[Place]) -> Place | None:
    """The closest that lies that way, with those straight ahead preferred."""
    found = []
    for place in among:
        right = (place.start + place.end - origin.start - origin.end) / 2
        down = (place.line - origin.line) * _LINE_IN_COLUMNS
        gap = max(place.start - origin.end + 1, origin.start - place.end + 1, 0)
        ahead, aside = (right * way[0], abs(down) * 2) if way[0] else (down * way[1], gap)
        if ahead > 0 and place.spot != origin.spot and (gap or not way[0]):
            found.append((ahead + _SIDEWAYS_COST * aside, place))
    return min(found)[1] if found else None
