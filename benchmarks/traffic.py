"""What the screens ask of a server besides commands, as `python -m tests.traffic` recorded it.

For each game, screen and occasion, `traffic.json` has how often the occasion came up, and the
average number of each kind of request that the screen then sent.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

import msgspec

from benchmarks.transcripts import Standing
from quietus_core.game import Role

FILE = Path(__file__).with_suffix(".json")
SCREENS = ("browser", "terminal")
ARRIVING = "arriving at the table"
POINTING = "picking its own command"

_FLAGS = ("brief", "menus", "private")
_MORE = "..."


class Rates(msgspec.Struct):
    occasions: int
    requests: dict[str, float]


Habits: TypeAlias = Mapping[str, Rates]
"""Of one screen in one game, by occasion."""


def recorded() -> dict[str, dict[str, Habits]]:
    """By game and screen."""
    return msgspec.json.decode(FILE.read_bytes(), type=dict[str, dict[str, Habits]])


def occasion(role: Role, standing: Standing) -> str:
    """What an update is to the screen that holds this role."""
    seat = "awaited" if role in standing.awaited else "not awaited"
    return f"{seat}, {'the turn changes' if standing.changed else 'the turn goes on'}"


RELEASE_1: Habits = {
    occasion("role", Standing(awaited, changed)): Rates(0, {"choices": 1, "ask sight": 1})
    for awaited in [("role",), ()]
    for changed in (True, False)
}
"""Both of its screens made these reads after every update, awaited or not. Pointing is left out."""


def kind_of(request: Mapping[str, Any]) -> str:
    """A request less its particulars, such as `choices brief` or `ask why ...`."""
    words = [request["type"], *(flag for flag in _FLAGS if request.get(flag))]
    if question := request.get("question", "").split():
        # What `prices` costs depends on how far it is narrowed.
        more = len(question[1:] if question[0] == "prices" else question[1:2])
        words += [question[0], *[_MORE] * more]
    if request["type"] == "signal":
        words.append(request["kind"])
    return " ".join(words)


def request_of(kind: str, held: Role, move: tuple[Role, str]) -> dict[str, Any]:
    """A request of that kind from the holder of a role. Its particulars are the next move's."""
    name, *words = kind.split()
    request: dict[str, Any] = {"type": name} | {flag: True for flag in _FLAGS if flag in words}
    match name:
        case "choices":
            request["role"] = held
        case "ask" if words[0] == "prices":
            request["question"] = " ".join(["prices", "chaos", "c3"][: len(words)])
        case "ask":
            request["question"] = _question(words[0], *move) if _MORE in words else words[0]
        case "signal":
            route = move[1].split()[1:]
            request |= {"kind": words[0], "data": {"role": held, "board": "board", "route": route}}
        case "history":
            request |= {"after": 0, "limit": 200}
    return request


def _question(name: str, role: Role, command: str) -> str:
    verb, _, rest = command.partition(" ")
    match name:
        case "route" if verb == "move":
            return f"route {role} {rest}"
        case "why" | "route":
            return f"why {role} {command}"
        case "preview":
            return f"preview {command}"
        case "sight" | "exposed":
            return f"{name} {role}"
    raise ValueError(f"A screen asks `{name} ...`. Say here how to ask that about a move.")


def draw(habits: Habits, when: str, chances: Mapping[str, float]) -> list[str]:
    """The kinds of request for one occasion, as many on average as were recorded.

    `chances` has a random fraction for each kind. The seats of a table share them, since what makes
    one screen ask about a position makes the others ask too.
    """
    rates = habits[when].requests if when in habits else {}
    return [kind for kind, rate in rates.items() for _ in range(int(rate + chances[kind]))]
