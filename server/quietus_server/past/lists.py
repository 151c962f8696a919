"""A player's lists of tables, and their record.

A finished table's line is stored with it. That of a running one changes with every move, so it is
worked out from the table when someone asks.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec

from quietus_core.game import Headline, Role
from quietus_protocol.errors import RequestError
from quietus_protocol.requests import Tables
from quietus_server.logs import log
from quietus_server.node import Node
from quietus_server.recent import Recent
from quietus_server.stored.listings import in_steps, listed
from quietus_server.stored.tables import load_table
from quietus_server.table.draft import SERVER, Context, Draft
from quietus_server.table.info import TableInfo
from quietus_server.table.records import Damaged
from quietus_server.table.results import CLOSED, Ending, Share, ending_of, headline_of
from quietus_server.table.table import Table
from quietus_server.table.wording import listed as in_words

Row = dict[str, Any]

_UNFINISHED, _FINISHED = 100, 2000
_BEST = 5
_KEPT = 1024
_MOST_NAMED = 2
_PUBLISHED = ("table", "game", "title", "status", "watch", "host", "players", "free", "updated")


class _Progress(NamedTuple):
    info: TableInfo
    headline: Headline
    waiting: list[Role]
    waiting_in_secret: list[Role]
    ending: Ending | None


class Lists:
    """`loaded` gives a table if this node has an up-to-date copy."""

    def __init__(self, node: Node, loaded: Callable[[str], Table | None]) -> None:
        self._node, self._loaded = node, loaded
        self._kept: Recent[str, tuple[float, _Progress]] = Recent(_KEPT)

    async def tables(self, player: str, request: Tables) -> dict[str, Any]:
        public = self._node.settings.public_tables
        finished = await self._finished(player)
        if request.before:
            before = _place(request.before)
            finished = [each for each in finished if _order(each) < before]
        page = finished[: request.limit]
        reply = {
            "mine": await self._unfinished(player, player),
            "public": await self._unfinished(None, player) if public else [],
            "finished": [_finished_row(*each, player) for each in page],
            "now": int(self._node.clock()),
        }
        if len(finished) > len(page):
            reply["next"] = "{!r}/{}".format(*_order(page[-1]))
        return reply

    async def record(self, player: str) -> dict[str, Row]:
        """Forks are practice, and a game in which the player took no side is not theirs."""
        records: dict[str, Row] = {}
        for line, ending in reversed(await self._finished(player)):
            share = ending.shares.get(player)
            if share is None or share.won is None or line.get("fork"):
                continue
            blank = {"played": 0, "won": 0, "streak": 0, "best_streak": 0, "best": []}
            record = records.setdefault(line["game"], blank)
            record["played"] += 1
            record["won"] += share.won
            record["streak"] = record["streak"] + 1 if share.won else 0
            record["best_streak"] = max(record["best_streak"], record["streak"])
            if share.score is not None and not ending.lesson:
                best = {"score": share.score, "mission": ending.mission, "table": line["table"]}
                ranked = sorted([*record["best"], best], key=lambda each: -each["score"])
                record["best"] = ranked[:_BEST]
        return records

    async def _unfinished(self, whose: str | None, player: str) -> list[Row]:
        rows = []
        lines = await listed(self._node, whose, _UNFINISHED)
        async for line in in_steps(self._node.journal, lines):
            progress = await self._progress(line)
            if progress is None or progress.ending is None:
                rows.append(_row(line) | (_standing(progress, player) if progress else {}))
        return rows

    async def _finished(self, player: str) -> list[tuple[Row, Ending]]:
        """Newest first."""
        found = []
        lines = await listed(self._node, player, _FINISHED, over=True)
        async for line in in_steps(self._node.journal, lines):
            try:
                found.append((line, msgspec.convert(line.get("ending"), Ending)))
            except msgspec.ValidationError:
                # Format 1 stored no ending.
                if (progress := await self._progress(line)) and progress.ending:
                    found.append((line, progress.ending))
        return sorted(found, key=_order, reverse=True)

    async def _progress(self, line: Row) -> _Progress | None:
        key = line["table"]
        if table := self._loaded(key):
            return self._progress_of(table)
        stamp, progress = self._kept.get(key, (None, None))
        if stamp != line["stamp"] or progress is None:
            try:
                table = await load_table(self._node.journal, key)
            except Damaged:
                # Whoever opens it is told, and it is set aside then.
                return None
            if table is None:
                return None
            progress = self._progress_of(table)
        self._kept.put(key, (line["stamp"], progress))
        return progress

    def _progress_of(self, table: Table) -> _Progress:
        info, state, view = table.info, table.state, table.state.view
        ending = info.ending
        if info.status == "over" and ending is None:
            ending = ending_of(self._with_teams(table), view, state.play_time)
        headline = headline_of(info, view)
        return _Progress(info, headline, view["waiting"], table.whole_view["waiting"], ending)

    def _with_teams(self, table: Table) -> TableInfo:
        """Format 1 stored none, and a result may name one."""
        try:
            return Draft(table, SERVER, "", Context(self._node.clock(), self._node.settings)).info
        except Exception:
            log.exception("game cannot be loaded", game=table.info.game)
            return table.info


def _row(line: Row) -> Row:
    blank = {"mission": "", "round": 0, "roles": [], "role_labels": [], "waiting": [], "text": ""}
    row = {key: line[key] for key in _PUBLISHED} | blank
    daily = {"daily": line["attempt"]["day"]} if "attempt" in line else {}
    return row | daily | {"my_turn": False, "fork": bool(line.get("fork"))}


def _standing(progress: _Progress, player: str) -> Row:
    info = progress.info
    roles = [role for role in info.roles if info.owner(role) == player]
    holders = [info.seats[role] for role in progress.waiting if role in info.seats]
    holders += [info.seats[s.role] for s in info.side_tables.values() if s.role in info.seats]
    holders = list(filter(info.is_person, holders)) or holders
    names = [info.name_of(holder) for holder in dict.fromkeys(holders)]
    asked = any(info.seats.get(role) == player for role in progress.waiting_in_secret)
    my_turn = (asked or player in holders) and not info.paused
    if info.status == "lobby":
        text = "In the lobby"
    elif info.paused:
        text = "Paused"
    elif my_turn:
        text = "Your turn"
    elif info.resting and not any(map(info.is_person, holders)):
        text = "Waiting for a player to come back"
    else:
        text = f"Waiting for {in_words(names, _MOST_NAMED)}" if names else "Waiting"
    return {
        "mission": progress.headline.mission,
        "round": progress.headline.round,
        "roles": roles,
        "role_labels": [info.roles[role].label for role in roles],
        "waiting": names,
        "my_turn": my_turn,
        "text": text,
    } | ({"daily": progress.headline.daily} if progress.headline.daily and not info.fork else {})


def _finished_row(line: Row, ending: Ending, player: str) -> Row:
    share = ending.shares.get(player, Share([], [], score=ending.score))
    plain = share.won is None or ending.result in (CLOSED, "draw")
    row = _row(line) | {
        "mission": ending.mission,
        "round": ending.round,
        "roles": share.roles,
        "role_labels": share.labels,
        "outcome": {"result": ending.result, "reason": ending.reason},
        "ended": int(ending.time),
        "text": ending.reason if plain else f"{'Won' if share.won else 'Lost'}: {ending.reason}",
    }
    known = {"won": share.won, "score": share.score}
    return row | {key: value for key, value in known.items() if value is not None}


def _order(finished: tuple[Row, Ending]) -> tuple[float, str]:
    return float(finished[1].time), finished[0]["table"]


def _place(cursor: str) -> tuple[float, str]:
    time, _, table = cursor.partition("/")
    try:
        return float(time), table
    except ValueError:
        raise RequestError("bad_request", "`before` takes the `next` of an earlier page.") from None
