"""A side table's link to its parent: its seats follow the parent's, and it ends with its use."""

from msgspec import structs

from quietus_core.game import SideTable
from quietus_core.registry import find_game
from quietus_server.table import codes
from quietus_server.table.draft import Draft
from quietus_server.table.info import BOT_PREFIX, Parent, Side, TableInfo
from quietus_server.table.rules import absence, members


def table_id(parent: str, key: str) -> str:
    return codes.table_id("side", parent, key)


def invite_of(side: SideTable) -> str:
    return side.invite.rpartition("#")[2]


def link(draft: Draft, parent: TableInfo, side: SideTable) -> None:
    """Its seats are left as they are, for a program that opened the table to arrange."""
    holder = parent.seats.get(side.role, "")
    title = find_game(parent.game).info.title
    draft.edit().parent = Parent(parent.id, side.key, side.role, title, holder)
    draft.silent = True


def belongs(info: TableInfo, parent: TableInfo, side: SideTable) -> bool:
    """A program in the service's role can name any table, so only its own is taken on trust."""
    if info.parent:
        return (info.parent.table, info.parent.key) == (parent.id, side.key)
    by_program = info.host in parent.players and not parent.is_person(info.host)
    return by_program and (info.game, info.settings.title) == (side.game, side.title)


def follow(draft: Draft, above: Draft, side: SideTable, *, served: bool) -> None:
    """Give the table to whoever holds the side's role in the parent, `above`."""
    parent = above.info
    if draft.info.parent is None:
        link(draft, parent, side)
    known, holder = draft.info.parent, parent.seats.get(side.role, "")
    if known is None or draft.info.status == "over":
        return
    freed = []
    for player in [each for each in draft.info.players if each not in (holder, draft.info.host)]:
        if player in parent.removed or (player == known.holder and player not in parent.players):
            freed += draft.info.held_by(player) + draft.info.kept_for(player)
            draft.announce(f"{draft.info.name_of(player)} is no longer in this game.")
            members.drop(draft, player, for_good=True)
    if holder != known.holder or (served and holder and draft.info.status == "lobby"):
        draft.edit().parent = structs.replace(known, holder=holder)
        if known.holder in parent.removed and known.holder not in draft.info.removed:
            draft.edit().removed = [*draft.info.removed, known.holder]
        freed = list(draft.info.roles)
    if freed:
        _seat_holder(draft, parent, holder, freed)
    if holder.startswith(BOT_PREFIX):
        absence.rest_with_parent(draft, above, side.role)


def end(draft: Draft) -> None:
    if draft.info.status != "over" and (parent := draft.info.parent):
        why = f"The result was settled in {parent.title}, so this game ends here."
        draft.end({"result": "closed", "reason": why})
        draft.announce(why)
    note_told(draft)


def note_told(draft: Draft) -> None:
    if (parent := draft.info.parent) and not parent.told:
        draft.edit().parent, draft.silent = structs.replace(parent, told=True), True


def note_tables(draft: Draft, tables: dict[str, Side]) -> None:
    """In the parent."""
    if tables != draft.info.side_tables:
        draft.edit().side_tables, draft.silent = tables, True


def _seat_holder(draft: Draft, parent: TableInfo, holder: str, roles: list[str]) -> None:
    labels = draft.info.labels(roles)
    if member := parent.players.get(holder):
        if holder not in draft.info.players:
            draft.add_member(holder, member.name, member.bot)
        draft.seat(roles, holder)
        draft.edit().resting = False
        draft.announce(f"{draft.info.name_of(holder)} plays {labels}.")
    elif holder:
        bot = draft.table.game.info.default_bot
        draft.seat(roles, BOT_PREFIX + bot)
        draft.edit().paused = False
        draft.announce(f"The {bot} bot plays {labels}.")
    else:
        draft.seat(roles, None)
        draft.announce("The seat that this table is played for is empty. The table waits.")
