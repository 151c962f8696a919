"""Requests that read a table, or pass through it, and store nothing."""

import secrets
from random import Random
from typing import Any

import msgspec

from quietus_protocol import pushes
from quietus_protocol.errors import RequestError
from quietus_protocol.requests import Ask, Choices, Hint, History, Imagine, Signal, Status
from quietus_server.bots.pool import BotPool, job_for
from quietus_server.live.audience import Viewer
from quietus_server.live.storage import events_for, sealed_after
from quietus_server.live.table import LiveTable
from quietus_server.node import Node
from quietus_server.table.draft import forbidden
from quietus_server.table.names import checked_text
from quietus_server.table.records import Record, unseal
from quietus_server.table.rules.play import require_holder
from quietus_server.table.status import status as table_status

_HISTORY_PAGE = 500
_SIGNAL_BYTES = 2000


async def history(node: Node, live: LiveTable, viewer: Viewer, request: History) -> dict[str, Any]:
    seq, over = live.table.seq, live.table.info.status == "over"
    limit = min(request.limit, _HISTORY_PAGE, seq - request.after)
    room = node.settings.limits.unsent_bytes // 4
    updates, draws, roles = [], {}, viewer.roles
    if request.private and over and live.table.game.info.opens_at_end:
        roles = frozenset(live.table.info.roles)
    async for data in sealed_after(node.journal, live.id, request.after, limit):
        record = unseal(Record, data)
        updates.append(update := dict(live.table.update(record, roles)))
        if request.private and (own := roles & record.overlays.keys()):
            update["private"] = {role: record.overlays[role] for role in sorted(own)}
        if record.draws:
            draws[str(record.seq)] = record.draws
        if (room := room - len(data)) < 0:
            break
    # Until the end, a draw could give away a hidden card.
    return {"updates": updates, "seq": seq} | ({"draws": draws} if over else {})


async def status(live: LiveTable, viewer: Viewer, request: Status) -> dict[str, Any]:
    await live.presence.settled()
    return table_status(live.draft(viewer.caller, ""), menus=request.menus)


def choices(live: LiveTable, viewer: Viewer, request: Choices) -> dict[str, Any]:
    table = live.table
    _require_seat(viewer)
    require_holder(table.info, viewer.caller.player, request.role)
    open_to_moves = table.info.status == "playing" and not table.info.paused
    offered = table.game.choices(table.game_state, request.role) if open_to_moves else []
    return {"choices": [choice.plain() for choice in offered], "seq": table.seq}


def ask(node: Node, live: LiveTable, viewer: Viewer, request: Ask) -> dict[str, Any]:
    table = live.table
    question = checked_text(request.question, "A question", node.settings.limits.command)
    return {"answer": table.game.ask(table.game_state, viewer.roles, question), "seq": table.seq}


async def hint(
    node: Node, bot_pool: BotPool, live: LiveTable, viewer: Viewer, request: Hint, address: str
) -> dict[str, Any]:
    table, player = live.table, viewer.caller.player
    _require_seat(viewer)
    if request.role is not None:
        require_holder(table.info, player, request.role)
    roles = [
        role
        for role in table.whole_view["waiting"]
        if role in viewer.roles and request.role in (None, role) and table.info.roles[role].bots
    ]
    if not roles:
        raise RequestError("not_your_turn", "There is nothing for you to decide right now.")
    seq, held = table.seq, table.info.held_by(player)
    job = job_for(table, table.game.info.default_bot, held, roles)
    job = job._replace(events=await events_for(node.journal, table, held))
    move = await bot_pool.think(job, attended=True, asker=address or player)
    return move._asdict() | {"seq": seq}


def imagine(live: LiveTable, viewer: Viewer, request: Imagine) -> dict[str, Any]:
    table, game_info = live.table, live.table.game.info
    _require_seat(viewer)
    if game_info.redeal is None or any(option.secret for option in game_info.options):
        raise RequestError("bad_request", "This game gives no states to look ahead with.")
    game_state = table.game.dump(
        game_info.redeal(table.game_state, viewer.roles, Random(secrets.randbits(128)))
    )
    reply = {"seq": table.seq, "version": game_info.version, "state": game_state}
    return reply | ({"options": table.content.options} if request.options else {})


def signal(live: LiveTable, viewer: Viewer, request: Signal) -> dict[str, Any]:
    if viewer.caller.spectator:
        raise forbidden("Only players can point at the board.")
    if len(msgspec.json.encode(request.data)) > _SIGNAL_BYTES:
        raise RequestError("bad_request", f"A signal can hold {_SIGNAL_BYTES} bytes at most.")
    fields = {"player": viewer.caller.player, "data": request.data}
    live.audience.tell(pushes.signal(live.id, request.kind, **fields), but=viewer)
    live.announce({"kind": request.kind, **fields})
    return {}


def _require_seat(viewer: Viewer) -> None:
    if viewer.caller.spectator:
        raise forbidden("You are watching. To play, you need the invite link.")
