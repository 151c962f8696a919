"""What a table waits for, told to one viewer, with the ways on that are open to them."""

from collections.abc import Callable, Collection
from typing import Any

from quietus_core.game import Refused, Role
from quietus_protocol.bot_turns import awaited, bots_may_move
from quietus_protocol.errors import RequestError
from quietus_server.table.draft import Draft
from quietus_server.table.info import BOT_PREFIX
from quietus_server.table.offers import Offers
from quietus_server.table.rules import absence, daily, forks, play
from quietus_server.table.wording import listed

_MOST_NAMED = 3


def status(draft: Draft, repeaters: Collection[str] = (), *, menus: bool) -> dict[str, Any]:
    info, context = draft.info, draft.context
    draft.refresh_view()
    offers, waiting = Offers(draft), _Waiting(draft)
    ways_on, soonest = offers.ways_on(), offers.soonest
    sentences = waiting.sentences()
    if soonest and (waiting.away or not waiting.mine):
        sentences.append(soonest.message)
    reply = {
        "seq": draft.table.seq,
        "text": " ".join(sentences),
        "mine": waiting.mine,
        "away": waiting.away,
        "offers": ways_on,
    }
    if daily.day_of(draft):
        reply["daily"] = daily.standing(draft, repeaters)
        ways_on += offers.ladder(repeaters)
    why_not_fork = _refusal(forks.require_forkable, draft)
    reply["may_fork"] = not why_not_fork
    reply["may_review"] = not _refusal(forks.require_reviewable, draft)
    if why_not_fork:
        reply["why_not_fork"] = why_not_fork
    if menus:
        people = [player for player in info.players if not player.startswith(BOT_PREFIX)]
        reply["seats"] = {role: offers.seat(role) for role in info.roles}
        reply["players"] = {player: offers.player(player) for player in people}
        reply["table"] = offers.table()
    if (left := absence.time_left(draft.table.state, context.timer_used)) is not None:
        reply["seconds_left"] = round(max(0.0, left), 2)
    # A refusal that says how long is left is renewed before that is far from true.
    waits = [min(wait.seconds, max(5, wait.seconds / 4))] if (wait := offers.soonest) else []
    idle = context.settings.idle_player_seconds - context.still_for
    if info.status == "playing" and idle >= 0:
        waits.append(idle)
    if waits and not draft.caller.spectator:
        reply["recheck"] = round(min(waits) + 0.2, 1)
    if not offers.soonest and _is_routine(draft):
        reply["reusable"] = True
    return reply


def _is_routine(draft: Draft) -> bool:
    """Whether everyone is here and playing, so that an answer depends only on who is awaited."""
    info = draft.info
    special = info.paused or info.resting or info.settings.timer or info.covered or info.parent
    if info.status != "playing" or special or info.attempt or info.side_tables or info.free():
        return False
    people = filter(info.is_person, {info.host, *info.seats.values()})
    online, context = draft.context.online(), draft.context
    waited = context.still_for + context.still_before
    return waited <= context.settings.idle_player_seconds and all(p in online for p in people)


def _refusal(check: Callable[[Draft], None], draft: Draft) -> str:
    try:
        check(draft)
    except (Refused, RequestError) as refusal:
        return str(refusal)
    return ""


