"""Forecasts and reasons, which the server is asked for once in each position."""

from quietus_client.tui import tasks
from quietus_client.tui.renderer import Renderer
from quietus_core.game import View
from quietus_protocol.errors import RequestError


class Inquiries:
    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._answers: dict[str, View] = {}

    def forget(self) -> None:
        self._answers = {}

    def answer(self, question: str) -> View:
        """What the server has said of this position. The board is drawn again once it has."""
        answers, table = self._answers, self._renderer.table

        async def ask() -> None:
            try:
                answers[question] = await table.ask(question)
            except RequestError:
                return
            self._renderer.redraw()

        if question not in answers and table.ready and table.roles:
            answers[question] = {}
            tasks.run(self._renderer, ask, quietly=True)
        return answers.get(question, {})
