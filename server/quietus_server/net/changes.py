"""Requests that change a table: the slow part first, and then the judging."""

from quietus_protocol import requests
from quietus_protocol.patch import merge
from quietus_server.admin.erasure import scrub_chat
from quietus_server.live.opening import TableOpener
from quietus_server.live.table import LiveTable
from quietus_server.node import Node
from quietus_server.past import ladder
from quietus_server.stored.tables import read_records
from quietus_server.table.draft import Caller
from quietus_server.table.judge import judge, require_player
from quietus_server.table.rules import hosting, setup

_SLOW = {requests.Configure, requests.Rematch, requests.DeleteChat, requests.EnterLadder}
_PLAIN = {requests.Act, requests.Undo, requests.Chat}


async def change(
    node: Node,
    opener: TableOpener,
    live: LiveTable,
    caller: Caller,
    request: requests.Change,
    address: str,
) -> int:
    """Returns the `seq` that the request made."""
    if type(request) not in _PLAIN:
        # These may rest on someone being offline, which other nodes must get to deny.
        await live.presence.settled()
    kind = requests.tag_of(type(request))
    found: list[object] = []
    while True:
        if type(request) in _SLOW:
            await live.refresh()
            if not live.table.receipt(caller.player, request):
                found[:] = await _find(node, opener, live, caller, request, address)
        try:
            seq = await live.submit(caller, kind, lambda d: judge(d, request, *found), request)
        except setup.Overtaken:
            continue
        if type(request) is requests.DeleteChat:
            await scrub_chat(node.journal, live.id, request.seq)
        return seq


async def _find(
    node: Node,
    opener: TableOpener,
    live: LiveTable,
    caller: Caller,
    request: requests.Change,
    address: str,
) -> list[object]:
    """What the request's rule needs, found before it holds up the table."""
    draft = live.draft(caller, "")
    require_player(draft)
    match request:
        case requests.Configure() if changes := setup.asked_changes(request):
            setup.require_configurable(draft, request.role)
            asked, base = merge(live.table.content.asked, changes), live.table.state.content
            return [await opener.prepare(draft.info.game, asked, address, base)]
        case requests.Rematch():
            hosting.require_rematch(draft)
            return [await opener.rematch(draft, address)]
        case requests.EnterLadder():
            return [await ladder.repeaters(node, draft)]
        case requests.DeleteChat(seq=seq):
            known = 0 < seq <= live.table.seq
            return [*await read_records(node.journal, live.id, seq - 1, 1)] if known else [None]
    return []
