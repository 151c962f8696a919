"""Asks what a brief choice would do, once it is pointed at."""

from quietus_client.sdk.client import choice_from
from quietus_client.tui import tasks
from quietus_client.tui.renderer import Renderer
from quietus_core.game import Choice


class Previews:
    """Those of one position."""

    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._known: dict[str, Choice] = {}
        self._busy = False

    def of(self, choice: Choice) -> Choice:
        """In full if the server has answered. The board is drawn again once it has."""

        async def ask() -> None:
            try:
                answer = await self._renderer.table.ask(f"preview {choice.command}")
            finally:
                self._busy = False
            self._known[choice.command] = choice_from(answer["choice"])
            self._renderer.redraw()

        known = self._known.get(choice.command, choice)
        # One at a time, so that what the cursor only crosses is passed over.
        if "summary" not in known.data and not self._busy:
            self._busy = True
            tasks.run(self._renderer, ask, quietly=True)
        return known
