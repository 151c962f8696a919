"""Ties a command to the position that its giver had before them."""

from typing import NamedTuple

from quietus_client.games.campaign.staleness import act_as_seen
from quietus_client.sdk.client import Client
from quietus_core.game import Role, View


class Seen(NamedTuple):
    seq: int
    view: View


class SeenTracker:
    """What a person has seen of a table. They also know what their own commands led to."""

    def __init__(self, client: Client) -> None:
        self.shown = Seen(client.seq, client.view)
        self.commanding = False
        """Whether an update that arrives now is the result of the person's own command."""
        self._client = client
        self._own = Seen(0, {})

    def start_afresh(self, seen: Seen) -> None:
        """At another table, or after a restore, earlier numbers mean nothing."""
        self.shown, self._own = seen, Seen(0, {})

    async def act(self, role: Role, command: str, seen: Seen | None = None) -> None:
        """Refused as `stale` if play has moved on since `seen`, by default what is shown."""
        seen, client = self._latest(seen), self._client
        self.commanding = True
        try:
            await act_as_seen(client, role, command, seen.view, seen.seq)
        finally:
            self.commanding = False
        self._own = Seen(client.seq, client.view)

    async def undo(self, seen: Seen | None = None) -> None:
        await self._client.undo(at=self._latest(seen).seq)
        self._own = Seen(self._client.seq, self._client.view)

    def _latest(self, seen: Seen | None) -> Seen:
        return max(seen or self.shown, self._own, key=lambda each: each.seq)
