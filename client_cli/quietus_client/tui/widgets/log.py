"""What has happened, in the server's words: the latest lines, and all of it page by page."""

from collections.abc import Callable, Sequence

from rich.text import Text
from textual.dom import DOMNode
from textual.widget import Widget

from quietus_client.table import event_text
from quietus_client.table.transcript import Event, Line, Transcript
from quietus_client.tui import styled_text as colours
from quietus_client.tui.renderers import renderer_for
from quietus_client.tui.screens.dialogs import Page
from quietus_client.tui.styled_text import lines, styled
from quietus_core.game import View

_STYLES = {
    "table": colours.ASH,
    "undo": colours.ASH,
    "chat_deleted": colours.ASH,
    "round": colours.HEADING,
    "turn": colours.HEADING,
    "over": colours.HEADING,
}
_LINES_A_PAGE = 500


def worded(event: Event, view: View | None = None, *, secrets: bool = False) -> Text:
    """With the table's `view`, the game may name people and fold its secrets."""
    if event["type"] == "chat":
        who = event["name"] + (" (watching)" if event.get("spectator") else "")
        return styled((f"{who}: ", f"bold {colours.BLUE}"), event["message"])
    text = event_text.told(event, view, secrets=secrets) if view else event["text"]
    styles = _STYLES | (renderer_for(view["table"]["game"])[0].EVENT_STYLES if view else {})
    return styled((text, styles.get(event["type"], "")))


class Log(Widget):
    """Shows as many of the latest lines as fit, and under them the chat that is still unsent."""

    def __init__(self, latest: Callable[[int], list[Text]], *, id: str) -> None:
        super().__init__(id=id)
        self.unsent: list[str] = []
        self._latest = latest

    def render(self) -> Text:
        width, height = self.size
        unsent = [styled(("Sending: ", colours.AMBER), (text, colours.ASH)) for text in self.unsent]
        latest = lines([*self._latest(max(height, 1)), *unsent])
        return lines(list(latest.wrap(self.app.console, max(width, 1)))[-height:])

    def on_click(self) -> None:
        self.app.simulate_key("l")


async def read_log(node: DOMNode, transcript: Transcript, view: View, part: str = "") -> None:
    """`part` is `chat` or `secrets`, to begin with only the one or with the other unfolded."""
    only_chat, secrets, back, at_end = part == "chat", part == "secrets", 0, True
    while True:
        pages = _pages(transcript.chat if only_chat else transcript.lines)
        number = len(pages) - back
        page = pages[number - 1]
        keys = [
            ("e", "earlier", number > 1),
            ("n", "later", back),
            ("f", "first", number > 1),
            ("c", "all" if only_chat else "only chat", True),
            (
                "s",
                "hide secrets" if secrets else "show secrets",
                any(event_text.is_secret(line.event, view) for line in page),
            ),
        ]
        place = f", page {number} of {len(pages)}" if pages[1:] else ""
        text = lines(worded(line.event, view, secrets=secrets) for line in page)
        offered = [(key, does) for key, does, applies in keys if applies]
        shown = Page(f"{'Chat' if only_chat else 'Log'}{place}", text, offered, at_end=at_end)
        if (key := await node.app.push_screen_wait(shown)) is None:
            return
        back = {"e": back + 1, "n": back - 1, "f": len(pages) - 1, "c": 0}.get(key, back)
        only_chat ^= key == "c"
        secrets ^= key == "s"
        at_end = key not in ("n", "f")


def _pages(every: Sequence[Line]) -> list[Sequence[Line]]:
    """The last is the full one."""
    ends = range(len(every), 0, -_LINES_A_PAGE)
    return [every[max(end - _LINES_A_PAGE, 0) : end] for end in reversed(ends)] or [[]]
