"""Runs requests in the background, so that a slow server never freezes the screen."""

from collections.abc import Awaitable, Callable
from typing import TypeAlias

from textual.dom import DOMNode

from quietus_client.text import safe
from quietus_protocol.errors import RequestError

Task: TypeAlias = Callable[[], Awaitable[object]]


def run(node: DOMNode, task: Task, *, replacing: str = "", quietly: bool = False) -> None:
    """Show a refusal to the player. A task cancels the last with the same `replacing` name."""

    async def attempt() -> None:
        try:
            await task()
        except (RequestError, ConnectionError) as error:
            if not quietly:
                complain(node, str(error))

    node.run_worker(attempt, group=replacing or "tasks", exclusive=bool(replacing))  # type: ignore[arg-type]


def tell(node: DOMNode, message: str, seconds: float = 4) -> None:
    node.app.notify(safe(message), markup=False, timeout=seconds)


def complain(node: DOMNode, message: str) -> None:
    """It replaces earlier messages, so that a key held down cannot bury the board."""
    node.app.clear_notifications()
    node.app.notify(safe(message), markup=False, severity="warning")
