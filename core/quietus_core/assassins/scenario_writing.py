"""Writes any position as a scenario file that loads to the same position."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import to_builtins
from msgspec.structs import asdict

from quietus_core.assassins.board.schema import ASSASSINS, Mission
from quietus_core.assassins.missions.overlay import usual_content
from quietus_core.assassins.saving import FAMILIAR, dump
from quietus_core.assassins.state import State
from quietus_core.files import read_file
from quietus_core.game import View

_WIDTH = 100
_HEADER = """\
# A position of the assassins' game. Play it with: quietus scenario FILE
# Add commands, such as "eversor sprint", and the dice that they roll. The seed gives any more.
"""
_AS_SAVED = ("round", "ritual", "control", "arrived", "entered", "noticed", "seen", "stats")


def scenario_of(state: State) -> View:
    """The file's `text` and a `name` for it; or `Refused`, if it would be too large to read."""
    text = _HEADER + "\n".join(_table(_position(state), "")) + "\n"
    read_file(text)
    title = re.sub(r"[^a-z0-9]+", "-", state.fortress.mission.title.lower()).strip("-")
    return {"name": f"{title or 'position'}-round-{state.round}.toml", "text": text}


def _position(state: State) -> dict[str, Any]:
    saved, plain = dump(state), state.fortress.plain
    file = {"commands": [], "dice": [], "seed": "1", **{key: saved[key] for key in _AS_SAVED}}
    file["room_deck"] = saved["room_deck"]
    file["figures"] = [
        {"id": name, **{key: value for key, value in figure.items() if key != "name"}}
        | ({} if name in ASSASSINS else {"ready": figure.get("ready", False)})
        for name, figure in saved["figures"].items()
        if name != FAMILIAR
    ]
    file["revealed"] = [{"site": site, "card": card} for site, card in sorted(state.rooms.items())]
    if state.script is None:
        file |= {"shuffled": True, "deck": saved["deck"]}
    else:
        file["events"] = saved["script"]
    file |= {key: saved[key] for key in ("ending", "chaos", "assassins") if key in saved}
    file["options"] = {key: saved[key] for key in ("turns", "chaos_order", "difficulty")}
    file["mission"] = _content(state.fortress.mission)
    return file | {key: plain[key] for key in ("rooms", "sanctum", "temple")}


def _content(mission: Mission) -> dict[str, Any]:
    usual, whole = usual_content()["figures"], to_builtins(mission)
    keys = ("name", "title", "summary", "guards", "ritual", "ritual_end", "events", "guide")
    changed = {
        kind: {key: value for key, value in profile.items() if value != usual[kind][key]}
        if kind in usual
        else profile
        for kind, profile in whole["figures"].items()
    }
    own = {
        "figures": {kind: changes for kind, changes in changed.items() if changes},
        # Every key is written, since one that is left out would be the shipped card's.
        "cards": {name: to_builtins(asdict(card)) for name, card in mission.cards.items()},
        "tactics": {name: to_builtins(asdict(each)) for name, each in mission.tactics.items()},
    }
    return {key: whole[key] for key in keys} | {key: table for key, table in own.items() if table}


def _table(table: Mapping[str, Any], path: str) -> Iterator[str]:
    """TOML's lines. A table goes on one line if it fits, and otherwise under a heading."""
    headed = {}
    for key, value in table.items():
        line = f"{_key(key)} = {_inline(value)}"
        if key == "map":
            yield f'map = """\n{value}\n"""'
        elif isinstance(value, dict) and len(line) > _WIDTH:
            headed[f"{path}{_key(key)}"] = value
        elif isinstance(value, list) and len(line) > _WIDTH:
            each = 1 if isinstance(value[0], dict) else 8
            rows = (value[first : first + each] for first in range(0, len(value), each))
            yield from (f"{_key(key)} = [", *(f"  {_inline(row)[1:-1]}," for row in rows), "]")
        else:
            yield line
    for heading, inner in headed.items():
        yield f"\n[{heading}]"
        yield from _table(inner, f"{heading}.")


def _inline(value: object) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {_inline(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return json.dumps(value, ensure_ascii=False)


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _inline(key)
