"""The policy on absence: the turn timer, covering, and a new host.

Absence never costs a person their game or their seat, and never gains a rival anything. While
someone else is there, a bot *covers*, and the seat is kept. With nobody left, the table *rests*:
no timer runs and no bot moves. `docs/tables.md` tells the same to players.
"""

from quietus_core.game import Event, Role, View
from quietus_protocol.bot_turns import bots_may_move
from quietus_protocol.errors import RequestError
from quietus_protocol.requests import Extend
from quietus_server.table.draft import Draft, forbidden
from quietus_server.table.info import BOT_PREFIX
from quietus_server.table.records import TableState
from quietus_server.table.rules import play
from quietus_server.table.rules.teams import is_rival, rivals_of
from quietus_server.table.wording import duration, listed, rough_duration

GONE_SECONDS = 30
"""How long a player must be offline before it is more than a reload."""
_LAST_CALL_SECONDS = 30
"""What the late still get when someone comes back to a resting table."""
_PLAYBACK_SECONDS = 120
"""The most that screens may add to the timer for one position."""
_WITNESSED_SECONDS = 3600
"""A patience up to this counts only uptime. No server stays up for every longer one."""
_SIGNS_OF_LIFE = frozenset({"act", "undo", "claim", "pause", "go_ahead"})


class NotYet(RequestError):
    """A refusal that lapses in `seconds`, if nothing else changes."""

    def __init__(self, why: str, seconds: float) -> None:
        super().__init__("forbidden", f"{why} in {rough_duration(seconds)}.")
        self.seconds = seconds


# Who is there


def is_away(draft: Draft, player: str) -> bool:
    return player not in draft.context.online()


def is_gone(draft: Draft, player: str) -> bool:
    """Whether the player is offline, or their play has stood still for too long."""
    idle = _still_for(draft, player) > draft.context.settings.idle_player_seconds
    return idle or is_away(draft, player)


def _still_for(draft: Draft, player: str) -> float:
    """Since the last move at the player's side table, or with none at this one."""
    info, context = draft.info, draft.context
    own = [side.table for side in info.side_tables.values() if info.owner(side.role) == player]
    if own:
        return min(context.sides_still_for.get(table, 0) for table in own)
    lasting = draft.table.game.info.patience > _WITNESSED_SECONDS
    return context.still_for + (context.still_before if lasting else 0)


def _require_patience(draft: Draft, player: str, deed: str) -> None:
    """What someone's absence may cost them, it costs only after the game's patience."""
    waited = max(
        0 if draft.info.paused else _still_for(draft, player), draft.context.away_for(player)
    )
    if (wait := draft.table.game.info.patience - waited) > 0:
        raise NotYet(deed, wait)


def holds_up_play(draft: Draft, role: Role) -> bool:
    """Whether the role is awaited, here or at a side table, and its player is gone."""
    info, holder = draft.info, draft.info.seats.get(role)
    if holder is None or info.bot_in(role):
        return False
    if any(side.role == role for side in info.side_tables.values()):
        return is_gone(draft, holder)
    # With nobody awaited in public, any private role may be the one that is being asked.
    waiting = draft.view["waiting"]
    return (role in waiting if waiting else info.roles[role].private) and is_gone(draft, holder)


def stands_in_for_host(draft: Draft) -> bool:
    """Whether the caller is a seated player at a running game whose host is gone."""
    info = draft.info
    seated = info.status == "playing" and bool(info.held_by(draft.caller.player))
    return seated and not info.parent and is_gone(draft, info.host)


def _playing_on(draft: Draft) -> list[str]:
    """The people for whose sake bots may cover: seated, online, and not late themselves."""
    info, online = draft.info, draft.context.online()
    seated = filter(info.is_person, dict.fromkeys(info.seats.values()))
    return [person for person in seated if person in online and person not in info.late]


# The turn timer


def time_left(state: TableState, used: float) -> float | None:
    """The seconds on the timer, if it runs or is paused. `used` have passed since it was set."""
    if "deadline" in state.view:
        return (state.timer if state.timer_seq else state.info.settings.timer) - used
    left: float | None = state.view.get("time_left")
    return left


def timed_roles(draft: Draft) -> list[Role]:
    """The awaited roles for which the timer would answer, or which it would pass to a bot."""
    info, personal = draft.info, draft.view.get("personal", ())
    reliable = not info.retired or draft.table.game.info.default_bot not in info.retired
    return [
        role
        for role in draft.whole_view["waiting"]
        if ((info.roles[role].bots and reliable) or _default_of(draft, role))
        and not info.bot_in(role)
        and role not in personal
    ]


def _default_of(draft: Draft, role: Role) -> str:
    return draft.prompts[role].prompt.default if role in draft.prompts else ""


