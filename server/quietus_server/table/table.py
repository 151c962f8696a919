"""A table in memory: the sum of its records."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec

from quietus_core.game import Game, Role, View
from quietus_core.registry import find_game
from quietus_protocol.patch import Diffs, invert, merge
from quietus_protocol.pushes import Update
from quietus_protocol.requests import Request
from quietus_server.table import allowances, receipts
from quietus_server.table.info import TableInfo
from quietus_server.table.position import Position
from quietus_server.table.prompts import seen_by
from quietus_server.table.records import (
    EDIT,
    PLAY,
    Content,
    Damaged,
    Record,
    Standing,
    TableState,
    patched_content,
    unseal,
)

_UNDO_DEPTH = 64


class Verdict(NamedTuple):
    """A record that is not stored yet, and the results that its patches lead to."""

    record: Record
    game_state: Any
    position: View
    view: View
    private_views: Mapping[frozenset[Role], View] = {}
    """The game's view for each private role alone, if the record moves play on."""
    content: bytes = b""
    diffs: Diffs | None = None
    """Those that the patches were made of. Private views share most of their parts."""


class Upgrade(NamedTuple):
    """What a draft has learnt of a table of format 1 as it stood at `seq`."""

    seq: int
    info: TableInfo
    view: View


def first_info(record: Record) -> TableInfo:
    if record.info is None:
        raise Damaged("the first record opens no table")
    return record.info


class Table:
    def __init__(self, state: TableState) -> None:
        self.state = state
        self.upgrade: Upgrade | None = None
        self.position = Position(state.info.game, state.content, state.position)

    @classmethod
    def from_first(cls, record: Record) -> "Table":
        table = cls(TableState(info=first_info(record)))
        table.replay(record)
        return table

    @property
    def info(self) -> TableInfo:
        return self.state.info

    @property
    def seq(self) -> int:
        return self.state.seq

    @property
    def game(self) -> Game[Any]:
        return find_game(self.info.game)

    @property
    def content(self) -> Content:
        return unseal(Content, self.state.content)

    @property
    def game_state(self) -> Any:
        return self.position.state

    def private(self, roles: frozenset[Role]) -> frozenset[Role]:
        """Those of the roles that see more than a spectator."""
        return frozenset(role for role in roles if self.info.roles[role].private)

    def view(self, private: frozenset[Role], game_view: View | None = None) -> View:
        if not private or not self.state.position:
            return self.state.view
        view = seen_by(self.state.view, self.state.prompts, private)
        return view | {"game": game_view or self.game.view(self.game_state, private)}

    @property
    def whole_view(self) -> View:
        """The public view with every prompt, for the server's own use."""
        return seen_by(self.state.view, self.state.prompts, None)

    def update(self, record: Record, roles: frozenset[Role]) -> Update:
        """A past record for a viewer with these roles."""
        update = record.update(self.info.id, roles)
        if record.kind == "chat" and record.seq in self.state.deleted_chat:
            update["events"] = []
        return update

    def receipt(self, player: str, request: Request) -> int | None:
        """The `seq` that the request made, if it has taken effect before."""
        rows = self.state.receipts.get(player)
        return receipts.find(rows, request) if rows else None

    def moves_on(self, record: Record, view: View) -> bool:
        """Whether the next record is progress. Among rivals, undoing and redoing buys no time."""
        if record.kind not in PLAY:
            return False
        again = record.kind == "undo" or (record.undoable and self.state.taken_back > 0)
        return not (
            again and view["waiting"] == self.state.view["waiting"] and self.info.has_teams()
        )

    def replay(self, record: Record) -> Verdict:
        """Take in a record from the journal."""
        state = self.state
        if record.seq != state.seq + 1:
            raise Damaged(f"record {state.seq + 1} is missing")
        position = merge(state.position, record.state_patch)
        verdict = Verdict(record, None, position, merge(state.view, record.view_patch))
        self.commit(verdict)
        return verdict

    def commit(self, verdict: Verdict) -> None:
        """Take in a record that has just been stored."""
        state, record = self.state, verdict.record
        allowances.spend(state, record)
        # A rival's patience does not run out during a pause.
        paused = record.kind == "pause" and self.info.has_teams()
        if paused or self.moves_on(record, verdict.view):
            state.still_seq, state.play_time = record.seq, record.time
        if record.kind in PLAY:
            self._stack(record)
            state.extension = 0
            state.play_seq = record.seq
            state.drawn += len(record.draws)
            if record.role:
                state.last_moves[record.role] = record.seq
            if record.overlays:
                state.overlays = state.overlays | record.overlays
        if record.prompts is not None:
            state.prompts = record.prompts
        if record.info is not None:
            if record.info.seats != state.info.seats:
                state.seats_seq = record.seq
            state.info = record.info
        if record.content or record.content_patch:
            known = verdict.content or record.content
            state.content = known or patched_content(state.content, record.content_patch)
            state.content_seq = record.seq
        if record.timer is not None:
            state.timer, state.timer_seq = record.timer, record.seq
            state.extension += record.extension
        if record.draws:
            state.ledger = record.entered(state.ledger)
        if record.kind == EDIT:
            state.edited = record.seq
        if record.deleted_chat:
            state.deleted_chat.append(record.deleted_chat)
        if record.request:
            rows = state.receipts.setdefault(record.player, bytearray())
            receipts.keep(rows, record.request, record.digest, record.seq)
        if record.kind in PLAY:
            game = state.info.game
            self.position = Position(game, state.content, verdict.position, verdict.game_state)
        state.seq, state.position, state.view = record.seq, verdict.position, verdict.view

    def _stack(self, record: Record) -> None:
        state, standing = self.state, self.state.standing
        redone = max(0, state.taken_back - 1) if record.undoable else 0
        state.taken_back = state.taken_back + record.undone if record.kind == "undo" else redone
        if record.kind == "undo":
            del standing[-record.undone :]
        elif record.undoable:
            inverse = msgspec.msgpack.encode(invert(self.state.position, record.state_patch))
            standing.append(Standing(record.player, record.role, inverse))
            del standing[:-_UNDO_DEPTH]
        else:
            standing.clear()