class _Waiting:
    def __init__(self, draft: Draft) -> None:
        self._draft, self._info = draft, draft.info
        self._me = "" if draft.caller.spectator else draft.caller.player
        info = draft.info
        self._tasks: dict[str | None, list[str]] = {}
        """What each player or bot is awaited for. Roles that nobody has are under None."""
        self._view = draft.own_view
        for role in self._view["waiting"]:
            if role not in info.served or not info.side_tables:
                self._tasks.setdefault(self._answerer(role), []).append(info.roles[role].label)
        for side in info.side_tables.values() if info.status == "playing" else ():
            self._tasks.setdefault(info.seats.get(side.role), []).append(side.title)
        self.mine = self._me in self._tasks and not info.paused
        needed = [info.host] if info.status == "lobby" or info.paused else list(self._tasks)
        self.away = [player for player in needed if player and self._is_away(player)]

    def sentences(self) -> list[str]:
        info = self._info
        if info.status == "over":
            rematch = ["There is a rematch."] if info.rematch else []
            return [self._draft.view["outcome"]["reason"], *rematch]
        said = []
        if kept := info.kept_for(self._me):
            said.append(f"A bot is covering {info.labels(kept)} for you.")
        if info.status == "lobby":
            return said + self._in_lobby()
        if info.paused:
            return [*said, "The game is paused.", *self._host_away()]
        said += self._in_play()
        if info.resting:
            said.append("The table rests: the timer and the bots wait until someone plays on.")
        if any(self._answerer(role) in self.away for role in self._draft.view.get("personal", ())):
            said.append("No bot can give their word; the host can replace someone who has left.")
        if self._me and self._me not in info.owners() and not info.parent:
            said.append("You have no seat.")
            if any(map(self._is_away, info.owners())):
                said.append("If you had one in another browser, the host can give it back.")
        return said

    def _in_lobby(self) -> list[str]:
        info = self._info
        if free := [info.roles[role].label for role in info.needed()]:
            return [f"Still free: {listed(free, _MOST_NAMED)}.", *self._host_away()]
        try:
            if self._draft.table.game.info.narrow:
                play.narrowed(self._draft)
        except (Refused, RequestError) as refusal:
            return [str(refusal), *self._host_away()]
        if self._me == info.host:
            room = "There is room for more." if info.free() else "Every seat is taken."
            return [f"{room} Start when you are ready."]
        away = f", who {self._absence()}," if self._is_away(info.host) else ""
        return [f"Waiting for the host, {info.name_of(info.host)}{away or ','} to start."]

    def _in_play(self) -> list[str]:
        view, tasks, said = self._view, dict(self._tasks), []
        if not tasks:
            return ["Waiting for an answer."]
        if mine := tasks.pop(self._me, None):
            said.append(f"Your turn: {listed(mine, _MOST_NAMED)}.")
            prompts = view.get("prompts", {})
            said += [
                prompts[role]["text"] for role in self._info.held_by(self._me) if role in prompts
            ][:1]
        if any(tasks.pop(BOT_PREFIX + role, None) for role in self._info.served):
            said.append("The server is opening tables.")
        if free := tasks.pop(None, None):
            said.append(f"Nobody plays {listed(free, _MOST_NAMED)}.")
        if not bots_may_move(view) and (awaited(view, bots=False) or self._info.resting):
            tasks = {who: what for who, what in tasks.items() if self._info.is_person(who)}
        holders = sorted(filter(None, tasks), key=lambda holder: holder not in self.away)
        if mine:
            holders = [holder for holder in holders if holder in self.away]
        if holders and mine:
            names = [self._name(holder) for holder in holders]
            said.append(f"{listed(names, _MOST_NAMED)} {'are' if names[1:] else 'is'} away.")
        elif holders:
            parts = [
                f"{self._name(holder)} ({listed(tasks[holder], _MOST_NAMED)})"
                + (", who is away" + "," * (holder != holders[-1])) * (holder in self.away)
                for holder in holders
            ]
            said.append(f"Waiting for {listed(parts, _MOST_NAMED).replace(',,', ',')}.")
        return said

    def _host_away(self) -> list[str]:
        host = self._info.host
        said = f"The host, {self._info.name_of(host)}, {self._absence()}."
        return [said] if self._is_away(host) else []

    def _absence(self) -> str:
        """The host of a rematch may well be looking at the last game still."""
        rematch = self._info.previous and self._info.status == "lobby"
        return "has not come to this rematch" if rematch else "is away"

    def _answerer(self, role: Role) -> str | None:
        if absence.needs_its_person(self._draft.view, role):
            return self._info.covered[role]
        return self._info.seats.get(role)

    def _is_away(self, player: str) -> bool:
        return not player.startswith(BOT_PREFIX) and absence.is_away(self._draft, player)

    def _name(self, player: str) -> str:
        name = self._info.name_of(player)
        return name if player in self._info.players else f"the {name}"