def keep_time(draft: Draft) -> None:
    """Follows every change: notes who is back, and starts, holds or stops the timer."""
    record, player = draft.record, draft.caller.player
    stirred = draft.info.resting or player in draft.info.late
    if stirred and record.kind in _SIGNS_OF_LIFE and draft.info.is_person(player):
        info = draft.edit()
        info.resting, info.late = False, [each for each in info.late if each != player]
    info, before = draft.info, draft.table.info
    if not info.settings.timer or info.resting or not (timed := timed_roles(draft)):
        draft.show("deadline", None)
        draft.show("time_left", None)
        return
    left = time_left(draft.table.state, draft.context.timer_used)
    runs_on = (
        not draft.table.moves_on(record, draft.view)
        and info.settings.timer == before.settings.timer
        and all(info.seats.get(role) == before.seats.get(role) for role in timed)
    )
    if record.timer is None:
        if left is None or not runs_on:
            record.timer = info.settings.timer
        elif info.paused != before.paused:
            record.timer = max(1, left)
        else:
            return
    draft.show("time_left", round(record.timer, 1) if info.paused else None)
    draft.show("deadline", None if info.paused else round(record.time + record.timer))


def extend(draft: Draft, request: Extend) -> None:
    """A screen that is still playing moves back does not use up its player's time."""
    state, info = draft.table.state, draft.info
    left = time_left(state, draft.context.timer_used)
    mine = any(info.seats.get(role) == draft.caller.player for role in timed_roles(draft))
    if left is None or info.paused or not mine:
        return
    more = min(info.settings.timer + request.seconds - left, _PLAYBACK_SECONDS - state.extension)
    if more >= 0.5:
        draft.record.timer, draft.record.extension, draft.silent = left + more, more, True


def require_fair_timer(draft: Draft, seconds: int) -> None:
    info, old = draft.info, draft.info.settings.timer
    if info.status != "playing" or not 0 < seconds < (old or seconds + 1):
        return
    least = round(draft.table.game.info.patience)
    if seconds < least and rivals_of(info, draft.caller.player):
        why = f"You have a rival, so you cannot cut the timer to under {duration(least)}"
        raise forbidden(f"{why} once the game has begun.")


# Covering and resting


def needs_its_person(view: View, role: Role) -> bool:
    """Whether a bot covers the role, and must leave the present decision to its owner."""
    return role in view.get("personal", ()) and role in view["table"]["covered"]


def _bots_would_cover(draft: Draft) -> bool:
    view, info = draft.whole_view, draft.info
    return any(
        info.is_person(info.covered.get(role))
        and bots_may_move(view, role)
        and not needs_its_person(view, role)
        for role in view["waiting"]
    )


def tend(draft: Draft) -> None:
    """What happens with nobody asking: time runs out, the table rests, or it wakes."""
    info = draft.info
    minded = info.parent is not None and info.parent.holder.startswith(BOT_PREFIX)
    if info.status != "playing" or info.paused or minded:
        return
    left = time_left(draft.table.state, draft.context.timer_used)
    if info.resting:
        _wake(draft)
    elif left is not None and left <= 0:
        _time_out(draft)
    elif _bots_would_cover(draft) and not _playing_on(draft):
        draft.edit().resting = True
        draft.announce("Nobody is left to play on with, so the table waits.")


def rest_with_parent(side: Draft, parent: Draft, role: Role) -> None:
    """A bot that covers for a person at a side table stops whenever it would in the parent."""
    covering = parent.info.is_person(parent.info.covered.get(role))
    rests = covering and (parent.info.paused or not _playing_on(parent))
    if rests != side.info.resting:
        side.edit().resting, side.silent = rests, True


def _time_out(draft: Draft) -> None:
    info, roles = draft.info, timed_roles(draft)
    late = [p for p in dict.fromkeys(map(info.seats.get, roles)) if p and info.is_person(p)]
    answerable = [role for role in roles if _default_of(draft, role)]
    if answerable and (_playing_on(draft) or not late):
        _give_default(draft, answerable)
    elif late and set(_playing_on(draft)) <= set(late):
        _mark_late(draft, late)
        draft.edit().resting = True
        draft.announce("Time is up, and everyone else is away or out of time too. The table waits.")
    elif roles:
        bot = draft.table.game.info.default_bot
        cover(draft, roles, bot)
        kept = f", kept for {listed([info.name_of(person) for person in late])}" if late else ""
        draft.announce(f"Time is up. The {bot} bot plays {info.labels(roles)}{kept}.")
    else:
        draft.silent = True


