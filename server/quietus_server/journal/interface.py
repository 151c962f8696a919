"""What a store must do."""

from collections.abc import Collection
from typing import Any, NamedTuple, Protocol

from msgspec import Struct

from quietus_server.table.records import Damaged


class Conflict(Exception):
    """That sequence number is taken, or the table is gone. Nothing was written."""


class Unavailable(Exception):
    """The store failed. If this was an append, it may or may not have been written."""


class Malformed(Unavailable):
    """The store's own structure is damaged, and has not been repaired."""


class StoreError(Exception):
    """The store cannot be opened or copied. The text tells the operator why."""


class Listing(Struct, frozen=True):
    """What lists of tables are made from. A member is a player, or another list's key."""

    over: bool
    public: bool
    members: list[str]
    summary: bytes


class Entry(Struct, frozen=True, gc=False):
    """A record, and what is stored in the same transaction. The first always has a listing."""

    table: str
    seq: int
    time: float
    record: bytes
    snapshot: bytes | None = None
    listing: Listing | None = None
    reschedule: bool = False
    due: float | None = None
    """With `reschedule`: when a timer or a bot next needs attention, if ever."""


class Listed(NamedTuple):
    summary: bytes
    updated: float
    table: str


class Stored(NamedTuple):
    """What the store knows of a table without reading its records."""

    id: str
    head: int
    updated: float
    damaged: bool
    listing: Listing


class Ban(NamedTuple):
    who: str
    """A player's id, or a network."""
    time: float
    reason: str


class Edit(Struct, frozen=True):
    """Changes to a table's past, and perhaps one more record, which are stored together."""

    table: str
    head: int | None
    """The table's last sequence number, if the edit depends on it."""
    records: list[tuple[int, bytes, bytes]] = []
    """For each: its number, what it must still hold, and what it is to hold."""
    snapshot: bytes | None = None
    listing: Listing | None = None
    """It also ends the table's being set aside."""
    entry: Entry | None = None


class Calendar(NamedTuple):
    """The time by which tables expire."""

    served: float = 0
    """Seconds that servers have counted."""
    latest: float = 0
    """The latest Unix time that any of their clocks has shown."""


class Upkeep(Protocol):
    """What the operator, erasure and expiry need. Every coroutine may raise `Unavailable`."""

    async def inventory(self, table: str | None = None) -> list[Stored]:
        """Every table, or just this one, in order of id."""

    async def size(self, table: str) -> int:
        """Bytes in the table's records and snapshot."""

    async def rows(self, table: str, after: int, limit: int) -> list[tuple[int, bytes]]:
        """Such records as there are, with their numbers, whatever is missing between them."""

    async def holding(self, text: bytes, tables: Collection[str]) -> list[str]:
        """Those of the tables in whose records these bytes occur."""

    async def edit(self, edit: Edit) -> None:
        """Store all of it, or raise `Conflict` if the table is not as it expects."""

    async def delete(self, table: str, head: int | None = None) -> bool:
        """Remove a table, unless it has moved on from `head`."""

    async def make_due(self, table: str) -> None:
        """Have a server attend to the table."""

    async def ban(self, ban: Ban) -> None: ...

    async def unban(self, who: str) -> bool: ...

    async def calendar(self) -> Calendar: ...

    async def advance(self, to: Calendar, in_use: Collection[str]) -> Calendar:
        """Move the calendar on, never back. Tables in use, or with new records, start to idle."""

    async def idle(self, *, over: bool, since: float) -> dict[str, int]:
        """The heads of the finished, or unfinished, tables that have idled since then or longer."""

    async def flaws(self) -> list[str]:
        """What is wrong with the store's own structure."""

    async def repair(self) -> None:
        """Mend that, as far as it can be done."""

    async def flush(self) -> None:
        """Clear what was replaced out of any write-ahead log, if nobody is reading it."""


class Listener(Protocol):
    """Hears from other nodes. Any of these calls may be missed."""

    def appended(self, table: str, seq: int) -> None: ...

    def signalled(self, table: str, signal: dict[str, Any]) -> None: ...

    def reconnected(self) -> None:
        """The store was out of reach, and calls were missed."""


class Journal(Protocol):
    """Every coroutine but `healthy` and `close` may raise `Unavailable`."""

    epoch: str
    """Changes when a backup is restored."""
    shared: bool
    """Whether other nodes may append too."""

    @property
    def repairs(self) -> int:
        """How often this journal has rebuilt its damaged store."""

    @property
    def upkeep(self) -> Upkeep: ...

    async def append(self, entry: Entry) -> None:
        """Return once the entry is durable, or raise `Conflict`."""

    async def give_way(self) -> None:
        """For between the steps of bulk work, which then go one by one, and after others' moves.

        A move takes several turns of the event loop, and would otherwise wait in each of them.
        """

    async def read(self, table: str, after: int, limit: int) -> list[bytes]:
        """Records in order, from number `after + 1`. Raises `Damaged` if any is missing."""

    async def snapshot(self, table: str) -> bytes | None:
        """The latest snapshot."""

    async def heads(self, tables: Collection[str]) -> dict[str, int]:
        """The last sequence number of each of these tables that exists."""

    async def unfinished(self, player: str | None, limit: int) -> list[Listed]:
        """A player's unfinished tables, or else the public ones, latest record first."""

    async def finished(self, player: str, limit: int) -> list[Listed]:
        """A player's finished tables, latest record first."""

    async def claim_due(self, now: float, until: float, limit: int) -> list[str]:
        """Tables that are due. Each is next due at `until`, so only one node gets it."""

    async def renew(self, tables: Collection[str], until: float) -> None:
        """Keep a claim: those of these tables that are due sooner become due at `until`."""

    async def set_aside(self, table: str) -> None:
        """Keep a damaged table's data, but never list, schedule or expire it."""

    async def edits(self) -> int:
        """A number that changes with every edit, deletion and ban."""

    async def bans(self) -> list[Ban]: ...

    def listen(self, listener: Listener) -> None: ...

    def announce(self, table: str, signal: dict[str, Any]) -> None:
        """Pass a signal to the other nodes, if it can be done."""

    async def healthy(self) -> bool:
        """Whether an append would be stored now."""

    async def close(self) -> None: ...


def require_whole(found: list[int], head: int, after: int, limit: int) -> None:
    """Raise `Damaged` unless a read found the very numbers that the table's head promises."""
    last = min(head, after + limit)
    for due, seq in enumerate(found, after + 1):
        if due > last:
            raise Damaged(f"record {seq} lies beyond the table's end")
        if seq != due:
            raise Damaged(f"record {due} is missing")
    if after + len(found) < last:
        raise Damaged(f"record {after + len(found) + 1} is missing")
