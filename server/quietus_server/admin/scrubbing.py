"""Takes one person out of one table's records. It is synchronous, and stores nothing.

Games never learn people's names, so their states, events and dice are left exactly as they are.
"""

import re
from collections.abc import Collection, Iterable
from itertools import count
from typing import Any

from msgspec import structs

from quietus_core.game import View
from quietus_server.admin import mentions
from quietus_server.admin.mentions import ERASED_NAME, Mentions
from quietus_server.table.info import Member, TableInfo
from quietus_server.table.records import PLAY, Record, TableState

_ANNOUNCEMENTS = ("table", "undo", "chat_deleted")
_ABOUT_NOBODY = re.compile(r"Time is up|Nobody is left|Play goes on|The (?!is |plays )")
_LONGEST_TITLE = 40


def chat_lines(record: Record) -> list[dict[str, Any]]:
    return [event for event in record.events if is_chat(record, event)]


def is_chat(record: Record, event: dict[str, Any]) -> bool:
    return record.kind in ("chat", "start") and event["type"] == "chat" and "message" in event


def names_in(records: Iterable[Record]) -> dict[str, set[str]]:
    """Every name that each player or spectator has had."""
    names: dict[str, set[str]] = {}
    for record in records:
        for player, member in record.info.players.items() if record.info else ():
            names.setdefault(player, set()).add(member.name)
        for line in chat_lines(record):
            names.setdefault(line["player"], set()).add(line["name"])
    return names


class Scrubber:
    """Give it the table's records in order. `known` is what the person is called anywhere."""

    def __init__(self, player: str, known: Collection[str], records: list[Record]) -> None:
        names = names_in(records)
        self.present = player in names
        own = names.pop(player, set())
        others = set().union(*names.values())
        aliases = (ERASED_NAME if n == 1 else f"{ERASED_NAME} ({n})" for n in count(1))
        self.alias = next(alias for alias in aliases if alias not in others)
        self.chat_lines = 0
        self._player = player
        self._sought = mentions.spellings({*known, *own})
        if not self.present:
            self._sought = set(filter(mentions.is_distinctive, self._sought))
        infos = [record.info for record in records if record.info]
        self._roles = {role_info.label for info in infos for role_info in info.roles.values()}
        self._mentions = Mentions(self._sought, others | self._roles)
        # A side table's title is its game's, and nobody's words.
        self._titled = not any(info.parent for info in infos)
        self._own = own
        self._before: TableInfo | None = None

    def record(self, record: Record) -> Record:
        before, after = self._before, record.info or self._before
        self._before = after
        events: list[dict[str, Any]] = []
        audiences = {}
        for index, event in enumerate(record.events):
            if is_chat(record, event):
                if event["player"] == self._player:
                    self.chat_lines += 1
                    continue
                event = self._chat(event)
            elif record.kind not in PLAY or event["type"] in _ANNOUNCEMENTS:
                event = event | {"text": self._announcement(event["text"], record, before, after)}
            if index in record.audiences:
                audiences[len(events)] = record.audiences[index]
            events.append(event)
        clean = structs.replace(
            record,
            events=events,
            audiences=audiences,
            info=record.info and self.info(record.info),
            view_patch=self._view(record.view_patch),
        )
        if record.player == self._player:
            # A client chooses its requests' ids, and a digest would confirm a guess at a line.
            clean.request, clean.digest = "", b""
        return clean

    def info(self, info: TableInfo) -> TableInfo:
        clean = info.copy()
        if member := info.players.get(self._player):
            clean.players[self._player] = Member(self.alias, member.bot)
        if attempt := info.attempt:
            entered = [player for player in attempt.entered if player != self._player]
            clean.attempt = structs.replace(attempt, entered=entered)
        clean.settings = structs.replace(info.settings, title=self._title(info.settings.title))
        return clean

    def state(self, state: TableState) -> TableState:
        receipts = {key: rows for key, rows in state.receipts.items() if key != self._player}
        info, view = self.info(state.info), self._view(state.view)
        return structs.replace(state, info=info, view=view, receipts=receipts)

    def garbled(self, data: bytes) -> bytes:
        """What cannot be read is emptied if it is the person's, and else loses their names."""
        if self._player.encode() in data:
            return b""
        for name in self._sought:
            data = data.replace(name.encode(), b"?" * len(name.encode()))
        return data

    def _view(self, view: View) -> View:
        """For a view, or a patch of one."""
        table = view.get("table") or {}
        changes = {}
        if "name" in (member := table.get("players", {}).get(self._player) or {}):
            changes["players"] = table["players"] | {self._player: member | {"name": self.alias}}
        if title := table.get("settings", {}).get("title"):
            changes["settings"] = table["settings"] | {"title": self._title(title)}
        return view | {"table": table | changes} if changes else view

    def _title(self, title: str) -> str:
        clean = self._mentions.erased(title) if self._titled else title
        return clean[: max(len(title), _LONGEST_TITLE)]

    def _chat(self, line: dict[str, Any]) -> dict[str, Any]:
        message = self._mentions.erased(line["message"])
        speaker = line["text"].removesuffix(line["message"])
        return line | {"message": message, "text": speaker + message}

    def _announcement(
        self, text: str, record: Record, before: TableInfo | None, after: TableInfo | None
    ) -> str:
        """Names are found by their place in the sentence, since others may have the same."""
        infos = [info for info in (before, after) if info]
        if after and (title := after.settings.title):
            head, said, tail = text.partition(" changes the table: ")
            text = head + said + tail.replace(title, self._title(title))
        own = _names_of(self._player, infos) if before or record.seq == 1 else self._own
        others = {
            member.name
            for info in infos
            for player, member in info.players.items()
            if player != self._player
        }
        acts = record.player == self._player
        affected = self._traces(before) != self._traces(after)
        # Where a player or a role has the same name, only what has changed shows who is meant.
        if own & (others | self._roles):
            subject = affected if record.kind == "hand_over" or not record.player else acts
            named = affected and (not acts or record.kind == "rename" or self._to_self(record))
        else:
            subject = named = True
        first = mentions.subject_of(text, own | others)
        if first in own and subject and (acts or " " in first or not _ABOUT_NOBODY.match(text)):
            text, first = self.alias + text[len(first) :], self.alias
        return mentions.without_object(text, own, others, self.alias, len(first)) if named else text

    def _to_self(self, record: Record) -> bool:
        seats = record.view_patch.get("table", {}).get("seats", {})
        return self._player in seats.values()

    def _traces(self, info: TableInfo | None) -> object:
        """The person's standing at the table."""
        player = self._player
        return info and (
            info.players.get(player),
            info.host == player,
            info.held_by(player),
            info.kept_for(player),
        )


def _names_of(player: str, infos: list[TableInfo]) -> set[str]:
    return {info.players[player].name for info in infos if player in info.players}
