"""Finds the mission that a host asked for."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from datetime import date
from functools import cache, lru_cache
from typing import Any

from msgspec.structs import replace

from quietus_core.assassins.board.schema import Mission
from quietus_core.assassins.content import defaults
from quietus_core.assassins.missions.difficulty import difficulties
from quietus_core.assassins.missions.generator import generate
from quietus_core.assassins.missions.reading import Draft, read_draft
from quietus_core.files import unknown, userfile
from quietus_core.game import Option, Refused

SHIPPED = {
    "standard": "The Hollow Basilica: the standard mission",
    "causeway": "The Widow's Causeway: a running fight over three bridges",
    "warrens": "The Warrens: each assassin alone in a maze",
    "kennels": "The Kennels: hounds, snipers, new cards and twelve rounds",
    "tutorial": "First Contract: learn the game in five minutes",
}

MISSION_OPTIONS = (
    Option(
        "mission",
        "Mission",
        "The fortress to infiltrate.",
        "choice",
        default="standard",
        choices=(
            *SHIPPED.items(),
            ("daily", "Today's fortress: the same for everyone"),
            ("generated", "A new fortress"),
        ),
    ),
    Option(
        "difficulty",
        "Difficulty",
        "Changes the event deck, the guards, Drask's stamina and the time that you have.",
        "choice",
        default="standard",
        choices=tuple((name, level.label) for name, level in difficulties().items()),
    ),
    Option("mission", "Your own mission", "A TOML file, played in place of the choice.", "file"),
)


def resolve(mission: str | Mapping[str, Any], difficulty: str, today: date) -> Mission:
    """The complete and proven mission, which callers must not change; or `Refused`.

    `mission` is a shipped name, `daily`, `generated`, `generated:SEED`, or a file's text or
    parsed contents. It is never a path.
    """
    asked = difficulty.strip().lower() if isinstance(difficulty, str) else ""
    if (level := difficulties().get(asked)) is None:
        raise Refused("bad_request", f"difficulty: {unknown(asked, 'difficulty', difficulties())}")
    found = _find(mission, today)
    # A guide's lessons rely on the mission being just as written.
    return found if found.guide else level.applied_to(found)


def is_name(text: str) -> bool:
    return text.strip().lower().partition(":")[0] in (*SHIPPED, "daily", "generated")


def read_file(file: bytes | str | Mapping[str, Any]) -> Draft:
    """A host's own file with all its mistakes, or `Refused` if it is not TOML within limits."""
    data = userfile.read_file(file)
    if not data:
        raise Refused("bad_request", "The mission file is empty.")
    return read_draft("custom", data, _Shipped())


@lru_cache(maxsize=16)
def generated(seed: str) -> Mission:
    """The mission of a seed, in which capitals change nothing; or `Refused`."""
    if not re.fullmatch(r"[a-z0-9_-]{1,40}", seed := seed.strip().lower()):
        raise Refused("bad_request", "mission: a seed is 1 to 40 letters, digits, - and _.")
    return generate(seed)


@cache
def _shipped(name: str) -> Mission:
    text = defaults.content_text(f"missions/{name}.toml")
    return read_draft(name, tomllib.loads(text), _Shipped()).finished()


class _Shipped(Mapping[str, Mission]):
    """Reads a mission only when it is wanted."""

    def __getitem__(self, name: str) -> Mission:
        if name not in SHIPPED:
            raise KeyError(name)
        return _shipped(name)

    def __iter__(self) -> Iterator[str]:
        return iter(SHIPPED)

    def __len__(self) -> int:
        return len(SHIPPED)


def _find(mission: object, today: date) -> Mission:
    if not isinstance(mission, str | Mapping):
        raise Refused("bad_request", "mission: give a mission's name, or the text of its file.")
    if isinstance(mission, Mapping) or len(mission) > 200 or re.search(r"=|\n.", mission):
        return read_file(mission).finished()
    name = mission.strip().lower()
    if name in SHIPPED:
        return _shipped(name)
    if name == "daily":
        return replace(generated(f"daily-{today.isoformat()}"), name=name)
    if name == "generated":
        return generated(today.isoformat())
    if name.startswith("generated:"):
        return generated(name.removeprefix("generated:"))
    known = [*SHIPPED, "daily", "generated:SEED"]
    raise Refused("bad_request", f"mission: {unknown(name, 'mission', known)}")
