"""A record in the making. Judging a request fills in a draft, and never touches the table."""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from typing import Any

from msgspec import Struct, structs, to_builtins

from quietus_core import ledger
from quietus_core.game import Event, GameInfo, Options, Prompt, Refused, Role, View
from quietus_protocol.errors import RequestError
from quietus_protocol.patch import diff
from quietus_server.settings import Settings
from quietus_server.table import allowances, names
from quietus_server.table.info import REVISION, Lobby, Member
from quietus_server.table.prompts import Prompts, renewed, seen_by
from quietus_server.table.records import Content, Record, patched_content, plain_content, unseal
from quietus_server.table.table import Table, Verdict

_PUBLIC: frozenset[Role] = frozenset()


class Caller(Struct, frozen=True):
    """Who asks. A `spectator` came by the watch link, and has no say even if also a player."""

    player: str
    name: str
    bot: bool = False
    spectator: bool = False


SERVER = Caller("", "The server", bot=True)


class Occasion(Struct, frozen=True):
    """What judging needs to know of the world outside the table.

    `now` is Unix time, and may be wrong. The durations are seconds for which the server was up.
    """

    now: float
    settings: Settings
    online: Callable[[], Collection[str]] = frozenset
    away_for: Callable[[str], float] = lambda player: 0
    still_for: float = 0
    """Since play last moved."""
    timer_used: float = 0
    """Since the turn timer was last set."""
    side_times: Mapping[str, float] = {}
    """The Unix time of the last move at each side table."""


def forbidden(why: str) -> RequestError:
    return RequestError("forbidden", why)


def secret_options(info: GameInfo, asked: Options) -> list[str]:
    return [option.name for option in info.options if option.secret and asked.get(option.name)]


