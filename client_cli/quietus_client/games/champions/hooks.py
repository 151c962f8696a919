"""What The Champions adds to the terminal clients."""

from typing import TYPE_CHECKING, Any

from quietus_client.games.champions import names
from quietus_client.games.hooks import Event, GameHooks
from quietus_core.game import View

if TYPE_CHECKING:
    from quietus_client.tui.renderer import Renderer


class ChampionsHooks(GameHooks):
    def renderer(self) -> "type[Renderer]":
        from quietus_client.games.champions.renderer import ChampionsRenderer

        return ChampionsRenderer

    def tutorial(self) -> dict[str, Any]:
        return {"guide": True}

    def named(self, text: str, view: View) -> str:
        return names.named(text, view)

    def advice(self, event: Event) -> str:
        if event["type"] == "phase" and event.get("round") == 1 and event["phase"] == "player":
            return (
                "`ask forecast` tells what the villain may do; `ask why CARD`, what stops a card."
            )
        return ""
