"""What happens at a table with nobody asking: bots' moves, the turn timer, and expiry.

Each table stores when it is next due. A node claims it by pushing that time forward, which only
saves repeated work: if two nodes do the same thing, one append wins.
"""

import asyncio
from contextlib import suppress

from quietus_core.game import Move, Refused
from quietus_protocol.errors import RequestError
from quietus_protocol.requests import Act
from quietus_server.hub import Hub
from quietus_server.journal.interface import Unavailable
from quietus_server.live import LiveTable
from quietus_server.logs import log
from quietus_server.node import Node
from quietus_server.storage import bots_to_move
from quietus_server.table import play, seating
from quietus_server.table.draft import Caller, Draft
from quietus_server.table.lobby import BOT_PREFIX
from quietus_server.table.records import Damaged
from quietus_server.thinkers import Thinkers, puzzle_for

_ATTEMPTS = 3
_POLL_SECONDS = 0.5
_EXPIRY_SECONDS = 3600
_SERVER = Caller("", "The server", bot=True)


class Clockwork:
    def __init__(self, node: Node, thinkers: Thinkers) -> None:
        self.hub = Hub(node, self.wake)
        self._node = node
        self._thinkers = thinkers
        self._woken: dict[str, bool] = {}
        """The tables being attended to, and whether each needs another look afterwards."""
        self._thinking: dict[str, float] = {}
        """The tables that wait for a bot's move, and since when."""

    def wake(self, table_id: str) -> None:
        if table_id not in self._woken:
            self._node.spawn(self._attend(table_id))
        self._woken[table_id] = True

    async def claim_due(self) -> None:
        """Take on due tables, for ever."""
        settings = self._node.settings
        while True:
            now, room = self._node.clock(), settings.limits.bot_queue
            until, journal = now + settings.lease, self._node.journal
            slow = [key for key, since in self._thinking.items() if now - since > _POLL_SECONDS]
            with suppress(Unavailable):
                # Or else a busy cluster would think every move out on every node.
                if slow and journal.shared:
                    await journal.renew(slow, until)
                for table_id in await journal.claim_due(now, until, room):
                    self.wake(table_id)
            await asyncio.sleep(_POLL_SECONDS)

    async def expire(self) -> None:
        """Delete the tables that the operator does not want kept, for ever."""
        settings = self._node.settings
        while True:
            for over, age in ((True, settings.expire_finished), (False, settings.expire_abandoned)):
                if age is not None:
                    await self._expire(over, self._node.clock() - age)
            await asyncio.sleep(_EXPIRY_SECONDS)

    async def _expire(self, over: bool, before: float) -> None:
        with suppress(Unavailable):
            for table_id in await self._node.journal.expire(over=over, before=before):
                log.info("table expired", table=table_id, finished=over)
                self.hub.forget(table_id)

    async def _attend(self, table_id: str) -> None:
        try:
            # Whatever stops this, the table stays due and is claimed again.
            with suppress(Unavailable, RequestError, Damaged):
                async with self.hub.using(table_id) as live:
                    while self._woken[table_id]:
                        self._woken[table_id] = False
                        await self._step(live)
        finally:
            del self._woken[table_id]

    async def _step(self, live: LiveTable) -> None:
        view = live.table.memory.view
        if view.get("deadline", float("inf")) <= self._node.clock():
            await live.submit(_SERVER, "time_out", seating.time_out, None)
        elif roles := bots_to_move(view):
            holder = live.table.lobby.seats[roles[0]]
            for attempt in range(_ATTEMPTS):
                if await self._play(live, holder, attempt):
                    return
            bot = holder.removeprefix(BOT_PREFIX)
            await live.submit(_SERVER, "retire", lambda draft: seating.retire_bot(draft, bot), None)

    async def _play(self, live: LiveTable, holder: str, attempt: int) -> bool:
        """Returns False if the bot is at fault."""
        table, bot = live.table, holder.removeprefix(BOT_PREFIX)
        roles = [
            role for role in bots_to_move(table.memory.view) if table.lobby.seats[role] == holder
        ]
        if not roles:
            return True
        at, seats = table.memory.play_seq, table.lobby.held_by(holder)
        held = table.lobby.played_with(roles[0])
        puzzle = puzzle_for(table, bot, held, [role for role in roles if role in held], attempt)

        def rule(draft: Draft, move: Move) -> None:
            unchanged = table.memory.play_seq == at and draft.lobby.held_by(holder) == seats
            if unchanged and bots_to_move(draft.view):
                if move.role not in held:
                    raise Refused("illegal", "The bot moved a role that it does not play.")
                play.act(draft, Act(role=move.role, command=move.command))

        self._thinking[live.id] = self._node.clock()
        try:
            move = await self._thinkers.think(puzzle, attended=bool(live.presence.online()))
            await live.submit(Caller(holder, bot, bot=True), "act", lambda d: rule(d, move), None)
        except (Unavailable, Damaged):
            raise
        except Exception as error:
            if isinstance(error, RequestError) and error.code != "bad_request":
                raise
            log.exception("bot failed", table=live.id, bot=bot, attempt=attempt + 1)
            return False
        finally:
            del self._thinking[live.id]
        return True
