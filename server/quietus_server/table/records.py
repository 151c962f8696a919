"""What the journal stores.

Records hold results, so reading them back never runs a game's rules. A field may be added if it
has a default; any other change needs a new store format and a migration.
"""

import zlib
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, field

from quietus_core import ledger
from quietus_core.game import Role, View
from quietus_protocol.patch import merge
from quietus_protocol.pushes import Update
from quietus_server.table.info import TableInfo
from quietus_server.table.prompts import Asked

PLAY = frozenset({"start", "act", "undo"})
"""The kinds of record that move play on."""
EDIT = "edit"
"""The kind of record that is stored when earlier ones are rewritten, to erase someone."""


class Damaged(Exception):
    """Stored data cannot be read."""


class Content(Struct, frozen=True):
    """The options that the host asked for, and what the game made of them."""

    asked: dict[str, Any]
    options: dict[str, Any]


class Record(Struct, omit_defaults=True, gc=False):
    seq: int
    time: float
    kind: str
    player: str = ""
    request: str = ""
    digest: bytes = b""
    role: Role = ""
    command: str = ""
    draws: list[tuple[int, int]] = []
    undoable: bool = False
    events: list[dict[str, Any]] = []
    audiences: dict[int, frozenset[Role]] = {}
    """Who may see each private event, by its index."""
    info: TableInfo | None = field(default=None, name="lobby")
    content: bytes = b""
    content_patch: View = {}
    """In place of `content`: what has changed in it, so that a large file is stored once."""
    state_patch: View = {}
    view_patch: View = {}
    overlays: dict[Role, View] = {}
    """For each private role whose has changed: the patch from the public game view to its own."""
    prompts: dict[Role, Asked] | None = None
    """All that are open, if they have changed."""
    undone: int = 1
    """How many commands an undo takes back."""
    timer: float | None = None
    """The seconds left on the turn timer, if this record sets it."""
    extension: float = 0
    """How many of those were granted for playback."""
    deleted_chat: int = 0
    """The record whose chat line this one deletes."""
    counter: str = ""
    """An allowance that this record uses besides its player's own."""

    def entered(self, before: bytes) -> bytes:
        """The ledger of draws, with this record's added."""
        public = (event for n, event in enumerate(self.events) if n not in self.audiences)
        return ledger.entered(before, self.seq, self.draws, public)

    def update(self, table: str, roles: frozenset[Role], patch: View | None = None) -> Update:
        """This record for a viewer with these roles, with the spectators' patch by default."""
        events = self.events
        if self.audiences:
            events = [
                event
                for index, event in enumerate(events)
                if index not in self.audiences or self.audiences[index] & roles
            ]
        patch = self.view_patch if patch is None else patch
        return {"type": "update", "table": table, "seq": self.seq, "events": events, "patch": patch}


class Standing(Struct, frozen=True, array_like=True, gc=False):
    """A command that can still be undone, with the encoded patch that undoes it."""

    player: str
    role: Role
    inverse: bytes


class TableState(Struct, kw_only=True):
    """What a table's records add up to. Stored from time to time, as a snapshot."""

    info: TableInfo = field(name="lobby")
    seq: int = 0
    content: bytes = b""
    """An encoded `Content`, which stays compact because it is seldom read."""
    position: View = {}
    """The game's dumped `state`, and the `version` that dumped it."""
    view: View = {}
    drawn: int = 0
    standing: list[Standing] = []
    receipts: dict[str, bytearray] = {}
    play_seq: int = 0
    taken_back: int = 0
    """Commands that were undone, and in whose place none has been given yet."""
    still_seq: int = 0
    """Play has stood still since this record, whose time was `play_time`."""
    play_time: float = 0
    seats_seq: int = 0
    overlays: dict[Role, View] = {}
    prompts: dict[Role, Asked] = {}
    last_moves: dict[Role, int] = {}
    content_seq: int = 0
    timer: float = 0
    """The seconds that were left on the turn timer at record `timer_seq`."""
    timer_seq: int = 0
    extension: float = 0
    deleted_chat: list[int] = []
    edited: int = 0
    ledger: bytes = b""
    counts: dict[str, int] = {}


T = TypeVar("T", Record, TableState, Content)


def seal(value: T) -> bytes:
    body = msgspec.msgpack.encode(value)
    return zlib.crc32(body).to_bytes(4) + body


def unseal(kind: type[T], data: bytes) -> T:
    if type(data) is not bytes or zlib.crc32(body := data[4:]).to_bytes(4) != data[:4]:
        raise Damaged(f"a {kind.__name__.lower()} does not match its checksum")
    try:
        return msgspec.msgpack.decode(body, type=kind)
    except msgspec.DecodeError as error:
        raise Damaged(f"a {kind.__name__.lower()} cannot be decoded: {error}") from None


def plain_content(content: bytes) -> View:
    return msgspec.structs.asdict(unseal(Content, content))


def patched_content(content: bytes, patch: View) -> bytes:
    return seal(Content(**merge(plain_content(content), patch)))
