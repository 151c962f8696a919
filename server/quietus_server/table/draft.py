"""A record in the making. Judging a request fills in a draft, and never touches the table."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from msgspec import Struct

from quietus_core.game import Event, Options, Role, View
from quietus_protocol.courtesy import awaited
from quietus_protocol.errors import RequestError
from quietus_protocol.patch import diff
from quietus_server.settings import Settings
from quietus_server.table.lobby import Lobby
from quietus_server.table.records import PLAY, Content, Record, unseal
from quietus_server.table.table import Table, Verdict, counter_of

_PUBLIC: frozenset[Role] = frozenset()


class Caller(Struct, frozen=True):
    """Who asks. A `spectator` came by the watch link, and has no say even if also a player."""

    player: str
    name: str
    bot: bool = False
    spectator: bool = False


class Occasion(Struct, frozen=True):
    """What judging needs to know of the world outside the table."""

    now: float
    settings: Settings
    online: Callable[[], Collection[str]] = frozenset


def forbidden(why: str) -> RequestError:
    return RequestError("forbidden", why)


def checked_text(text: str, what: str, longest: int) -> str:
    if len(text) > longest:
        why = f"{what} can have {longest} characters at most; this one has {len(text)}."
        raise RequestError("bad_request", why)
    if not text.strip():
        raise RequestError("bad_request", f"{what} cannot be empty.")
    return text


class Draft:
    def __init__(self, table: Table, caller: Caller, kind: str, occasion: Occasion) -> None:
        self.table = table
        self.caller = caller
        self.occasion = occasion
        self.limits = occasion.settings.limits
        self.record = Record(table.seq + 1, occasion.now, kind, caller.player)
        self.lobby = table.lobby
        """Read this freely, but change only what `edit` returns."""
        self.view = dict(table.memory.view)
        self._position = table.memory.position
        self._state: Any = None

    def edit(self) -> Lobby:
        if self.lobby is self.table.lobby:
            self.lobby = self.lobby.copy()
        return self.lobby

    @property
    def name(self) -> str:
        member = self.lobby.players.get(self.caller.player)
        return member.name if member else self.caller.name

    @property
    def by_host(self) -> bool:
        return self.caller.player == self.lobby.host

    def is_gone(self, player: str) -> bool:
        """Whether the player is offline, or play has stood still for too long."""
        stalled = self.occasion.now - self.table.memory.play_time > self.occasion.settings.patience
        return stalled or player not in self.occasion.online()

    @property
    def stands_in_for_host(self) -> bool:
        """Whether the caller is a seated player at a running game whose host is gone."""
        seated = self.lobby.status == "playing" and bool(self.lobby.held_by(self.caller.player))
        return seated and self.is_gone(self.lobby.host)

    def require_host(self, deed: str) -> None:
        if not self.by_host:
            host = self.lobby.players[self.lobby.host].name
            raise forbidden(f"Only the host, {host}, can {deed}.")

    def require_unfinished(self) -> None:
        if self.lobby.status == "over":
            raise RequestError("illegal", "The game is over.")

    def options(self) -> Options:
        return unseal(Content, self.record.content or self.table.memory.content).options

    def announce(self, text: str) -> None:
        self.record.events.append({"type": "table", "text": text})

    def emit(self, events: Iterable[Event]) -> None:
        for event in events:
            if event.audience is not None:
                self.record.audiences[len(self.record.events)] = event.audience
            self.record.events.append(event.plain())

    def move_to(self, state: Any) -> None:
        """Make `state` the position."""
        game = self.table.game
        self._state = state
        self._position = {"version": game.info.version, "state": game.dump(state)}
        self.view["game"] = game.view(state, _PUBLIC)
        self.view["waiting"] = list(game.waiting(state))
        if not self.view["waiting"] and (outcome := game.outcome(state)):
            self.end(outcome.plain())

    def end(self, outcome: View) -> None:
        lobby = self.edit()
        lobby.status, lobby.paused = "over", False
        self.view.update(waiting=[], outcome=outcome)

    def verdict(self) -> Verdict | None:
        """The finished record, or None if the request changes nothing."""
        record, memory = self.record, self.table.memory
        if not record.events and self._position is memory.position:
            return None
        self._check_count()
        if self.lobby is not memory.lobby:
            self.view["table"] = self.lobby.view()
        self._lapse_go_ahead()
        self._show("undo", self._undoable_role())
        self._show("deadline", self._deadline())
        if self.lobby is not memory.lobby:
            record.lobby = self.lobby
        if self._position is not memory.position:
            record.state_patch = diff(memory.position, self._position)
        record.view_patch = diff(memory.view, self.view)
        return Verdict(record, self._state, self._position, self.view)

    def _check_count(self) -> None:
        counter = counter_of(self.record)
        limit, _, player = counter.partition(":")
        most = getattr(self.limits, limit)
        if self.table.memory.counts.get(counter, 0) >= most and self.record.kind != "close":
            whose = "You have reached your" if player else "This table has reached its"
            why = f"{whose} limit of {most:,} {limit.replace('_', ' ')}."
            raise RequestError("bad_request", why)

    def _show(self, key: str, value: object) -> None:
        if value is None:
            self.view.pop(key, None)
        else:
            self.view[key] = value

    def _lapse_go_ahead(self) -> None:
        if not self.lobby.go_ahead:
            return
        last_person_done = (
            self.record.kind == "act" and not self.caller.bot and not awaited(self.view, bots=False)
        )
        if last_person_done or not awaited(self.view, bots=True):
            self.edit().go_ahead = False
            self.view["table"] = self.lobby.view()

    def _undoable_role(self) -> Role | None:
        record, standing = self.record, self.table.memory.standing
        if record.kind == "act":
            player, role = (record.player, record.role) if record.undoable else ("", "")
        elif len(standing) > (undone := record.kind == "undo"):
            latest = standing[-1 - undone]
            player, role = latest.player, latest.role
        else:
            return None
        holds = self.lobby.seats.get(role) == player
        return role if holds and self.lobby.status == "playing" else None

    def _deadline(self) -> int | None:
        lobby, before = self.lobby, self.table.lobby
        if not lobby.settings.timer or lobby.paused or not (timed := timed_roles(lobby, self.view)):
            return None
        runs_on = (
            self.record.kind not in PLAY
            and lobby.settings.timer == before.settings.timer
            and all(lobby.seats.get(role) == before.seats.get(role) for role in timed)
        )
        running: int | None = self.view.get("deadline") if runs_on else None
        return running or round(self.occasion.now) + lobby.settings.timer


def timed_roles(lobby: Lobby, view: View) -> list[Role]:
    """The awaited roles that the timer would pass to a bot."""
    return [role for role in view["waiting"] if lobby.roles[role].bots and not lobby.bot_in(role)]
