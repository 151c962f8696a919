"""A table in memory: the sum of its records."""

from typing import Any, NamedTuple

import msgspec

from quietus_core.game import Game, Role, View
from quietus_core.registry import find_game
from quietus_protocol.errors import RequestError
from quietus_protocol.patch import invert, merge
from quietus_protocol.pushes import Update
from quietus_protocol.requests import Request
from quietus_server.table import allowances, receipts
from quietus_server.table.info import Lobby
from quietus_server.table.prompts import seen_by
from quietus_server.table.records import (
    EDIT,
    PLAY,
    Content,
    Damaged,
    Memory,
    Record,
    Standing,
    patched_content,
    unseal,
)

_UNDO_DEPTH = 64


class Verdict(NamedTuple):
    """A record that is not stored yet, and the results that its patches lead to."""

    record: Record
    state: Any
    position: View
    view: View


def load_state(game: Game[Any], content: bytes, position: View) -> Any:
    if position["version"] > game.info.version:
        why = "This game was last played on a newer version of Quietus; the server needs updating."
        raise RequestError("unavailable", why)
    return game.load(unseal(Content, content).options, position["state"], position["version"])


class Table:
    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self._state: Any = None

    @classmethod
    def from_first(cls, record: Record) -> "Table":
        if record.lobby is None:
            raise Damaged("the first record opens no table")
        table = cls(Memory(lobby=record.lobby))
        table.replay(record)
        return table

    @property
    def lobby(self) -> Lobby:
        return self.memory.lobby

    @property
    def seq(self) -> int:
        return self.memory.seq

    @property
    def game(self) -> Game[Any]:
        return find_game(self.lobby.game)

    @property
    def content(self) -> Content:
        return unseal(Content, self.memory.content)

    @property
    def state(self) -> Any:
        """The game's typed state, which is loaded only when someone plays or asks."""
        if self._state is None:
            if not self.memory.position:
                raise RequestError("illegal", "The game has not started.")
            self._state = load_state(self.game, self.memory.content, self.memory.position)
        return self._state

    def private(self, roles: frozenset[Role]) -> frozenset[Role]:
        """Those of the roles that see more than a spectator."""
        return frozenset(role for role in roles if self.lobby.roles[role].private)

    def view(self, private: frozenset[Role]) -> View:
        if not private or not self.memory.position:
            return self.memory.view
        view = seen_by(self.memory.view, self.memory.prompts, private)
        return view | {"game": self.game.view(self.state, private)}

    @property
    def whole_view(self) -> View:
        """The public view with every prompt, for the server's own use."""
        return seen_by(self.memory.view, self.memory.prompts, None)

    def update(self, record: Record, roles: frozenset[Role]) -> Update:
        """A past record for a viewer with these roles."""
        update = record.update(self.lobby.id, roles)
        if record.kind == "chat" and record.seq in self.memory.deleted_chat:
            update["events"] = []
        return update

    def receipt(self, player: str, request: Request) -> int | None:
        """The `seq` that the request made, if it has taken effect before."""
        rows = self.memory.receipts.get(player)
        return receipts.find(rows, request) if rows else None

    def replay(self, record: Record) -> None:
        """Take in a record from the journal."""
        memory = self.memory
        if record.seq != memory.seq + 1:
            raise Damaged(f"record {memory.seq + 1} is missing")
        position = merge(memory.position, record.state_patch)
        self.commit(Verdict(record, None, position, merge(memory.view, record.view_patch)))

    def commit(self, verdict: Verdict) -> None:
        """Take in a record that has just been stored."""
        memory, record = self.memory, verdict.record
        allowances.spend(memory, record)
        if record.kind in PLAY:
            self._stack(record)
            memory.extension = 0
            memory.play_seq, memory.play_time = record.seq, record.time
            memory.drawn += len(record.draws)
            self._state = verdict.state
            if record.role:
                memory.last_moves[record.role] = record.seq
            if record.overlays:
                memory.overlays = memory.overlays | record.overlays
        if record.prompts is not None:
            memory.prompts = record.prompts
        if record.lobby is not None:
            if record.lobby.seats != memory.lobby.seats:
                memory.seats_seq = record.seq
            memory.lobby = record.lobby
        if record.content or record.content_patch:
            memory.content = record.content or patched_content(memory.content, record.content_patch)
            memory.content_seq = record.seq
        if record.timer is not None:
            memory.timer, memory.timer_seq = record.timer, record.seq
            memory.extension += record.extension
        if record.draws:
            memory.ledger = record.entered(memory.ledger)
        if record.kind == EDIT:
            memory.edited = record.seq
        if record.deleted_chat:
            memory.deleted_chat.append(record.deleted_chat)
        if record.request:
            rows = memory.receipts.setdefault(record.player, bytearray())
            receipts.keep(rows, record.request, record.digest, record.seq)
        memory.seq, memory.position, memory.view = record.seq, verdict.position, verdict.view

    def _stack(self, record: Record) -> None:
        standing = self.memory.standing
        if record.kind == "undo":
            del standing[-record.undone :]
        elif record.undoable:
            inverse = msgspec.msgpack.encode(invert(self.memory.position, record.state_patch))
            standing.append(Standing(record.player, record.role, inverse))
            del standing[:-_UNDO_DEPTH]
        else:
            standing.clear()
