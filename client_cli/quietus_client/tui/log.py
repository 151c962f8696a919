"""What has happened, in the server's words."""

import re
from collections.abc import Iterable

from rich.text import Text
from textual.widget import Widget

from quietus_client.tui import ink as colours
from quietus_client.tui.ink import ink, lines
from quietus_client.tui.stage import Event

_STYLES = {
    "table": colours.ASH,
    "undo": colours.ASH,
    "round": colours.HEADING,
    "turn": colours.HEADING,
    "over": colours.HEADING,
    "chaos": colours.VIOLET,
    "card": colours.VIOLET,
    "alert": colours.AMBER,
    "wound": colours.RED,
    "death": f"bold {colours.RED}",
    "reveal": colours.GREEN,
}
_WITH_A_LINK = ("invited", "mission_opened")
"""The link stays off the screen, in case the player streams."""


def worded(event: Event) -> Text:
    if event["type"] == "chat":
        who = event["name"] + (" (watching)" if event.get("spectator") else "")
        return ink((f"{who}: ", f"bold {colours.BLUE}"), event["message"])
    text = event["text"]
    if event["type"] in _WITH_A_LINK:
        text = re.sub(r": \S+$", " (press v).", text)
    return ink((text, _STYLES.get(event["type"], "")))


class Log(Widget):
    """Shows as many of the latest events as fit."""

    def __init__(self, *, id: str) -> None:
        super().__init__(id=id)
        self.events: list[Event] = []

    def add(self, events: Iterable[Event]) -> None:
        self.events += events
        self.refresh()

    def whole(self) -> Text:
        return lines(map(worded, self.events))

    def render(self) -> Text:
        width, height = self.size
        latest = lines(map(worded, self.events[-height:]))
        return lines(list(latest.wrap(self.app.console, max(width, 1)))[-height:])

    def on_click(self) -> None:
        self.app.simulate_key("l")
