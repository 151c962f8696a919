"""Ties a command to the position that its giver had before them."""

from typing import NamedTuple

from quietus_client.games.registry import hooks_of
from quietus_client.sdk.client import Client
from quietus_core.game import Role, View
from quietus_protocol.errors import RequestError


class Seen(NamedTuple):
    seq: int
    view: View

    def asks_the_same(self, other: "Seen", role: Role) -> bool:
        """Whether the role has the same prompt in both positions, or none in either."""
        return prompt_id(self.view, role) == prompt_id(other.view, role)


def prompt_id(view: View, role: Role) -> str | None:
    found: str | None = view.get("prompts", {}).get(role, {}).get("id")
    return found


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
        base, client = seen or self.shown, self._client
        # One's own move may open a new prompt, which a key pressed earlier must not answer.
        seen = self._latest(base) if self._own.asks_the_same(base, role) else base
        self.commanding = True
        try:
            await act_as_seen(client, role, command, seen.view, seen.seq)
        finally:
            self.commanding = False
        self._own = Seen(client.seq, client.view)

    async def undo(self, seen: Seen | None = None, *, turn: bool = False) -> None:
        await self._client.undo(at=self._latest(seen).seq, turn=turn)
        self._own = Seen(self._client.seq, self._client.view)

    def _latest(self, seen: Seen | None) -> Seen:
        return max(seen or self.shown, self._own, key=lambda each: each.seq)


async def act_as_seen(client: Client, role: Role, command: str, seen: View, at: int) -> None:
    """Raises `stale`, unless the game says that the command still means what it did."""
    stands = hooks_of(seen).still_stands
    while True:
        try:
            return await client.act(role, command, at=at)
        except RequestError as refusal:
            moved_on = refusal.code == "stale" and client.seq > at
            if not (moved_on and stands(seen, client.view, command)):
                raise
        at = client.seq
