"""A game, update by update, and its file format."""

import json
from collections.abc import Iterable, Iterator
from functools import reduce
from pathlib import Path
from typing import Annotated, Any, Self, TypedDict

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from quietus_client.failure import Failure
from quietus_client.sdk.client import Client
from quietus_client.sdk.notices import Update
from quietus_core.game import View
from quietus_protocol.patch import merge

_FORMAT = "quietus-game"
_VERSION = 1
_MOST_BYTES = 256 * 1024 * 1024

_Side = Annotated[int, Meta(ge=1, le=2**53)]


class Entry(Struct, frozen=True, omit_defaults=True):
    """One line of the file. `draws` are `(sides, face)`, and known once the game is over.

    `private` has the overlays that change here, by role. `private_events`, if there are any, are
    shown in place of `events`, which stay public so that the dice can be checked.

    A simulation also keeps the `command` that caused the update, its `role`, and its `reason`.
    """

    seq: int
    events: list[dict[str, Any]]
    patch: View
    draws: list[tuple[_Side, int]] = []
    private: dict[str, View] = {}
    private_events: list[dict[str, Any]] = []
    role: str = ""
    command: str = ""
    reason: str = ""


class _Header(Struct, frozen=True):
    format: str
    version: int
    game: str
    table: str
    updates: int


class _Event(TypedDict):
    type: str
    text: str


class _Table(TypedDict):
    id: str
    game: str
    status: str
    commitment: str


class _View(TypedDict):
    table: _Table
    waiting: list[str]


class Recording:
    """`recording[i]` is the update at position `i`, from 0, with the views before and after it."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = list(entries)
        self._views: list[View] = [{}]
        public: View = {}
        overlays: dict[str, View] = {}
        for entry in self.entries:
            public, overlays = merge(public, entry.patch), overlays | entry.private
            patches = ({"game": each} for each in overlays.values() if "game" in public)
            self._views.append(reduce(merge, patches, public))

    def __len__(self) -> int:
        return len(self.entries)

    def __getitem__(self, index: int) -> Update:
        index = range(len(self))[index]
        entry = self.entries[index]
        events = entry.private_events or entry.events
        return Update(entry.seq, events, self._views[index], self._views[index + 1])

    def __iter__(self) -> Iterator[Update]:
        return (self[index] for index in range(len(self)))

    @classmethod
    async def fetch(cls, client: Client, *, private: bool = False) -> Self:
        """All that has happened at the table which the client follows.

        With `private`, its views hold the client's own secrets, and all those that a game opens.
        """
        while True:
            over = "outcome" in client.view
            recording = cls(
                [msgspec.convert(update, Entry) async for update in client.history(private=private)]
            )
            # Pages read before the game ended came without their draws.
            if over or "outcome" not in recording[-1].view:
                return recording
            await client.until(lambda view: "outcome" in view)

    def with_secrets(self, private: "Recording") -> Self:
        """This public recording, with what a private one of the same table adds to it."""
        return type(self)(
            replace(
                entry,
                private=own.private,
                private_events=own.events if own.events != entry.events else [],
            )
            for entry, own in zip(self.entries, private.entries, strict=False)
        )

    def encode(self) -> bytes:
        """JSON Lines: a header, and then one line for each update."""
        table = self[-1].view["table"]
        header = _Header(_FORMAT, _VERSION, table["game"], table["id"], len(self))
        return msgspec.json.Encoder().encode_lines([header, *self.entries])

    def write(self, path: Path) -> None:
        path.write_bytes(self.encode())

    @classmethod
    def read(cls, path: Path) -> Self:
        with path.open("rb") as file:
            return cls.decode(file.read(_MOST_BYTES + 1))

    @classmethod
    def decode(cls, data: bytes) -> Self:
        """Raises `Failure` unless this is a whole export. It does not check the dice."""
        if len(data) > _MOST_BYTES:
            raise Failure(f"The file is larger than any export: over {_MOST_BYTES >> 20} MiB.")
        text = data.decode(json.detect_encoding(data), "replace").replace("\r\n", "\n")
        numbered = enumerate(text.replace("\r", "\n").rstrip("\x1a\0").split("\n"), 1)
        lines = [(number, line) for number, line in numbered if line.strip()]
        header = _read_header(lines.pop(0)[1] if lines else "")
        recording = cls(_read_entry(line, number) for number, line in lines)
        for (number, _), update in zip(lines, recording, strict=True):
            try:
                msgspec.convert(update.view, _View)
            except msgspec.ValidationError as error:
                raise Failure(f"Line {number} does not describe a table: {error}.") from None
        last = recording[-1].seq if lines else 0
        if last < header.updates or not lines:
            raise Failure(f"The file is cut short: it ends at update {last} of {header.updates}.")
        if last > header.updates:
            raise Failure(f"The file goes on past its last update, which is {header.updates}.")
        return recording


def _read_header(line: str) -> _Header:
    if not line:
        raise Failure("The file is empty.")
    try:
        fields = msgspec.json.decode(line, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError):
        fields = {}
    if fields.get("format") != _FORMAT:
        raise Failure(
            "This is not a game as `quietus export` saves it: "
            f"its first line should be a JSON header, and is {line.strip()[:40]!r}."
        )
    if isinstance(version := fields.get("version"), int) and version > _VERSION:
        raise Failure("This export comes from a newer Quietus. Upgrade to read it.")
    try:
        return msgspec.convert(fields, _Header)
    except msgspec.ValidationError as error:
        raise Failure(f"The header on the first line is damaged: {error}.") from None


def _read_entry(line: str, number: int) -> Entry:
    try:
        entry = msgspec.json.decode(line, type=Entry)
        msgspec.convert(entry.events + entry.private_events, list[_Event])
    except msgspec.ValidationError as error:
        raise Failure(f"Line {number} is not an update: {error}.") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise Failure(f"Line {number} is damaged or cut short: {error}.") from None
    return entry
