"""Requests that change a table: the slow part first, and then the judging."""

from collections.abc import Awaitable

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


class Changes:
    def __init__(self, node: Node, opener: TableOpener) -> None:
        self._node, self._opener = node, opener

    def change(
        self, live: LiveTable, caller: Caller, request: requests.Change, address: str
    ) -> Awaitable[int]:
        """Gives the `seq` that the request made."""
        if type(request) in _PLAIN:
            return _submit(live, caller, request)
        return self._prepare_and_submit(live, caller, request, address)

    async def _prepare_and_submit(
        self, live: LiveTable, caller: Caller, request: requests.Change, address: str
    ) -> int:
        # These may rest on someone being offline, which other nodes must get to deny.
        await live.presence.settled()
        found: list[object] = []
        while True:
            if type(request) in _SLOW:
                await live.refresh()
                if not live.table.receipt(caller.player, request):
                    found = await self._find(live, caller, request, address)
            try:
                seq = await _submit(live, caller, request, *found)
            except setup.Overtaken:
                continue
            if type(request) is requests.DeleteChat:
                await scrub_chat(self._node.journal, live.id, request.seq)
            return seq

    async def _find(
        self, live: LiveTable, caller: Caller, request: requests.Change, address: str
    ) -> list[object]:
        """What the request's rule needs, found before it holds up the table."""
        draft, node, opener = live.draft(caller, ""), self._node, self._opener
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
            case requests.DeleteChat(seq=seq) if 0 < seq <= live.table.seq:
                return [*await read_records(node.journal, live.id, seq - 1, 1)]
            case requests.DeleteChat():
                return [None]
        return []


def _submit(
    live: LiveTable, caller: Caller, request: requests.Change, *found: object
) -> Awaitable[int]:
    kind = requests.tag_of(type(request))
    return live.submit(caller, kind, lambda draft: judge(draft, request, *found), request)
