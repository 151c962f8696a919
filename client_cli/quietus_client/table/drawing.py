"""A position as plain text, for any game."""

from typing import Any

from quietus_client.table.event_text import named
from quietus_client.table.outline import outline
from quietus_client.text import safe, safe_lines
from quietus_core.game import View
from quietus_core.registry import find_game, game_names


def draw_game(game: str, position: View, *, secrets: bool = False) -> str:
    """Safe to print. A game that is not installed here, or has no drawing, is listed key by key."""
    info = find_game(game).info if game in game_names() else None
    if not (info and info.draw):
        return "\n".join(map(safe, outline(position)))
    position = _harmless(position)
    hidden = info.draw_secrets(position) if secrets and info.draw_secrets else ""
    return safe_lines("\n\n".join(filter(None, [info.draw(position).rstrip("\n"), hidden])))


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
