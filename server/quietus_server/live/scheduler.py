"""What happens at a table with nobody asking: bots' moves, the turn timer, and side tables.

A node looks after the tables that it has viewers for. For the rest, each table stores when it is
next due, and a node claims it by pushing that time forward. Both only save repeated work: if two
nodes do the same thing, one append wins.
"""

import asyncio
from contextlib import suppress

from quietus_core.game import Move, Refused
from quietus_protocol.errors import RequestError
from quietus_protocol.requests import Act
from quietus_server.bots.pool import BotPool, job_for
from quietus_server.journal.interface import Unavailable
from quietus_server.live.hub import Hub
from quietus_server.live.opening import TableOpener
from quietus_server.live.side_tables import SideTables
from quietus_server.live.table import LiveTable, NoSuchTable
from quietus_server.logs import log
from quietus_server.node import Node
from quietus_server.stored.tables import bots_to_move, events_for, has_side_work
from quietus_server.table.draft import SERVER, Caller, Draft
from quietus_server.table.info import BOT_PREFIX, REVISION
from quietus_server.table.records import Damaged
from quietus_server.table.rules import absence, play, seating

_ATTEMPTS = 3
_POLL_SECONDS = 0.5
_SIDE_SECONDS = 3600
"""Side tables are looked at whenever something changes, and this often in case that was missed."""
_STALLED_LEASES = 5
_QUEUE_SECONDS, _LONGEST_QUEUE = 0.05, 600


