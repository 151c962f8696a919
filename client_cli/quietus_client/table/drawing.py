"""A position as plain text, for any game."""

from importlib import import_module
from typing import Any

from quietus_client.table.event_text import named
from quietus_client.table.wording import outline
from quietus_client.text import safe
from quietus_core.game import View

_DRAWN = ("assassins", "campaign")
_WITH_SECRETS = ("campaign",)


def draw_game(game: str, position: View, *, secrets: bool = False) -> str:
    """Safe to print. A game with no drawing of its own is listed key by key."""
    if game not in _DRAWN:
        return "\n".join(map(safe, outline(position)))
    how = {"secrets": True} if secrets and game in _WITH_SECRETS else {}
    drawing: str = import_module(f"quietus_core.{game}.views.draw").draw_view(
        _harmless(position), **how
    )
    return drawing.rstrip("\n")


def draw_table(view: View, *, secrets: bool = False) -> str:
    """The position, or in the lobby its preview."""
    position = view.get("game") or view.get("preview")
    drawing = draw_game(view["table"]["game"], position, secrets=secrets) if position else ""
    return "\n".join(safe(named(line, view)) for line in drawing.splitlines())


def _harmless(value: Any) -> Any:
    """Cleaned before it is drawn, since afterwards a title's line break would pass for a row."""
    if isinstance(value, dict):
        return {safe(key): _harmless(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_harmless(item) for item in value]
    return safe(value) if isinstance(value, str) else value
