"""What the assassins' game adds to the terminal clients."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from quietus_client.games.hooks import Event, GameHooks
from quietus_core.game import Choice, Role, View

if TYPE_CHECKING:
    from quietus_client.tui.renderer import Renderer
    from quietus_client.typed.command import Command


class AssassinsHooks(GameHooks):
    def renderer(self) -> "type[Renderer]":
        from quietus_client.games.assassins.renderer import AssassinsRenderer

        return AssassinsRenderer

    def tutorial(self) -> dict[str, Any]:
        return {"mission": "tutorial"}

    def commands(self) -> "Iterable[Command]":
        from quietus_client.games.assassins.commands import COMMANDS

        return COMMANDS

    def spelled(self, command: str, view: View) -> str:
        figures = view.get("game", {}).get("figures", {})
        return " ".join(figures.get(word, {}).get("name", word) for word in command.split())

    def describe(self, choice: Choice) -> str:
        if forecast := choice.data.get("forecast"):
            return " ".join([f"{choice.label}.", *(line["text"] for line in forecast)])
        return choice.label

    def board_of(self, view: View, role: Role | None) -> str:
        return str(view.get("game", {}).get("figures", {}).get(role, {}).get("board", ""))

    def hidden_draws(self, events: Iterable[Event]) -> int:
        return sum(map(_draws, events))


def _draws(event: Event) -> int:
    if event["type"] == "reveal" and isinstance(drawn := event.get("drawn"), list):
        return len(drawn)
    return int(event["type"] == "card")
