"""What one viewer can do at a table, found by asking the checks that will judge it."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from quietus_core.game import Refused, Role
from quietus_protocol.bot_turns import awaited, bots_may_move
from quietus_protocol.errors import RequestError
from quietus_server.table.draft import Draft
from quietus_server.table.info import BOT_PREFIX
from quietus_server.table.rules import absence, daily, hosting, members, rights, setup

Offer = dict[str, Any]

_MOST_SEATS_OFFERED = 4


class Offers:
    """`soonest` is the first of the refusals met so far that will lapse with time."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._info, self._player = draft.info, draft.caller.player
        self.soonest: absence.NotYet | None = None

    def ways_on(self) -> list[Offer]:
        """For whatever the table waits for, best first."""
        draft, info = self._draft, self._info
        if draft.caller.spectator:
            watch = info.rematch.get("watch")
            return [_offer("visit", "Watch the rematch", "join", code=watch)] if watch else []
        offers = self._visits()
        if info.status == "over":
            return offers + self._rematch()
        if back := [role for role in info.roles if rights.may_take_back(draft, role)]:
            label = f"Take my seat{'s' * (len(back) > 1)} back"
            offers.append(_offer("take_back", label, "claim", roles=back))
        if info.paused or info.resting:
            offers += self._resume()
        seatless = not back and self._player not in info.owners()
        if seatless and (info.status == "playing" or info.free()):
            roles = info.free() or [role for role in info.roles if role not in info.served]
            offers += self._claim_all() if info.status == "playing" else []
            offers += [o for role in roles for o in self._claim(role)][:_MOST_SEATS_OFFERED]
        if info.status == "lobby":
            # If the host cannot start, the game may want another of its optional roles filled.
            more = info.free()[:1] if draft.in_charge and info.seats else []
            offers += self._start() or self._fill(more)
        if info.status == "playing" and not info.paused:
            offers += self._for_awaited()
        if info.status == "lobby" or info.paused or absence.is_away(draft, info.host):
            offers += self._take_host()
        return offers

    def seat(self, role: Role) -> list[Offer]:
        draft, info = self._draft, self._info
        if draft.caller.spectator or info.status == "over":
            return []
        label, holder, owner = info.labels([role]), info.seats.get(role), info.owner(role)
        offers = self._claim(role) if role not in info.served else []
        if self._allows(setup.require_configurable, role):
            offers.append(_offer("configure", f"Set up {label}", "configure", role=role))
        offers += self._bot([role], keep=False)
        among = [
            player
            for player in info.players
            if player != holder
            and not player.startswith(BOT_PREFIX)
            and (role not in info.served or not info.is_person(player))
            and self._allows(rights.require_assign, role, player)
        ]
        if among:
            offers.append(
                _offer("assign", f"Hand {label} to…", "assign", among=among, roles=[role])
            )
        if holder and self._allows(rights.require_release, role):
            mine = owner == self._player
            text = f"Give up {label}" if mine else f"Free {label}"
            ask = f"Take {label} away from {info.name_of(owner)}?" if owner and not mine else ""
            offers.append(_offer("release", text, "release", confirm=ask, roles=[role]))
        return offers

    def player(self, player: str) -> list[Offer]:
        if self._draft.caller.spectator or player == self._player:
            return []
        name, offers = self._info.name_of(player), []
        if self._info.is_person(player) and self._allows(hosting.require_hand_over, player):
            ask = f"Make {name} the host? Only they can hand it back."
            label = f"Make {name} the host"
            offers.append(_offer("hand_over", label, "hand_over", confirm=ask, player=player))
        if self._allows(members.require_removable, player):
            ask = f"Remove {name}? Their seats are freed, and the invite link is renewed."
            offers.append(_offer("remove", f"Remove {name}", "remove", confirm=ask, player=player))
        return offers

    def table(self) -> list[Offer]:
        draft, info = self._draft, self._info
        if draft.caller.spectator:
            return []
        offers = self._start() + self._claim_all() + self._resume() + self._take_host()
        offers += self._rematch() + self._way_back()
        if not info.paused and self._allows(partial(hosting.require_pause, paused=True)):
            offers.append(_offer("pause", "Pause the game", "pause", paused=True))
        roles = [role for role in info.held_by(self._player) if info.roles[role].bots]
        if info.status == "playing" and roles:
            label = "Step away: a bot keeps my seat"
            offers.append(_offer("step_away", label, "seat_bot", roles=roles, keep=True))
        for code in ("invite", "watch") if draft.by_host else ():
            ask = f"Renew the {code} link? The old one will let nobody new in."
            offers.append(
                _offer("renew", f"Renew the {code} link", "renew", confirm=ask, code=code)
            )
        if self._allows(members.require_removable, self._player):
            ask, me = "Leave the table for good? Your seats are freed.", self._player
            offers.append(_offer("leave", "Leave the table", "remove", confirm=ask, player=me))
        if self._allows(hosting.require_close):
            ask = "Close the table? The game ends for everyone, for good."
            offers.append(_offer("close", "Close the table", "close", confirm=ask))
        return offers

    def ladder(self, repeaters: Collection[str]) -> list[Offer]:
        attempt = self._info.attempt
        enter = attempt is None or self._player not in attempt.entered
        if not self._allows(partial(daily.require_enterable, enter=enter), repeaters):
            return []
        if enter:
            return [_offer("enter_ladder", "Put my name on the ladder", "enter_ladder")]
        return [_offer("leave_ladder", "Take my name off the ladder", "enter_ladder", enter=False)]

    def _allows(self, check: Callable[..., object], *arguments: object) -> bool:
        try:
            check(self._draft, *arguments)
        except absence.NotYet as wait:
            if self.soonest is None or wait.seconds < self.soonest.seconds:
                self.soonest = wait
            return False
        except (RequestError, Refused):
            return False
        return True

    def _visits(self) -> list[Offer]:
        info = self._info
        offers = [
            _offer("visit", f"Play {side.title}", "join", table=side.table)
            for side in info.side_tables.values()
            if info.seats.get(side.role) == self._player and info.status == "playing"
        ]
        return offers + (self._way_back() if info.status == "over" else [])

    def _way_back(self) -> list[Offer]:
        if (parent := self._info.parent) and parent.holder == self._player:
            return [_offer("visit", f"Back to {parent.title}", "join", table=parent.table)]
        return []

    def _rematch(self) -> list[Offer]:
        if rematch := self._info.rematch:
            return [_offer("visit", "Join the rematch", "join", table=rematch["table"])]
        allowed = self._allows(hosting.require_rematch)
        return [_offer("rematch", "Rematch", "rematch")] if allowed else []

    def _claim(self, role: Role) -> list[Offer]:
        draft, label = self._draft, self._info.labels([role])
        if rights.may_take_back(draft, role):
            return [_offer("take_back", f"Take {label} back", "claim", roles=[role])]
        allowed = self._allows(rights.require_claim, role)
        return [_offer("claim", f"Play {label}", "claim", roles=[role])] if allowed else []

    def _start(self) -> list[Offer]:
        if not self._allows(partial(hosting.require_start, bots=True)):
            return []
        free, at = len(self._info.needed()), self._draft.table.seq
        label = f"Start with {free} bot{'s' * (free > 1)}" if free else "Start the game"
        ask = ""
        if special := [role for role in self._info.needed() if self._info.roles[role].restricted]:
            ask = f"A bot will be the {self._info.labels(special)}, and make its decisions. Start?"
        return [_offer("start", label, "start", confirm=ask, at=at, bots=bool(free))]

    def _claim_all(self) -> list[Offer]:
        free = [role for role in self._info.free() if self._allows(rights.require_claim, role)]
        free = free if self._info.status != "over" else []
        one_team = len({self._info.roles[role].team for role in free}) == 1
        several = len(free) > 1 and (self._info.status == "lobby" or one_team)
        return [_offer("claim", "Take all free seats", "claim", roles=free)] if several else []

    def _resume(self) -> list[Offer]:
        info = self._info
        # With no seat to play, a table would only go back to rest.
        stopped = info.paused or (info.resting and info.held_by(self._player))
        if not (stopped and self._allows(partial(hosting.require_pause, paused=False))):
            return []
        return [_offer("resume", "Resume" if info.paused else "Carry on", "pause", paused=False)]

    def _take_host(self) -> list[Offer]:
        if self._draft.by_host or not self._allows(hosting.require_hand_over, self._player):
            return []
        return [_offer("take_host", "Take over as host", "hand_over", player=self._player)]

    def _for_awaited(self) -> list[Offer]:
        info = self._info
        wanted = {*(self._draft.view["waiting"] or info.roles)}
        wanted |= {side.role for side in info.side_tables.values()}
        roles = [role for role in info.roles if role in wanted and role not in info.served]
        offers = self._for_free([role for role in roles if role not in info.seats])
        if self._player in info.owners() or self._draft.by_host:
            for holder, theirs in self._holding_up(roles).items():
                offers += self._for_gone(holder, theirs)
        return offers + self._go_ahead()

    def _for_free(self, free: list[Role]) -> list[Offer]:
        if not free:
            return []
        seated = self._player in self._info.owners()
        offers = [offer for role in free if seated for offer in self._claim(role)][:2]
        offers += self._hand_to_newcomer(self._info.free(), "Hand the free seats to…")
        return offers + self._fill(free)

    def _holding_up(self, roles: list[Role]) -> dict[str, list[Role]]:
        """The other players who are gone, each with those of the roles that play waits for."""
        seats, held = self._info.seats, dict[str, list[Role]]()
        for role in roles:
            if seats.get(role) != self._player and absence.holds_up_play(self._draft, role):
                held.setdefault(seats[role], []).append(role)
        return held

    def _for_gone(self, holder: str, roles: list[Role]) -> list[Offer]:
        draft, info = self._draft, self._info
        offers = self._bot(roles, keep=False) if len(info.owners()) > 1 else []
        away, owned = absence.is_away(draft, holder), info.held_by(holder) + info.kept_for(holder)
        label = f"Hand {info.name_of(holder)}'s seat to…"
        offers += (handed := self._hand_to_newcomer(owned, label) if away else [])
        personal = any(role in draft.view.get("personal", ()) for role in roles)
        if personal or (away and not handed and self._newcomers()):
            offers += [each for each in self.player(holder) if each["kind"] == "remove"]
        return offers

    def _go_ahead(self) -> list[Offer]:
        info, view = self._info, self._draft.view
        bots = [role for role in awaited(view, bots=True) if role not in info.served]
        bots = [role for role in bots if not absence.needs_its_person(view, role)]
        if bots and not info.resting and not bots_may_move(view) and info.held_by(self._player):
            return [_offer("go_ahead", "Let the bots go first", "go_ahead")]
        return []

    def _newcomers(self) -> list[str]:
        """Someone who is here with no seat may be an absent player in a new browser."""
        info = self._info
        seatless = sorted(info.players.keys() - info.owners() - {self._player})
        return [each for each in seatless if not absence.is_away(self._draft, each)]

    def _hand_to_newcomer(self, roles: list[Role], label: str) -> list[Offer]:
        if len({self._info.roles[role].team for role in roles}) != 1:
            return []
        among = [
            player
            for player in self._newcomers()
            if all(self._allows(rights.require_assign, role, player) for role in roles)
        ]
        return [_offer("assign", label, "assign", among=among, roles=roles)] if among else []

    def _fill(self, free: list[Role]) -> list[Offer]:
        """Offered to those with a stake, so that a newcomer's first thought is to sit down."""
        staked = self._draft.in_charge or self._player in self._info.owners()
        return self._bot(free, keep=False) if staked else []

    def _bot(self, roles: list[Role], *, keep: bool) -> list[Offer]:
        draft, info, check = self._draft, self._info, partial(rights.bot_terms, keep=keep)
        roles = [role for role in roles if not info.bot_in(role) and self._allows(check, role)]
        if not roles or (roles[0] in info.served and roles[0] not in info.seats):
            return []
        terms, owner = [check(draft, role) for role in roles], info.owner(roles[0])
        if roles[0] in info.served:
            label = f"Let the server run {info.labels(roles)}"
            return [_offer("seat_bot", label, "seat_bot", roles=roles)]
        if owner and terms[0].kept:
            label = f"Let a bot cover for {info.name_of(owner)}"
            offer = _offer("cover", label, "seat_bot", roles=roles)
        else:
            many = "Give the free seats to bots"
            label = many if len(roles) > 1 and not owner else f"Give {info.labels(roles)} to a bot"
            offer = _offer("seat_bot", label, "seat_bot", roles=roles)
        if all(each.pick for each in terms):
            offer["bots"] = list(draft.table.game.info.bots)
        return [offer]


def _offer(
    kind: str,
    label: str,
    request: str,
    *,
    confirm: str = "",
    among: list[str] | None = None,
    **fields: object,
) -> Offer:
    """`fields` are the request's."""
    offer = {"kind": kind, "label": label, "request": {"type": request, **fields}}
    return offer | {key: it for key, it in {"confirm": confirm, "among": among}.items() if it}
