"""Works on reviews in one process of the lowest priority, for as long as people ask about them."""

import asyncio
from collections import deque
from dataclasses import dataclass, field
from typing import Any

from quietus_core.game import Role, View
from quietus_protocol.errors import RequestError
from quietus_protocol.patch import merge
from quietus_server.bots.playouts import PlayoutJob, playout_bot
from quietus_server.bots.worker import Worker
from quietus_server.logs import log
from quietus_server.node import Node
from quietus_server.past.review import Review, Side, Step
from quietus_server.recent import Recent
from quietus_server.stored.tables import records_after
from quietus_server.table.draft import Draft
from quietus_server.table.records import PLAY
from quietus_server.table.results import headline_of
from quietus_server.table.rules import forks
from quietus_server.table.rules.play import require_roles
from quietus_server.table.table import Table

_KEPT = 32
_ATTENTION_SECONDS = 15


@dataclass
class _Case:
    review: Review
    job: PlayoutJob
    asked: dict[Side, float] = field(default_factory=dict)
    failed: bool = False


class Reviewer:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._cases: Recent[tuple[str, float], _Case] = Recent(_KEPT)
        """By table and time of its last move, since a deleted table's id can be used again."""
        self._queue: deque[_Case] = deque()

    async def report(self, draft: Draft, role: Role | None) -> dict[str, Any]:
        forks.require_reviewable(draft)
        info, table = draft.info, draft.table
        role = (require_roles(info, [role]) if role else forks.own_roles(draft) or [*info.roles])[0]
        side = Side(role, info.roles[role].team) if info.has_teams() else Side("", "")
        key = info.id, table.state.play_time
        case = self._cases.pop(key, None) or await self._open(table)
        if case.failed:
            raise RequestError("internal", "The bots could not play this game out. Try again.")
        case = self._cases.put(key, self._cases.get(key, case))
        case.asked[side] = self._node.steady()
        report = case.review.report(side)
        if not report["done"] and not any(each is case for each in self._queue):
            self._enqueue(case)
        whose = info.labels([role]) if side.role else "the team"
        return report | {"side": whose, "bot": playout_bot(table.game)}

    def _enqueue(self, case: _Case) -> None:
        if len(self._queue) >= _KEPT:
            raise RequestError("rate_limited", "The server is busy with other reviews.", 5)
        self._queue.append(case)
        if len(self._queue) == 1:
            self._node.spawn(self._work())

    async def _open(self, table: Table) -> _Case:
        info, steps = table.info, list[Step]()
        position: View = {}
        view: View = {}
        async for record in records_after(self._node.journal, info.id, 0):
            position, view = merge(position, record.state_patch), merge(view, record.view_patch)
            if record.kind == "undo":
                del steps[-record.undone :]
            elif record.kind in PLAY:
                reached = headline_of(info, view).round
                steps.append(Step(record.seq, reached, record.role, record.command, position))
        job = PlayoutJob(info.game, table.state.content, {}, info.roles, (), info.commitment, 0, 0)
        return _Case(Review(steps, view["outcome"]["result"]), job)

    async def _work(self) -> None:
        """Reviews take turns, so a long one holds up no other."""
        worker = Worker()
        try:
            while self._queue:
                more = await self._advance(worker, self._queue[0])
                case = self._queue.popleft()
                if more:
                    self._queue.append(case)
        finally:
            worker.kill()
            await asyncio.to_thread(worker.stop)

    async def _advance(self, worker: Worker, case: _Case) -> bool:
        node = self._node
        sides = [s for s, asked in case.asked.items() if node.steady() - asked < _ATTENTION_SECONDS]
        if not (wanted := next(filter(None, map(case.review.wanted, sides)), None)):
            return False
        sample, count = wanted
        job = case.job._replace(
            position=sample.step.position,
            script=sample.script,
            first=len(sample.results),
            most=count,
        )
        try:
            results, seconds = await asyncio.to_thread(
                worker.solve, job, node.settings.limits.bot_seconds * 4
            )
        except Exception:
            log.exception("review failed", game=job.game)
            case.failed = True
            return False
        sample.results += results
        case.review.seconds += seconds
        return True
