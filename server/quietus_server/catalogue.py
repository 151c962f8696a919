"""The installed games, as clients are told of them, and their files for the browser."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from quietus_core.game import GameInfo
from quietus_core.registry import find_game, game_names
from quietus_server.logs import log


@cache
def catalogue(static: Path | None) -> list[dict[str, Any]]:
    """`static` is the browser client's folder, which holds the boards of the shipped games."""
    games = []
    for name, info in _loaded().items():
        folder = info.static or (static / "games" / name if static else None)
        drawn = folder is not None and (folder / "renderer.js").is_file()
        games.append(
            {
                "name": name,
                "title": info.title,
                "summary": info.summary,
                "options": msgspec.to_builtins(info.options),
                "bots": list(info.bots),
                "default_bot": info.default_bot,
                "daily": _has_daily(info),
                "orders": info.orders is not None,
            }
            | ({"renderer": f"games/{name}/renderer.js"} if drawn else {})
        )
    return games


def static_folders() -> dict[str, Path]:
    """The folders that games bring with them, by the path under which each is served."""
    return {f"/games/{name}": Path(info.static) for name, info in _loaded().items() if info.static}


def _has_daily(info: GameInfo) -> bool:
    missions = (each.choices for each in info.options if each.name == "mission")
    ranked = info.headline is not None and not info.services
    return ranked and any("daily" in dict(choices) for choices in missions)


@cache
def _loaded() -> dict[str, GameInfo]:
    games = {}
    for name in game_names():
        try:
            games[name] = find_game(name).info
        except Exception:
            log.exception("game cannot be loaded", game=name)
    return games
