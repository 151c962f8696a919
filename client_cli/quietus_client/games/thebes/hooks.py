"""What The Seven Gates adds to the terminal clients."""

from collections.abc import Sequence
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

    def tutorial(self) -> dict[str, Any]:
        return {"houses": "1", "guide": True}

    def named(self, text: str, view: View) -> str:
        return names.named(text, view)

    def describe(self, choice: Choice) -> str:
        summary = choice.data.get("summary")
        return f"{choice.label}. {summary}" if summary else choice.label

    def abridge(self, run: Sequence[Choice]) -> str:
        """Dice or rows that can go to the same places are named together."""
        verb = run[0].data["kind"]
        if verb not in ("place", "deploy", "build", "helper"):
            return super().abridge(run)
        places: dict[str, dict[str, None]] = {}
        for choice in run:
            _, piece, *place = choice.command.split()
            shown = f"{place[0]} 0-3" if verb == "build" else " ".join(place)
            places.setdefault(piece, {})[shown] = None
        pieces: dict[str, list[str]] = {}
        for piece, open_to_it in places.items():
            pieces.setdefault(", ".join(open_to_it), []).append(piece)
        return "; ".join(f"{' or '.join(alike)}, then one of {to}" for to, alike in pieces.items())