def _give_default(draft: Draft, roles: list[Role]) -> None:
    """One missed prompt costs nobody their seat. Each default is a record of its own."""
    role, *others = roles
    label, holder = draft.info.labels([role]), draft.info.seats.get(role)
    audience = None if role in draft.view["waiting"] else frozenset({role})
    draft.emit([Event("table", f"Time is up, so {label} gives the default answer.", {}, audience)])
    if holder and draft.info.is_person(holder):
        _mark_late(draft, [holder])
    before = draft.prompts
    play.apply(draft, role, _default_of(draft, role))
    if any(draft.prompts.get(other) == before[other] for other in others):
        draft.record.timer = 0


def _wake(draft: Draft) -> None:
    back, info = _playing_on(draft), draft.info
    if back or not any(map(info.is_person, info.owners())):
        draft.edit().resting = False
        if any(info.seats.get(role) in info.late for role in timed_roles(draft)):
            draft.record.timer = min(info.settings.timer, _LAST_CALL_SECONDS) or None
        # Coming and going makes records, so it counts against that player's allowance.
        draft.record.player = back[0] if back else ""
        draft.announce(f"{info.name_of(back[0])} is back." if back else "Play goes on.")


def cover(draft: Draft, roles: list[Role], bot: str) -> None:
    """A bot plays the roles, and each stays its owner's."""
    for role in roles:
        owner = draft.info.owner(role)
        draft.seat([role], BOT_PREFIX + bot)
        if owner:
            draft.edit().covered[role] = owner
            _mark_late(draft, [owner] if draft.info.is_person(owner) else [])


def _mark_late(draft: Draft, people: list[str]) -> None:
    draft.edit().late = list(dict.fromkeys([*draft.info.late, *people]))


def require_coverable(draft: Draft, role: Role, owner: str) -> None:
    """When may a seated player with no say over a role have a bot cover for its owner?

    It must hold up play. An ally then needs only its owner and the host to be gone. A rival must
    also wait out the game's patience, and any timer.
    """
    info, player, context = draft.info, draft.caller.player, draft.context
    label, name = info.labels([role]), info.name_of(owner)
    if info.parent or not (holds_up_play(draft, role) and info.held_by(player)):
        raise forbidden(f"{label} is taken by {name}.")
    if not is_rival(info, player, role):
        if not (stands_in_for_host(draft) or is_rival(info, info.host, role)):
            draft.require_host(f"pass {name}'s seat to a bot")
        return
    if info.paused:
        raise forbidden(f"{name} cannot be late while the game is paused.")
    left = time_left(draft.table.state, context.timer_used) if role in timed_roles(draft) else 0
    wait = max(left or 0, draft.table.game.info.patience - _still_for(draft, owner))
    if is_away(draft, owner):
        wait = max(wait, GONE_SECONDS - context.away_for(owner))
    if wait > 0:
        raise NotYet(f"As a rival, you can have a bot cover for {name}", wait)


def require_replaceable(draft: Draft, role: Role, *, by_bot: bool) -> None:
    """Removing a rival who is away is no quick way to their secrets, or to a bot in their seat."""
    taken, role_info = draft.info.taken.get(role), draft.info.roles[role]
    if taken and taken.by_rival and (by_bot or role_info.private):
        who = "A bot" if by_bot else "Someone else"
        deed = f"A rival removed the absent player of {role_info.label}. {who} can take it"
        _require_patience(draft, taken.player, deed)


# The host


def require_succession(draft: Draft) -> None:
    """May the caller make themselves the host?"""
    info, player = draft.info, draft.caller.player
    if info.parent:
        raise forbidden("This table belongs to another game, and keeps its host.")
    if player == info.displaced and player in rivals_of(info, info.host):
        return
    if not is_away(draft, info.host):
        draft.require_host("hand the table over")
    # Someone for whom a lobby has no seat is not stranded either.
    deserted = info.status == "lobby" and all(is_away(draft, p) for p in info.owners())
    if player not in info.owners() and not (deserted and not info.free()):
        raise forbidden("Take a seat first: only a seated player can take over as host.")
    if (wait := GONE_SECONDS - draft.context.away_for(info.host)) > 0:
        raise NotYet("You can take over as host", wait)


def require_closable(draft: Draft) -> None:
    for rival in sorted(rivals_of(draft.info, draft.caller.player)) if _took_over(draft) else ():
        if is_away(draft, rival):
            why = f"You took over as host, and your rival {draft.info.name_of(rival)} is away."
            _require_patience(draft, rival, f"{why} You can close the table")


def require_removable(draft: Draft, player: str) -> None:
    info = draft.info
    kept = {taken.player for taken in info.taken.values() if taken.away}
    staked = player in {*info.owners(), *kept, info.displaced}
    if _took_over(draft) and staked and is_away(draft, player):
        why = f"You took over as host, so you can remove {info.name_of(player)}, who is away,"
        _require_patience(draft, player, why)


def _took_over(draft: Draft) -> bool:
    return draft.info.status == "playing" and bool(draft.info.displaced)
