"""Requests that read a table, or pass through it, and store nothing."""

import secrets
from random import Random
from typing import Any

import msgspec

from quietus_core.game import Role
from quietus_protocol import pushes
from quietus_protocol.errors import RequestError
from quietus_protocol.requests import Ask, Choices, Hint, History, Imagine, Signal, Status
from quietus_server.bots.playouts import played_with
from quietus_server.bots.pool import BotPool, job_for
from quietus_server.live.audience import Viewer
from quietus_server.live.storage import events_for, sealed_after
from quietus_server.live.table import LiveTable
from quietus_server.node import Node
from quietus_server.past import ladder
from quietus_server.table.draft import Caller, forbidden
from quietus_server.table.names import checked_text
from quietus_server.table.records import Record, unseal
from quietus_server.table.rules import daily, orders
from quietus_server.table.rules.play import require_holder, require_roles
from quietus_server.table.status import status as table_status
from quietus_server.table.table import load_state

_HISTORY_PAGE = 500
_SIGNAL_BYTES = 2000


async def history(node: Node, live: LiveTable, viewer: Viewer, request: History) -> dict[str, Any]:
    seq, over = live.table.seq, live.table.info.status == "over"
    limit = min(request.limit, _HISTORY_PAGE, seq - request.after)
    room = node.settings.limits.unsent_bytes // 4
    updates, draws = [], {}
    roles = _roles_in_replay(live, viewer) if request.private else viewer.roles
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


async def status(node: Node, live: LiveTable, viewer: Viewer, request: Status) -> dict[str, Any]:
    await live.presence.settled()
    repeaters = await _repeaters(node, live, viewer)
    return table_status(live.draft(viewer.caller, ""), repeaters, menus=request.menus)


async def choices(live: LiveTable, viewer: Viewer, request: Choices) -> dict[str, Any]:
    table = live.table
    if request.seq is not None:
        game_state = await _past(live, request.seq)
        _require_advisable(live, viewer, request.role)
        offered = table.game.choices(game_state, request.role)
        return {"choices": [choice.plain() for choice in offered], "seq": request.seq}
    _require_seat(viewer)
    require_holder(table.info, viewer.caller.player, request.role)
    open_to_moves = table.info.status == "playing" and not table.info.paused
    offered = table.game.choices(table.game_state, request.role) if open_to_moves else []
    return {"choices": [choice.plain() for choice in offered], "seq": table.seq}


async def ask(node: Node, live: LiveTable, viewer: Viewer, request: Ask) -> dict[str, Any]:
    table = live.table
    question = checked_text(request.question, "A question", node.settings.limits.command)
    if request.seq is not None:
        game_state = await _past(live, request.seq)
        answer = table.game.ask(game_state, _roles_in_replay(live, viewer), question)
        return {"answer": answer, "seq": request.seq}
    return {"answer": table.game.ask(table.game_state, viewer.roles, question), "seq": table.seq}


async def hint(
    node: Node, bot_pool: BotPool, live: LiveTable, viewer: Viewer, request: Hint, address: str
) -> dict[str, Any]:
    table, player = live.table, viewer.caller.player
    if request.seq is None:
        _require_seat(viewer)
        if request.role is not None:
            require_holder(table.info, player, request.role)
        seq, position, waiting = table.seq, table.state.position, table.whole_view["waiting"]
        own = table.info.held_by(player)
    else:
        seq, position = request.seq, await live.positions.at(table, request.seq)
        if request.role is not None:
            _require_advisable(live, viewer, request.role)
        waiting = table.game.waiting(load_state(table.game, table.state.content, position))
        own = _advisable(live, viewer)
    roles = [
        r for r in waiting if r in own and request.role in (None, r) and table.info.roles[r].bots
    ]
    if not roles:
        when = "right now" if request.seq is None else "at that point"
        raise RequestError("not_your_turn", f"There is nothing for you to decide {when}.")
    if request.seq is None:
        held, events = own, await events_for(node.journal, table, own)
    else:
        # The bot is shown no more than the seat was.
        held, events = list(played_with(table.info.roles, roles[0])), []
        held = [role for role in held if role in own]
        roles = [role for role in roles if role in held]
    job = job_for(table, table.game.info.default_bot, held, roles)
    job = job._replace(position=position, events=events)
    move = await bot_pool.think(job, attended=True, asker=address or player)
    await declare_help(live, viewer.caller, "takes a hint")
    return move._asdict() | {"seq": seq}


async def declare_help(live: LiveTable, caller: Caller, deed: str) -> None:
    if (attempt := live.table.info.attempt) and not attempt.hints:
        await live.submit(caller, "hint", lambda draft: daily.declare_hint(draft, deed), None)


def intents(live: LiveTable, viewer: Viewer) -> dict[str, Any]:
    return {"intents": orders.intents(live.draft(viewer.caller, "")), "seq": live.table.seq}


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


async def _repeaters(node: Node, live: LiveTable, viewer: Viewer) -> list[str]:
    """Once a game runs, the answer can change only with its players."""
    info = live.table.info
    if info.status == "lobby":
        return await ladder.repeaters(node, live.draft(viewer.caller, ""))
    if info.attempt and live.repeaters[0] != (players := info.attempt.since):
        live.repeaters = players, await ladder.repeaters(node, live.draft(viewer.caller, ""))
    return live.repeaters[1]


async def _past(live: LiveTable, seq: int) -> Any:
    table = live.table
    return load_state(table.game, table.state.content, await live.positions.at(table, seq))


def _roles_in_replay(live: LiveTable, viewer: Viewer) -> frozenset[Role]:
    table = live.table
    opened = table.info.status == "over" and table.game.info.opens_at_end
    return frozenset(table.info.roles) if opened else viewer.roles


def _advisable(live: LiveTable, viewer: Viewer) -> list[Role]:
    """The roles whose past choices a viewer may see: their own, and after the end all open ones."""
    info, known = live.table.info, _roles_in_replay(live, viewer)
    over = info.status == "over"
    return [
        role for role, each in info.roles.items() if role in known or (over and not each.private)
    ]


def _require_advisable(live: LiveTable, viewer: Viewer, role: Role) -> None:
    info = live.table.info
    if require_roles(info, [role])[0] not in _advisable(live, viewer):
        raise forbidden(f"You do not play {info.labels([role])}.")


def _require_seat(viewer: Viewer) -> None:
    if viewer.caller.spectator:
        raise forbidden("You are watching. To play, you need the invite link.")
