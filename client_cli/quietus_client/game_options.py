"""Turns the command line's flags into the options that a game is asked for."""

import hashlib
import secrets
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from quietus_client.assignments import read_assignments, read_user_file
from quietus_client.failure import Failure
from quietus_client.sdk.client import Client
from quietus_client.text import safe
from quietus_core.registry import collecting_games, find_game, use_collection

_MOST_NOTICES = 10


def use_cards(paths: Sequence[Path] | None, game: str | None = None) -> str | None:
    """Add an owner's cards to this process's games, and say what had to be left out.

    Returns `game`, or if none is named, the game that the cards are for.
    """
    use_collection(paths or ())
    if not paths:
        return game
    if not (takers := [name for name in collecting_games() if game in (None, name)]):
        title = find_game(game).info.title if game else "No installed game"
        raise Failure(f"{title} takes {'no ' if game else ''}cards; leave out --cards.")
    notices = [notice for name in takers for notice in find_game(name).info.notices]
    if (more := len(notices) - _MOST_NOTICES) > 0:
        notices[_MOST_NOTICES:] = [f"And {more} more. `quietus cards check` lists them all."]
    for notice in notices:
        print(safe(notice), file=sys.stderr)
    return takers[0]


async def game_entry(client: Client) -> dict[str, Any]:
    """The catalogue's entry for the game of the client's table, with the form of its options."""
    games: list[dict[str, Any]] = (await client.request("games"))["games"]
    return next(game for game in games if game["name"] == client.view["table"]["game"])


async def fit_to_game(client: Client, game: str, options: dict[str, Any]) -> dict[str, Any]:
    games = (await client.request("games"))["games"] if options else ()
    return fit_to_form(
        options, next((each["options"] for each in games if each["name"] == game), ())
    )


def fit_to_form(options: dict[str, Any], fields: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """An option that takes several values may have been typed as `a,b`."""
    several = {field["name"] for field in fields if field["kind"] == "several"}
    return options | {
        name: [word.strip() for word in str(value).split(",") if word.strip()]
        for name, value in options.items()
        if name in several and not isinstance(value, list)
    }


def gather(
    assignments: Iterable[str] | None, mission: str | None, difficulty: str | None
) -> dict[str, Any]:
    """A mission that looks like a path is read here, since a server never opens one."""
    options = read_assignments(assignments or ())
    if difficulty is not None:
        options["difficulty"] = difficulty
    if mission is not None:
        is_path = any(mark in mission for mark in "./\\") and not mission.startswith("generated:")
        is_file = is_path or (len(mission) < 200 and Path(mission).is_file())
        options["mission"] = _mission_file(Path(mission)) if is_file else mission
    return options


def with_map_seed(options: dict[str, Any], seed: str | None) -> dict[str, Any]:
    """Picks the fortress of a `generated` mission. Its name is public, so it is not the seed."""
    if str(options.get("mission")).strip().lower() != "generated":
        return options
    digest = hashlib.sha256(f"map {seed or secrets.token_hex()}".encode(errors="replace"))
    return options | {"mission": f"generated:{digest.hexdigest()[:8]}"}


def _mission_file(path: Path) -> str:
    if "=" not in (text := read_user_file(path)):
        raise Failure(f"{path} is not a mission file: it sets no key.")
    return text
