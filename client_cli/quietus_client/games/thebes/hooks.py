"""What The Seven Gates adds to the terminal clients."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from quietus_client.games.hooks import GameHooks
from quietus_client.games.thebes import names
from quietus_core.game import Choice, View

if TYPE_CHECKING:
    from quietus_client.tui.renderer import Renderer


class ThebesHooks(GameHooks):
    def renderer(self) -> "type[Renderer]":
        from quietus_client.games.thebes.renderer import ThebesRenderer

        return ThebesRenderer

    def tutorial(self) -> Mapping[str, Any]:
        return {"houses": "1", "guide": True}

    def named(self, text: str, view: View) -> str:
        return names.named(text, view)

    def describe(self, choice: Choice) -> str:
        summary = choice.data.get("summary")
        return f"{choice.label}. {summary}" if summary else choice.label
