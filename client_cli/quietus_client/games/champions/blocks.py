"""Blocks of text whose parts are named for the mouse, and ways to lay them out."""

from functools import lru_cache

from rich.console import Console
from rich.style import Style
from rich.text import Text

from quietus_client.tui.styled_text import Part, fitted, styled

Block = list[Text]

_MEASURE = Console()


@lru_cache(maxsize=1024)
def _tag(spot: str) -> Style:
    return Style(meta={"spot": spot})


def tagged(spot: str, part: Part) -> Text:
    """Text that the mouse knows by this name."""
    text = styled(part)
    text.stylize(_tag(spot))
    return text


def wrapped(paragraphs: Block, width: int, most: int | None = None) -> Block:
    """With `most`, an ellipsis shows that lines were cut."""
    rows = [row for each in paragraphs for row in each.wrap(_MEASURE, max(width, 1))]
    if most is None or len(rows) <= most:
        return rows
    if most > 0:
        rows[most - 1].rstrip()
        rows[most - 1].truncate(width - 1)
        rows[most - 1].append("…")
    return rows[: max(most, 0)]


def padded(block: Block, width: int, height: int) -> Block:
    return [fitted(block[y] if y < len(block) else "", width) for y in range(height)]


def beside(blocks: list[Block]) -> Block:
    """Blocks of one height, side by side."""
    return [styled(*parts) for parts in zip(*blocks, strict=True)]
