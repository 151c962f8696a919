"""Runs a game's services: opens its side tables, keeps them in step, and reports how they end.

Every step can be repeated, on any node: a side table's id follows from its parent and its key,
and the parent's rules refuse a second report.
"""

from contextlib import suppress

from quietus_core.game import Refused, Role, Service, SideTable, View
from quietus_protocol.requests import Act
from quietus_server.live.hub import Hub
from quietus_server.live.opening import TableOpener, wanted_sides
from quietus_server.live.table import LiveTable, NoSuchTable
from quietus_server.table import codes
from quietus_server.table.draft import SERVER, Caller, Draft
from quietus_server.table.info import BOT_PREFIX, Side
from quietus_server.table.records import Damaged
from quietus_server.table.rules import play, sides


class SideTables:
    def __init__(self, hub: Hub, opener: TableOpener) -> None:
        self._hub = hub
        self._opener = opener

    async def update(self, live: LiveTable) -> None:
        """Do what is due for a table that has side tables, or is one."""
        if (parent := live.table.info.parent) is None:
            await self._update_parent(live)
        elif not parent.told:
            over = live.table.info.status == "over"
            try:
                async with self._hub.using(parent.table) as above:
                    if over:
                        await self._update_parent(above)
            except NoSuchTable:
                await live.submit_if_needed("side", sides.end)
            except Damaged:
                pass  # It may yet be restored, and will then ask for this table's result.
            if over:
                await live.submit_if_needed("side", sides.note_told)

    async def _update_parent(self, live: LiveTable) -> None:
        at, found = live.table.state.play_seq, {}
        for role, side in wanted_sides(live.table):
            if known := await self._update_side(live, role, side):
                found[side.key] = known
        wanted = {side.key for _, side in wanted_sides(live.table)}
        for key, known in live.table.info.side_tables.items():
            if key not in wanted:
                with suppress(NoSuchTable, Damaged):
                    async with self._hub.using(known.table) as table:
                        await table.submit_if_needed("side", sides.end)

        def note(draft: Draft) -> None:
            # After a move, this table is looked at again, and knows better then.
            kept = draft.info.side_tables if draft.table.state.play_seq != at else {}
            sides.note_tables(draft, kept | found)

        await live.submit_if_needed("side", note)

    async def _update_side(self, live: LiveTable, role: Role, side: SideTable) -> Side | None:
        service: Service = live.table.game.info.services[role]
        served = live.table.info.seats.get(role) == BOT_PREFIX + role
        if side.invite:
            table_id = codes.table_of(sides.invite_of(side))
        elif served:
            table_id = await self._opener.open_side(live.table.info, role, side)
        else:
            return None
        last_view: View = {}
        with suppress(NoSuchTable, Damaged):
            async with self._hub.using(table_id) as table:
                if sides.belongs(table.table.info, live.table.info, side):
                    await table.submit_if_needed(
                        "side",
                        lambda d: sides.follow(d, live.draft(SERVER, ""), side, served=served),
                    )
                    if live.hear_of_side(table_id, table.still_for):
                        table.presence.remind()
                    info, last_view = table.table.info, table.table.state.view
                    if not side.invite:
                        opened = service.opened(side.key, info.invite, info.watch)
                        await _give(live, role, side, opened)
                    if not side.invite or info.status != "over":
                        return Side(table_id, side.role, side.label or side.title)
        await _give(live, role, side, service.ended(side.key, last_view))
        return None


async def _give(live: LiveTable, role: Role, side: SideTable, command: str) -> None:
    """Unless a program has the role, or the game is paused or has moved on."""
    holder = BOT_PREFIX + role

    def rule(draft: Draft) -> None:
        mine = draft.info.seats.get(role) == holder and not draft.info.paused
        if mine and (role, side) in wanted_sides(draft.table):
            play.act(draft, Act(role=role, command=command))

    try:
        await live.submit(Caller(holder, role, bot=True), "act", rule, None)
    except Refused as refusal:
        raise RuntimeError(f"the rules refuse their own service ({refusal.code})") from None
