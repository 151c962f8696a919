"""What a store must do."""

from collections.abc import Collection
from typing import Any, NamedTuple, Protocol

from msgspec import Struct


class Conflict(Exception):
    """That sequence number is taken, or the table is gone. Nothing was written."""


class Unavailable(Exception):
    """The store failed. If this was an append, it may or may not have been written."""


class StoreError(Exception):
    """The store cannot be opened or copied. The text tells the operator why."""


class Listing(Struct, frozen=True):
    """What lists of tables are made from."""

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

    async def append(self, entry: Entry) -> None:
        """Return once the entry is durable, or raise `Conflict`."""

    async def read(self, table: str, after: int, limit: int) -> list[bytes]:
        """Records in order, from number `after + 1`."""

    async def snapshot(self, table: str) -> bytes | None:
        """The latest snapshot."""

    async def heads(self, tables: Collection[str]) -> dict[str, int]:
        """The last sequence number of each of these tables that exists."""

    async def unfinished(self, player: str | None, limit: int) -> list[Listed]:
        """A player's unfinished tables, or else the public ones, latest record first."""

    async def claim_due(self, now: float, until: float, limit: int) -> list[str]:
        """Tables that are due. Each is next due at `until`, so only one node gets it."""

    async def renew(self, tables: Collection[str], until: float) -> None:
        """Keep a claim: those of these tables that are due sooner become due at `until`."""

    async def set_aside(self, table: str) -> None:
        """Keep a damaged table's data, but never list, schedule or expire it."""

    async def expire(self, *, over: bool, before: float) -> list[str]:
        """Delete the finished, or the unfinished, tables whose last record is older."""

    def listen(self, listener: Listener) -> None: ...

    def announce(self, table: str, signal: dict[str, Any]) -> None:
        """Pass a signal to the other nodes, if it can be done."""

    async def healthy(self) -> bool:
        """Whether an append would be stored now."""

    async def close(self) -> None: ...
