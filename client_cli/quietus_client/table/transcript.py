"""A table's log and chat, of which the older part is fetched when it is asked for."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Self

from quietus_client.sdk.client import Client

Event = dict[str, Any]

REVISED = "The server's record of this table was restored or edited; the log shows it as it is."


class Line(NamedTuple):
    seq: int
    event: Event


class Transcript:
    def __init__(self, after: int = 0) -> None:
        self.lines: list[Line] = []
        self.after = after
        """The updates up to this one have not been fetched."""

    @classmethod
    async def fetch(cls, client: Client) -> Self:
        whole = cls(client.seq)
        await whole.complete(client)
        return whole

    @property
    def chat(self) -> list[Line]:
        return [line for line in self.lines if line.event["type"] == "chat"]

    def add(self, seq: int, events: Iterable[Event]) -> None:
        for event in events:
            if event["type"] == "chat_deleted":
                self.lines = [line for line in self.lines if not _deletes(event, line)]
            if event["text"]:
                self.lines.append(Line(seq, event))

    async def complete(self, client: Client) -> None:
        earlier = Transcript()
        if self.after:
            async for update in client.history():
                if update["seq"] > self.after:
                    break
                earlier.add(update["seq"], update["events"])
        if self.after:
            self.lines, self.after = earlier.lines + self.lines, 0


def _deletes(deletion: Event, line: Line) -> bool:
    return bool(line.seq == deletion["seq"] and line.event["type"] == "chat")
