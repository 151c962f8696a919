"""Requests that read a table, or pass through it, and need no rules."""

from typing import Any

import msgspec

from quietus_core.game import Role
from quietus_protocol import pushes
from quietus_protocol.errors import RequestError
from quietus_protocol.requests import History, Signal, Status
from quietus_server.live.audience import Viewer
from quietus_server.live.table import LiveTable
from quietus_server.node import Node
from quietus_server.past import ladder
from quietus_server.stored.tables import decoded, sealed_after
from quietus_server.table.draft import forbidden
from quietus_server.table.status import status as table_status

_HISTORY_PAGE = 500
_SIGNAL_BYTES = 2000


async def history(node: Node, live: LiveTable, viewer: Viewer, request: History) -> dict[str, Any]:
    seq, over = live.table.seq, live.table.info.status == "over"
    limit = min(request.limit, _HISTORY_PAGE, seq - request.after)
    room = node.settings.limits.unsent_bytes // 4
    updates, draws = [], {}
    roles = roles_in_replay(live, viewer) if request.private else viewer.roles
    async for data in sealed_after(node.journal, live.id, request.after, limit):
        record = decoded(data)
        update = dict(live.table.update(record, roles))
        if request.private and (own := roles & record.overlays.keys()):
            update["private"] = {role: record.overlays[role] for role in sorted(own)}
        # One by one, since encoding a whole page at once would hold up other tables.
        updates.append(msgspec.Raw(viewer.peer.codec.encode(update)))
        if record.draws:
            draws[str(record.seq)] = record.draws
        if (room := room - len(data)) < 0:
            break
    # Until the end, a draw could give away a hidden card.
    return {"updates": updates, "seq": seq} | ({"draws": draws} if over else {})


async def status(node: Node, live: LiveTable, viewer: Viewer, request: Status) -> dict[str, Any]:
    await live.presence.settled()
    repeaters = await _repeaters(node, live, viewer)

    def work() -> dict[str, Any]:
        return table_status(live.draft(viewer.caller, ""), repeaters, menus=request.menus)

    # Only in a lobby does it run the game's rules.
    return await live.examine(work, "status") if live.table.info.status == "lobby" else work()


async def signal(live: LiveTable, viewer: Viewer, request: Signal) -> dict[str, Any]:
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


def roles_in_replay(live: LiveTable, viewer: Viewer) -> frozenset[Role]:
    table = live.table
    opened = table.info.status == "over" and table.game.info.opens_at_end
    return frozenset(table.info.roles) if opened else viewer.roles


def require_seat(viewer: Viewer) -> None:
    if viewer.caller.spectator:
        raise forbidden("You are watching. To play, you need the invite link.")
