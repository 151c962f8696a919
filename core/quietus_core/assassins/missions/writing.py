"""Writes a mission's boards as a commented file, for a host to keep or change."""

import json
from collections.abc import Iterable

from quietus_core.assassins.board.schema import Floorplan, Mission

_LONGEST_LINE = 76

_FILE = """\
# A mission for Quietus. Test your changes with: quietus mission check FILE
# It plays with the usual figures and decks; [figures], [events] and rooms would change them.
title = {title}
summary = {summary}

[sanctum]
{sanctum}
# Where the assassins start.
infiltration = {infiltration}

# A site takes the lowest of as many room cards as its numeral, and faces its door.
sites = [
{sites}
]

[sanctum.arrows]
{sanctum_arrows}

[temple]
{temple}
drask = {drask}

# Where the four squares of the teleporter's pad lead.
arrivals = {arrivals}

# The familiar's way, a square each round.
track = {track}

[temple.arrows]
{temple_arrows}
"""

_FLOORPLAN = '''\
# "#" is solid and "." is floor. The top left square is a1.
map = """
{map}
"""

# Thin walls, each between two squares.
walls = {walls}

# Where renegades enter on a roll of 1 to 6, and the way they face.
entries = {entries}
'''


def boards_as_toml(mission: Mission) -> str:
    """The file of a mission that changes no figure and no deck."""
    sanctum, temple = mission.sanctum, mission.temple
    return _FILE.format(
        title=_text(mission.title),
        summary=_text(mission.summary),
        sanctum=_floorplan(sanctum),
        infiltration=_list(sanctum.infiltration),
        sites="\n".join(
            f"  {{ squares = {_text(site.squares)}, facing = {_text(site.facing)}, "
            f"numeral = {site.numeral} }},"
            for site in sanctum.sites
        ),
        sanctum_arrows=_arrows(sanctum),
        temple=_floorplan(temple),
        drask=_text(temple.drask),
        arrivals=_list(temple.arrivals),
        track=_list(temple.track),
        temple_arrows=_arrows(temple),
    )


def _floorplan(plan: Floorplan) -> str:
    return _FLOORPLAN.format(map=plan.map, walls=_list(plan.walls), entries=_list(plan.entries))


def _arrows(plan: Floorplan) -> str:
    lines = [f"{square} = {_text(ways)}" for square, ways in plan.arrows.items()]
    note = "# Where patrols turn. A junction has six letters, one for each face of the die."
    return "\n".join([note, *lines])


def _list(items: Iterable[str]) -> str:
    texts = [_text(item) for item in items]
    if len(line := ", ".join(texts)) < _LONGEST_LINE:
        return f"[{line}]"
    rows = (", ".join(texts[first : first + 8]) for first in range(0, len(texts), 8))
    return "[\n" + "".join(f"  {row},\n" for row in rows) + "]"


def _text(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