class Draft:
    """One request's effect on a table: its record, and the lobby and view that follow from it."""

    def __init__(self, table: Table, caller: Caller, kind: str, occasion: Occasion) -> None:
        self.table = table
        self.caller = caller
        self.occasion = occasion
        self.limits = occasion.settings.limits
        self.record = Record(table.seq + 1, occasion.now, kind, caller.player)
        self.lobby = table.lobby
        """Read this freely, but change only what `edit` returns."""
        self.view = dict(table.memory.view)
        self.prompts: Prompts = table.memory.prompts
        self.silent = False
        """Set by a change that is to be stored although it has no event."""
        self._content = table.memory.content
        self._position = table.memory.position
        self._state: Any = None
        if self.lobby.revision < REVISION:
            # People can still talk at a table whose game cannot be run here.
            with suppress(Refused, RequestError):
                self._upgrade()

    def edit(self) -> Lobby:
        if self.lobby is self.table.lobby:
            self.lobby = self.lobby.copy()
        return self.lobby

    @property
    def changed(self) -> bool:
        moved = self._position is not self.table.memory.position
        return bool(self.record.events) or moved or self.silent

    @property
    def whole_view(self) -> View:
        """The public view with every prompt. Nothing that a player is told may rest on it."""
        return seen_by(self.view, self.prompts, None)

    @property
    def own_view(self) -> View:
        """The public view with the caller's own prompts."""
        roles = () if self.caller.spectator else self.lobby.held_by(self.caller.player)
        return seen_by(self.view, self.prompts, roles)

    @property
    def name(self) -> str:
        member = self.lobby.players.get(self.caller.player)
        return member.name if member else self.caller.name

    @property
    def by_host(self) -> bool:
        return self.caller.player == self.lobby.host

    @property
    def in_charge(self) -> bool:
        """Whether the caller is the host, or the player for whom this side table was opened."""
        parent = self.lobby.parent
        return self.by_host or (parent is not None and parent.holder == self.caller.player)

    def require_host(self, deed: str) -> None:
        if not self.by_host and self.lobby.parent:
            raise forbidden(f"Nobody can {deed} in a game of {self.lobby.parent.title}.")
        if not self.by_host:
            raise forbidden(f"Only the host, {self.lobby.name_of(self.lobby.host)}, can {deed}.")

    def require_unfinished(self) -> None:
        if self.lobby.status == "over":
            raise RequestError("illegal", "The game is over.")

    def content(self) -> Content:
        return unseal(Content, self._content)

    def set_content(self, content: bytes) -> None:
        old, self._content = self.table.memory.content, content
        patch = diff(plain_content(old), plain_content(content)) if old else {}
        # A patch cannot put keys in another order, which a game may rely on.
        if patch and patched_content(old, patch) == content:
            self.record.content, self.record.content_patch = b"", patch
        else:
            self.record.content, self.record.content_patch = content, {}

    def add_member(self, player: str, name: str, bot: bool) -> str:
        """Add or rename a player. Returns the name, which differs from everyone else's."""
        lobby = self.edit()
        others = [member.name for key, member in lobby.players.items() if key != player]
        lobby.players[player] = Member(names.distinct(name, others, self.limits.name), bot)
        lobby.removed = [each for each in lobby.removed if each != player]
        return lobby.players[player].name

    def seat(self, roles: Iterable[Role], holder: str | None) -> None:
        for role in roles:
            lobby = self.edit()
            lobby.covered.pop(role, None)
            if holder is None:
                lobby.seats.pop(role, None)
            else:
                lobby.seats[role] = holder

    def announce(self, text: str) -> None:
        self.record.events.append({"type": "table", "text": text})

    def emit(self, events: Iterable[Event]) -> None:
        for event in events:
            if event.audience is not None:
                self.record.audiences[len(self.record.events)] = event.audience
            self.record.events.append(event.plain())

    def show(self, key: str, value: object) -> None:
        if value is None:
            self.view.pop(key, None)
        else:
            self.view[key] = value

    def move_to(self, state: Any) -> None:
        """Make `state` the position."""
        game = self.table.game
        self._state = state
        self._position = {"version": game.info.version, "state": game.dump(state)}
        self.view["game"] = game.view(state, _PUBLIC)
        self.view["waiting"] = waiting = list(game.waiting(state))
        self._note_overlays(state)
        if game.info.prompts:
            self._ask(game.info.prompts(state))
        self._note_standing(state)
        if not waiting and (outcome := game.outcome(state)):
            self.end(outcome.plain())

    def end(self, outcome: View) -> None:
        lobby = self.edit()
        lobby.status, lobby.paused, lobby.resting, lobby.go_ahead = "over", False, False, False
        self.view.update(waiting=[], outcome=outcome)
        if self.prompts:
            self.prompts = self.record.prompts = {}
        for key in ("personal", "prompts", "undo", "deadline", "time_left"):
            self.show(key, None)

    def refresh_view(self) -> None:
        if self.lobby is not self.table.lobby:
            self.view["table"] = self.lobby.view()

    def verdict(self) -> Verdict:
        """The finished record. Take it from `judge.conclude`, which does what follows a change."""
        record, memory, lobby = self.record, self.table.memory, self.lobby
        self.refresh_view()
        if lobby.status == "over" and lobby.signer and "proof" not in self.view:
            drawn = record.entered(memory.ledger)
            proof = ledger.proof(drawn, lobby.id, lobby.seed, lobby.chosen_seed, lobby.signer)
            self.view["proof"] = proof
        if self.lobby is not memory.lobby:
            record.lobby = self.lobby
        if self._position is not memory.position:
            record.state_patch = diff(memory.position, self._position)
        record.view_patch = diff(memory.view, self.view)
        allowances.require_room(memory, record, self.limits)
        return Verdict(record, self._state, self._position, self.view)

    def _note_overlays(self, state: Any) -> None:
        known, game = self.table.memory.overlays, self.table.game
        for role, info in self.lobby.roles.items():
            if info.private:
                overlay = diff(self.view["game"], game.view(state, frozenset({role})))
                if overlay != known.get(role, {}):
                    self.record.overlays[role] = overlay

    def _ask(self, prompts: Mapping[Role, Prompt]) -> None:
        """After an undo, even the same question is a new one."""
        old = {} if self.record.kind == "undo" else self.prompts
        if (asked := renewed(old, prompts, self.record.seq)) != self.prompts:
            self.prompts = self.record.prompts = asked
        roles = self.lobby.roles
        public = {
            role: to_builtins(each) for role, each in prompts.items() if not roles[role].private
        }
        hidden = {role for role, each in prompts.items() if each.private and role not in public}
        self.show("prompts", public or None)
        self.view["waiting"] = [role for role in self.view["waiting"] if role not in hidden]

    def _note_standing(self, state: Any) -> None:
        """What the policy on absence needs to know of a position."""
        info = self.table.game.info
        if info.personal:
            self.show("personal", list(info.personal(state)) or None)
        if info.teams:
            self._set_teams(info.teams(state))

    def _set_teams(self, teams: Mapping[Role, str]) -> None:
        roles = self.lobby.roles
        if any(teams.get(role, info.team) != info.team for role, info in roles.items()):
            self.edit().roles = {
                role: structs.replace(info, team=teams.get(role, info.team))
                for role, info in roles.items()
            }

    def _upgrade(self) -> None:
        """Ask the game for what a table of format 1 did not store."""
        table, info = self.table, self.table.game.info
        roles = table.game.roles(table.content.options)
        playing = self.lobby.status == "playing"
        state = table.state if playing and (info.personal or info.teams) else None
        self._set_teams({role: each.team for role, each in roles.items()})
        if state is not None:
            self._note_standing(state)
        lobby = self.edit()
        lobby.revision, lobby.opener = REVISION, lobby.host
        lobby.served = [role for role in lobby.roles if role in info.services]
        lobby.secrets = dict.fromkeys(secret_options(info, table.content.asked), lobby.host)
        lobby.late = sorted(set(filter(lobby.is_person, lobby.covered.values())))
        if playing:
            lobby.played = {p: lobby.held_by(p) + lobby.kept_for(p) for p in sorted(lobby.owners())}
        members, lobby.players = lobby.players, {}
        for player, member in members.items():
            self.add_member(player, member.name, member.bot)
