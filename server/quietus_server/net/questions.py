"""Reads that a game's rules answer, about the present position or a past one."""

import secrets
from collections.abc import Callable
from random import Random
from typing import Any

from quietus_core.game import Role
from quietus_protocol.errors import RequestError
from quietus_protocol.requests import Ask, Choices, Hint, Imagine
from quietus_server.bots.job import BotJob
from quietus_server.bots.playouts import open_team_of
from quietus_server.bots.pool import BotPool, job_for
from quietus_server.live.audience import Viewer
from quietus_server.live.table import LiveTable
from quietus_server.net.answers import Answers, Key
from quietus_server.net.reads import require_seat, roles_in_replay
from quietus_server.node import Node
from quietus_server.stored.tables import events_for
from quietus_server.table.draft import Caller, forbidden
from quietus_server.table.names import checked_text
from quietus_server.table.rules import daily, orders
from quietus_server.table.rules.play import require_holder, require_roles

Reply = dict[str, Any]


class Questions:
    def __init__(self, node: Node, bot_pool: BotPool) -> None:
        self._node, self._bot_pool = node, bot_pool
        self._answers = Answers(node.runner)

    async def choices(self, live: LiveTable, viewer: Viewer, request: Choices) -> Reply:
        table, role = live.table, request.role
        if request.seq is None:
            require_seat(viewer)
            require_holder(table.info, viewer.caller.player, role)
            if table.info.status != "playing" or table.info.paused:
                return {"choices": [], "seq": table.seq}
        else:
            _require_advisable(live, viewer, role)
        game = table.game
        offer = (request.brief and game.info.brief_choices) or game.choices

        def work(state: Any) -> Any:
            return [choice.plain() for choice in offer(state, role)]

        key = ("brief choices" if request.brief else "choices", role)
        return await self._answer(live, viewer, request.seq, "choices", key, work)

    async def ask(self, live: LiveTable, viewer: Viewer, request: Ask) -> Reply:
        game, limit = live.table.game, self._node.settings.limits.command
        question = checked_text(request.question, "A question", limit)
        roles = viewer.roles if request.seq is None else roles_in_replay(live, viewer)
        roles = frozenset() if game.info.no_secrets else roles
        key = (f"ask {question.split()[0]}", roles, question)
        return await self._answer(
            live, viewer, request.seq, "answer", key, lambda state: game.ask(state, roles, question)
        )

    async def intents(self, live: LiveTable, viewer: Viewer) -> Reply:
        table = live.table
        info, position, seq = table.info, table.position, table.seq
        allowed = orders.instructable(live.draft(viewer.caller, ""))
        key = ("intents", live.copy, seq, allowed)
        found = await self._answers.get(
            live.id, key, viewer.peer.codec, lambda: orders.intents(info, position, allowed)
        )
        return {"intents": found, "seq": seq}

    async def hint(self, live: LiveTable, viewer: Viewer, request: Hint, address: str) -> Reply:
        if (seq := request.seq) is None:
            seq, job = live.table.seq, await self._present_job(live, viewer, request)
        else:
            job = await self._past_job(live, viewer, request, seq)
        move = await self._bot_pool.think(job, attended=True, asker=address or viewer.caller.player)
        await declare_help(live, viewer.caller, "takes a hint")
        return move._asdict() | {"seq": seq}

    async def imagine(self, live: LiveTable, viewer: Viewer, request: Imagine) -> Reply:
        table, roles, game = live.table, viewer.roles, live.table.game
        require_seat(viewer)
        if (redeal := game.info.redeal) is None or any(each.secret for each in game.info.options):
            raise RequestError("bad_request", "This game gives no states to look ahead with.")
        position, reply = table.position, {"seq": table.seq, "version": game.info.version}

        def work() -> Reply:
            state = game.dump(redeal(position.state, roles, Random(secrets.randbits(128))))
            options = {"options": table.content.options} if request.options else {}
            return {"state": state} | options

        return reply | await self._node.runner.read(work, live.id, "imagine")

    async def _present_job(self, live: LiveTable, viewer: Viewer, request: Hint) -> BotJob:
        table, player = live.table, viewer.caller.player
        require_seat(viewer)
        if request.role is not None:
            require_holder(table.info, player, request.role)
        held = table.info.held_by(player)
        roles = _to_advise(live, request, table.whole_view["waiting"], held)
        job = job_for(table, table.game.info.default_bot, held, roles)
        return job._replace(events=await events_for(self._node.journal, table, held))

    async def _past_job(self, live: LiveTable, viewer: Viewer, request: Hint, seq: int) -> BotJob:
        table = live.table
        if request.role is not None:
            _require_advisable(live, viewer, request.role)
        position = await live.positions.at(table, seq)
        waiting = await self._node.runner.read(
            lambda: list(table.game.waiting(position.state)), live.id, "waiting"
        )
        roles = _to_advise(live, request, waiting, known := _advisable(live, viewer))
        # The bot is shown no more than the seat was.
        held = [role for role in open_team_of(table.info.roles, roles[0]) if role in known]
        job = job_for(table, table.game.info.default_bot, held, [r for r in roles if r in held])
        return job._replace(position=position.data, orders={})

    async def _answer(
        self,
        live: LiveTable,
        viewer: Viewer,
        past: int | None,
        field: str,
        key: Key,
        work: Callable[[Any], Any],
    ) -> Reply:
        table = live.table
        if past is None:
            seq, since, position = table.seq, table.state.play_seq, table.position
        else:
            seq, since, position = past, past, await live.positions.at(table, past)
        answer = await self._answers.get(
            live.id, (*key, live.copy, since), viewer.peer.codec, lambda: work(position.state)
        )
        return {field: answer, "seq": seq}


async def declare_help(live: LiveTable, caller: Caller, deed: str) -> None:
    if (attempt := live.table.info.attempt) and not attempt.hints:
        await live.submit(caller, "hint", lambda draft: daily.declare_hint(draft, deed), None)


def _to_advise(live: LiveTable, request: Hint, waiting: list[Role], own: list[Role]) -> list[Role]:
    known = live.table.info.roles
    roles = [r for r in waiting if r in own and request.role in (None, r) and known[r].bots]
    if not roles:
        when = "right now" if request.seq is None else "at that point"
        raise RequestError("not_your_turn", f"There is nothing for you to decide {when}.")
    return roles


def _advisable(live: LiveTable, viewer: Viewer) -> list[Role]:
    """The roles whose past choices a viewer may see: their own, and after the end all open ones."""
    info, known = live.table.info, roles_in_replay(live, viewer)
    over = info.status == "over"
    return [r for r, each in info.roles.items() if r in known or (over and not each.private)]


def _require_advisable(live: LiveTable, viewer: Viewer, role: Role) -> None:
    info = live.table.info
    if require_roles(info, [role])[0] not in _advisable(live, viewer):
        raise forbidden(f"You do not play {info.labels([role])}.")
