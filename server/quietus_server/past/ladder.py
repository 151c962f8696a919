"""The ladder of a daily challenge, and whose first attempt a table is."""

from datetime import date
from typing import Any

import msgspec

from quietus_core.registry import find_game
from quietus_protocol.errors import RequestError
from quietus_protocol.requests import Ladder
from quietus_server.node import Node
from quietus_server.stored.listings import listed
from quietus_server.table.draft import Draft
from quietus_server.table.info import Attempt, attempt_key, ladder_key
from quietus_server.table.results import Ending
from quietus_server.table.rules import daily

_MOST_READ = 2000
_MOST_SHOWN = 100


async def repeaters(node: Node, draft: Draft) -> list[str]:
    """The table's players who had begun its challenge at another table."""
    info, day, found = draft.info, daily.day_of(draft), []
    if info.attempt:
        since = info.attempt.since
    else:
        people = (info.owners() or {draft.caller.player}) & info.players.keys()
        since = dict.fromkeys(sorted(people) if day else (), float("inf"))
    for player, began in since.items():
        key = attempt_key(info.game, day, player)
        # In this order, a table that ends meanwhile is not missed.
        lines = await listed(node, key, _MOST_READ) + await listed(node, key, _MOST_READ, over=True)
        times = ((line["attempt"]["since"][player], line["table"]) for line in lines)
        if any(other < (began, info.id) for other in times):
            found.append(player)
    return found


async def ladder(node: Node, player: str, request: Ladder) -> dict[str, Any]:
    game = find_game(request.game).info.name
    today = daily.date_of(node.clock())
    try:
        day = date.fromisoformat(request.day) if request.day else today
    except ValueError:
        raise RequestError("bad_request", "A day is written as 2030-01-31.") from None
    missions: dict[str, list[tuple[Ending, Attempt, list[str]]]] = {}
    for line in await listed(node, ladder_key(game, day.isoformat()), _MOST_READ, over=True):
        ending = msgspec.convert(line["ending"], Ending)
        entry = ending, msgspec.convert(line["attempt"], Attempt), line["entrants"]
        missions.setdefault(ending.mission, []).append(entry)
    ladders = [
        {"mission": name, "rows": _rows(missions[name], player)} for name in sorted(missions)
    ]
    return {"day": day.isoformat(), "today": today.isoformat(), "ladders": ladders}


def _rows(entries: list[tuple[Ending, Attempt, list[str]]], player: str) -> list[dict[str, Any]]:
    """Equal scores share a rank. The caller's own row is shown however low it stands."""
    entries.sort(key=lambda entry: (-(entry[0].score or 0), entry[0].time))
    rows = []
    ranks: dict[int | None, int] = {}
    for place, (ending, attempt, names) in enumerate(entries, 1):
        rank, mine = ranks.setdefault(ending.score, place), player in attempt.entered
        if place <= _MOST_SHOWN or mine:
            row = {"rank": rank, "names": names, "score": ending.score, "result": ending.result}
            declared = {"bots": len(attempt.bots), "hints": attempt.hints}
            rows.append(row | declared | {"round": ending.round, "mine": mine})
    return rows