class Scheduler:
    def __init__(self, node: Node, bot_pool: BotPool) -> None:
        self.hub = Hub(node, self.wake)
        node.hear = self.hub.signalled
        self._node = node
        self._bot_pool = bot_pool
        self._sides = SideTables(self.hub, TableOpener(node, None))
        self._woken: dict[str, bool] = {}
        """The tables being attended to, and whether each needs another look afterwards."""
        self._claimed: set[str] = set()
        self._thinking: dict[str, float] = {}
        """The tables that wait for a bot's move, and since when."""
        self._queue_end = 0.0
        self._trouble = ""

    def wake(self, table_id: str) -> None:
        attended, self._woken[table_id] = table_id in self._woken, True
        if not attended:
            self._node.spawn(self._attend(table_id))

    async def claim_due(self) -> None:
        """Take on due tables, for ever."""
        while True:
            try:
                await self._claim()
                if await self._node.journal.healthy():
                    self._node.uptime.confirm()
            except Unavailable as error:
                self._report(error)
            else:
                self._trouble = ""
                for live in self.hub.loaded():
                    if live.audience.viewers and self._is_overdue(live):
                        self.wake(live.id)
            await asyncio.sleep(_POLL_SECONDS)

    async def _claim(self) -> None:
        node, journal = self._node, self._node.journal
        now, began = node.clock(), node.steady() - _POLL_SECONDS
        until = now + node.settings.lease
        # Or else a busy cluster would think every move out on every node.
        if journal.shared and (slow := [key for key, at in self._thinking.items() if at < began]):
            await journal.renew(slow, until)
        for table_id in await journal.claim_due(now, until, node.settings.limits.bot_queue):
            self._claimed.add(table_id)
            self.wake(table_id)

    def _is_overdue(self, live: LiveTable) -> bool:
        """The stored due time is Unix time, so a table that people watch does not rely on it."""
        state, timer = live.table.state, live.timer
        if (look := timer.next_look(state)) is not None and (look <= 0 or timer.has_drifted(state)):
            return True
        stalled = self._node.uptime() - live.attended > _STALLED_LEASES * self._node.settings.lease
        return stalled and (bool(bots_to_move(live.table.whole_view)) or live.unfinished_work)

    def _report(self, error: Exception) -> None:
        if (why := str(error)) != self._trouble:
            log.warning("timers and bots wait", why=why)
        self._trouble = why

    async def _attend(self, table_id: str) -> None:
        # Whatever stops this, the table stays due and is claimed again. Damage is logged as found.
        try:
            with suppress(NoSuchTable, Damaged):
                async with self.hub.using(table_id) as live:
                    while self._woken[table_id]:
                        self._woken[table_id] = False
                        live.attended, live.unfinished_work = self._node.uptime(), True
                        await self._step(live)
                        live.unfinished_work = False
        except Unavailable as error:
            self._report(error)
        except RequestError as error:
            if error.code == "rate_limited":
                await self._join_queue(table_id)
            else:
                log.warning("table cannot go on yet", table=table_id, code=error.code)
        finally:
            del self._woken[table_id]
            self._claimed.discard(table_id)

    async def _join_queue(self, table_id: str) -> None:
        """The bots are busy. Tables ask again one by one, or loading them would be all our work."""
        now = self._node.clock()
        self._queue_end = min(max(self._queue_end, now) + _QUEUE_SECONDS, now + _LONGEST_QUEUE)
        with suppress(Unavailable):
            await self._node.journal.renew([table_id], self._queue_end)

    async def _step(self, live: LiveTable) -> None:
        if live.table.info.revision < REVISION and bots_to_move(live.table.whole_view):
            await live.submit_if_needed("upgrade", _store_upgrade)
        await self._tend(live)
        if has_side_work(live.table.info, live.table.state.view) or live.table.info.parent:
            await self._sides.update(live)
        if roles := bots_to_move(live.table.whole_view):
            holder = live.table.info.seats[roles[0]]
            for attempt in range(_ATTEMPTS):
                if await self._play(live, holder, attempt):
                    return
            bot = holder.removeprefix(BOT_PREFIX)
            await live.submit(SERVER, "retire", lambda draft: seating.retire_bot(draft, bot), None)
        elif live.id in self._claimed:
            self._claimed.remove(live.id)
            await self._put_off(live)

    async def _tend(self, live: LiveTable) -> None:
        info = live.table.info
        if not (info.settings.timer or info.covered or info.resting):
            return
        # Who is online, and how long the timer has run, may be known only to other nodes.
        await live.presence.settled()

        def rule(draft: Draft) -> None:
            watched = bool(live.audience.viewers)
            absence.tend(draft)
            if not draft.changed and (watched or not live.presence.elsewhere()):
                live.timer.store(draft, watched=watched)

        await live.submit_if_needed("time_out", rule)

    async def _put_off(self, live: LiveTable) -> None:
        """The table was claimed, and has nothing to do yet."""
        state = live.table.state
        waits = [live.timer.next_look(state)]
        waits += [_SIDE_SECONDS] if has_side_work(state.info, state.view) else []
        if known := [wait for wait in waits if wait is not None]:
            await self._node.journal.renew([live.id], self._node.clock() + min(known))

    async def _play(self, live: LiveTable, holder: str, attempt: int) -> bool:
        """Returns False if the bot is at fault."""
        table, bot = live.table, holder.removeprefix(BOT_PREFIX)
        roles = [
            role for role in bots_to_move(table.whole_view) if table.info.seats[role] == holder
        ]
        if not roles:
            return True
        at, seats, orders = table.state.play_seq, table.info.held_by(holder), table.info.orders
        held = table.info.played_with(roles[0])
        job = job_for(table, bot, held, [role for role in roles if role in held], attempt)

        def unchanged() -> bool:
            now = table.state.play_seq, table.info.held_by(holder), table.info.orders
            return now == (at, seats, orders)

        def rule(draft: Draft, move: Move) -> None:
            if unchanged() and bots_to_move(draft.whole_view):
                if move.role not in held or absence.needs_its_person(draft.view, move.role):
                    raise Refused("illegal", "The bot moved a role that it does not play.")
                play.act(draft, Act(role=move.role, command=move.command))

        self._thinking[live.id] = self._node.steady()
        try:
            job = job._replace(events=await events_for(self._node.journal, table, held))
            move = await self._bot_pool.think(job, attended=bool(live.presence.online()))
            await live.submit(Caller(holder, bot, bot=True), "act", lambda d: rule(d, move), None)
            if not unchanged():
                self.wake(live.id)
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


def _store_upgrade(draft: Draft) -> None:
    """What a draft learns of an old table may show that its bots have nothing to do."""
    draft.silent = draft.info.revision != draft.table.info.revision
