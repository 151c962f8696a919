"""Attempts at a daily challenge: which count for its ladder, and what they must declare."""

from collections.abc import Collection
from datetime import UTC, date, datetime
from typing import Any

from msgspec import structs

from quietus_protocol.errors import RequestError
from quietus_protocol.requests import EnterLadder
from quietus_server.table.draft import Draft, forbidden
from quietus_server.table.info import Attempt
from quietus_server.table.results import headline_of
from quietus_server.table.wording import listed


def day_of(draft: Draft) -> str:
    """The date of the challenge that the table plays, or will."""
    info = draft.info
    if info.status != "lobby":
        return info.attempt.day if info.attempt else ""
    return "" if info.parent else headline_of(info, draft.view).daily


def date_of(now: float) -> date:
    return datetime.fromtimestamp(now, UTC).date()


def note_attempt(draft: Draft) -> None:
    """Whoever takes part in a running game has used their attempt, even if they then leave."""
    info, now = draft.info, draft.context.now
    attempt = info.attempt
    if draft.record.kind == "start" and not (info.fork or info.parent):
        day = headline_of(info, draft.view).daily
        attempt = Attempt(day, now) if day else None
    if attempt:
        holders = info.seats.items()
        bots = [r for r, holder in holders if not info.is_person(holder) and r not in attempt.bots]
        since = dict.fromkeys(sorted(_taking_part(draft)), now) | attempt.since
        if (
            noted := structs.replace(attempt, since=since, bots=attempt.bots + bots)
        ) != info.attempt:
            draft.edit().attempt = noted


def _taking_part(draft: Draft) -> set[str]:
    """A rematch or a host can seat someone who is not there, which must not cost them the day."""
    info, player = draft.info, draft.caller.player
    seated = info.owners() & {player, *draft.context.online()}
    return (seated | ({player} if draft.record.kind == "instruct" else set())) & info.players.keys()


def declare_hint(draft: Draft, deed: str) -> None:
    """Hints and forks are reads, which only a running attempt stores."""
    attempt = draft.info.attempt
    if attempt and draft.info.status == "playing" and not attempt.hints:
        draft.edit().attempt = structs.replace(attempt, hints=True)
        draft.announce(f"{draft.name} {deed}, which the daily result will say.")


def enter(draft: Draft, request: EnterLadder, repeaters: Collection[str] = ()) -> None:
    attempt, player = require_enterable(draft, repeaters, enter=request.enter), draft.caller.player
    if request.enter != (player in attempt.entered):
        entered = sorted({*attempt.entered} ^ {player})
        draft.edit().attempt = structs.replace(attempt, entered=entered)
        how = "puts this result on" if request.enter else "takes their name off"
        draft.announce(f"{draft.name} {how} the ladder.")


def require_enterable(draft: Draft, repeaters: Collection[str], *, enter: bool) -> Attempt:
    info = draft.info
    if info.status != "over":
        raise RequestError("illegal", "A result can go on the ladder once the game is over.")
    if info.attempt is None:
        raise RequestError("illegal", "Only the daily challenge has a ladder.")
    if draft.caller.spectator or draft.caller.player not in info.attempt.since:
        raise forbidden("Only those who played can put a result on the ladder.")
    if enter and (why := why_not_counted(draft, repeaters)):
        raise RequestError("illegal", why)
    return info.attempt


def why_not_counted(draft: Draft, repeaters: Collection[str]) -> str:
    """`repeaters` are the table's players who began this challenge at another table first."""
    info = draft.info
    began = date_of(info.attempt.began if info.attempt else draft.context.now)
    if info.chosen_seed:
        return "This game does not count: its seed was chosen, so its dice are no secret."
    # A lobby that was opened before midnight may start after it.
    if not 0 <= (began - date.fromisoformat(day_of(draft))).days <= 1:
        return "This game does not count: it is another day's challenge."
    if list(repeaters) == [draft.caller.player]:
        return "This game does not count: only your first attempt of the day does."
    if repeaters:
        names = [info.name_of(p) if p in info.players else "a player who left" for p in repeaters]
        return f"This game does not count: it is not the first attempt for {listed(names)}."
    if info.status == "over" and (info.ending is None or info.ending.score is None):
        return "This game does not count: it was not played to the end."
    return ""


def standing(draft: Draft, repeaters: Collection[str]) -> dict[str, Any]:
    """The `daily` of a status."""
    info, why = draft.info, why_not_counted(draft, repeaters)
    attempt = info.attempt or Attempt(day_of(draft), 0)
    told = {"day": attempt.day, "counts": not why, "hints": attempt.hints}
    told |= {"entered": draft.caller.player in attempt.entered} | ({"why": why} if why else {})
    if (ending := info.ending) and ending.score is not None:
        bots = len(attempt.bots)
        parts = [
            f"Quietus daily {attempt.day}",
            ending.mission,
            f"{ending.result.capitalize()} in round {ending.round}",
            f"{ending.score:,} points",
            f"{bots or 'no'} bot{'s' * (bots != 1)}",
            "with hints" if attempt.hints else "no hints",
            "practice" if why else "first attempt",
        ]
        told["share"] = " · ".join(filter(None, parts))
    return told
