"""What The Champions adds to the terminal clients."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from quietus_client.games.champions import names
from quietus_client.games.hooks import Event, GameHooks
from quietus_client.table.option_text import how_many
from quietus_core.game import Choice, View

if TYPE_CHECKING:
    from quietus_client.tui.renderer import Renderer
    from quietus_client.typed.command import Command

_SELECTING = {"mulligan": "Swap", "discard": "Discard", "choose": "Choose"}


class ChampionsHooks(GameHooks):
    def renderer(self) -> "type[Renderer]":
        from quietus_client.games.champions.renderer import ChampionsRenderer

        return ChampionsRenderer

    def tutorial(self) -> dict[str, Any]:
        return {"guide": True}

    def named(self, text: str, view: View) -> str:
        return names.named(text, view)

    def label(self, command: str, choices: Sequence[Choice], view: View) -> str:
        """A bot picks its own payment, and its own selection of cards."""
        game, stem = view["game"], names.unpaid(command)

        def called(ids: str) -> str:
            return ", ".join(names.title(game, card) for card in ids.split())

        verb, _, rest = stem.partition(" ")
        if any("cards" in choice.data for choice in choices) and verb in _SELECTING:
            return f"{_SELECTING[verb]} {called(rest) or 'nothing'}"
        deed = next((c.label for c in choices if names.unpaid(c.command) == stem), None)
        if deed is None:
            words = (
                called(word) if "." in word or word in game["cards"] else word
                for word in rest.split()
            )
            deed = " ".join([verb.title(), *words])
        paid = called(command.partition(" pay ")[2])
        return names.worded(deed.partition(", paying with")[0]) + f", paying with {paid}" * bool(
            paid
        )

    def abridge(self, run: Sequence[Choice]) -> str:
        """A selection is told by the cards that it may hold."""
        if vary := next((choice.vary for choice in run if "cards" in choice.data), None):
            return f"{how_many(vary.least, vary.most)} of {' '.join(dict(vary.among))}"
        return super().abridge(run)

    def commands(self) -> "Iterable[Command]":
        from quietus_client.games.champions.commands import ODDS

        return [ODDS]

    def advice(self, event: Event) -> str:
        if event["type"] == "phase" and event.get("round") == 1 and event["phase"] == "player":
            return "`odds` tells what the villain may do; `ask why CARD`, what stops a card."
        return ""
