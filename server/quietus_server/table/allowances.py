"""How much each person may store at one table.

A counter is the name of a limit, then `:` and whose it is. None is shared between people, since
one of them could then use it up for all. Only newcomers are counted together, for each link, and
renewing that link starts the count again.
"""

import msgspec

from quietus_protocol.errors import RequestError
from quietus_server.settings import Limits
from quietus_server.table.records import PLAY, Record, TableState

NEW_PLAYERS, NEW_SPECTATORS = "joins", "joins:spectators"


def has_spoken(state: TableState, player: str) -> bool:
    return f"chat_lines:{player}" in state.counts


def has_joined(state: TableState, player: str) -> bool:
    return f"other_changes:{player}" in state.counts


def require_room(state: TableState, record: Record, limits: Limits) -> None:
    if record.kind == "close":
        return
    for counter, amount in _costs(record).items():
        limit = counter.partition(":")[0]
        if state.counts.get(counter, 0) + amount <= (most := getattr(limits, limit)):
            continue
        if counter in (NEW_PLAYERS, NEW_SPECTATORS):
            why = f"This link has reached its limit of {most:,} joins. The host can renew it."
        else:
            why = (
                f"You have reached your limit of {most:,} {limit.replace('_', ' ')} at this table."
            )
        raise RequestError("bad_request", why)


def spend(state: TableState, record: Record) -> None:
    """Call this before the record's `info` replaces the table's."""
    counts = state.counts
    for counter, amount in _costs(record).items():
        counts[counter] = counts.get(counter, 0) + amount
    if info := record.info:
        if info.invite != state.info.invite:
            counts.pop(NEW_PLAYERS, None)
        if info.watch != state.info.watch:
            counts.pop(NEW_SPECTATORS, None)


def _costs(record: Record) -> dict[str, int]:
    """The server's own records are free, since each follows from a record that was paid for."""
    if record.kind in PLAY:
        return {f"moves:{record.player}": 1}
    if not record.player:
        return {}
    own = f"{'chat_lines' if record.kind == 'chat' else 'other_changes'}:{record.player}"
    costs = {own: int(record.counter != NEW_PLAYERS)}
    if record.counter:
        costs[record.counter] = 1
    if record.kind == "configure" and (record.content or record.content_patch):
        size = len(
            msgspec.msgpack.encode((record.content, record.content_patch, record.view_patch))
        )
        costs[f"option_bytes:{record.player}"] = size
    return costs
