"""A record in the making. Judging a request fills in a draft, and never touches the table."""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from copy import copy
from typing import Any

from msgspec import Struct, structs, to_builtins

from quietus_core import ledger
from quietus_core.game import Event, GameInfo, Options, Prompt, Refused, Role, View
from quietus_protocol.errors import RequestError
from quietus_protocol.patch import Diffs, diff
from quietus_server.settings import Settings
from quietus_server.table import allowances, names
from quietus_server.table.info import REVISION, Member, TableInfo
from quietus_server.table.prompts import Prompts, renewed, seen_by
from quietus_server.table.records import Content, Record, patched_content, plain_content, unseal
from quietus_server.table.results import ending_of
from quietus_server.table.table import Table, Upgrade, Verdict

_PUBLIC: frozenset[Role] = frozenset()


class Caller(Struct, frozen=True):
    """Who asks. A `spectator` came by the watch link, and has no say even if also a player."""

    player: str
    name: str
    bot: bool = False
    spectator: bool = False


SERVER = Caller("", "The server", bot=True)


class Context(Struct, frozen=True):
    """What judging needs to know of the world outside the table.

    `now` is Unix time, and may be wrong. The durations are seconds for which the server was up.
    """

    now: float
    settings: Settings
    online: Callable[[], Collection[str]] = frozenset
    away_for: Callable[[str], float] = lambda player: 0
    still_for: float = 0
    """Since play last moved or was resumed, or else since the node loaded the table."""
    timer_used: float = 0
    """Since the turn timer was last set."""
    still_before: float = 0
    """For how long play had stood still when the node loaded the table, by Unix time."""
    sides_still_for: Mapping[str, float] = {}
    """For each side table, the sum of those two."""


def forbidden(why: str) -> RequestError:
    return RequestError("forbidden", why)


def secret_options(game_info: GameInfo, asked: Options) -> list[str]:
    return [option.name for option in game_info.options if option.secret and asked.get(option.name)]


class Draft:
    """One request's effect on a table: its record, and the info and view that follow from it."""

    def __init__(self, table: Table, caller: Caller, kind: str, context: Context) -> None:
        self.table = table
        self.caller = caller
        self.context = context
        self.limits = context.settings.limits
        self.record = Record(table.seq + 1, context.now, kind, caller.player)
        self.info = table.info
        """Read this freely, but change only what `edit` returns."""
        self.view = dict(table.state.view)
        self.prompts: Prompts = table.state.prompts
        self.silent = False
        """Set by a change that is to be stored although it has no event."""
        self._content = table.state.content
        self._position = table.state.position
        self._game_state: Any = None
        self._private_views: dict[frozenset[Role], View] = {}
        if self.info.revision < REVISION:
            # People can still talk at a table whose game cannot be run here.
            with suppress(Refused, RequestError):
                self._take_upgrade()

    def copy(self) -> "Draft":
        """For work that may be broken off, and so must leave this one as it is."""
        twin, record = copy(self), self.record
        twin.record = structs.replace(
            record,
            events=list(record.events),
            audiences=dict(record.audiences),
            overlays=dict(record.overlays),
        )
        twin.info = self.info if self.info is self.table.info else self.info.copy()
        twin.view, twin._private_views = dict(self.view), dict(self._private_views)
        return twin

    def edit(self) -> TableInfo:
        if self.info is self.table.info:
            self.info = self.info.copy()
        return self.info

    @property
    def changed(self) -> bool:
        moved = self._position is not self.table.state.position
        return bool(self.record.events) or moved or self.silent

    @property
    def whole_view(self) -> View:
        """The public view with every prompt. Nothing that a player is told may rest on it."""
        return seen_by(self.view, self.prompts, None)

    @property
    def own_view(self) -> View:
        """The public view with the caller's own prompts."""
        roles = () if self.caller.spectator else self.info.held_by(self.caller.player)
        return seen_by(self.view, self.prompts, roles)

    @property
    def name(self) -> str:
        member = self.info.players.get(self.caller.player)
        return member.name if member else self.caller.name

    @property
    def by_host(self) -> bool:
        return self.caller.player == self.info.host

    @property
    def in_charge(self) -> bool:
        """Whether the caller is the host, or the player for whom this side table was opened."""
        parent = self.info.parent
        return self.by_host or (parent is not None and parent.holder == self.caller.player)

    def require_host(self, deed: str) -> None:
        if not self.by_host and self.info.parent:
            raise forbidden(f"Nobody can {deed} in a game of {self.info.parent.title}.")
        if not self.by_host:
            raise forbidden(f"Only the host, {self.info.name_of(self.info.host)}, can {deed}.")

    def require_unfinished(self) -> None:
        if self.info.status == "over":
            raise RequestError("illegal", "The game is over.")

    def content(self) -> Content:
        return unseal(Content, self._content)

    def set_content(self, content: bytes) -> None:
        old, self._content = self.table.state.content, content
        patch = diff(plain_content(old), plain_content(content)) if old else {}
        # A patch cannot put keys in another order, which a game may rely on.
        if patch and patched_content(old, patch) == content:
            self.record.content, self.record.content_patch = b"", patch
        else:
            self.record.content, self.record.content_patch = content, {}

    def add_member(self, player: str, name: str, bot: bool) -> str:
        """Add or rename a player. Returns the name, which differs from everyone else's."""
        info = self.edit()
        others = [member.name for key, member in info.players.items() if key != player]
        info.players[player] = Member(names.distinct(name, others, self.limits.name), bot)
        info.removed = [each for each in info.removed if each != player]
        return info.players[player].name

    def seat(self, roles: Iterable[Role], holder: str | None) -> None:
        for role in roles:
            info = self.edit()
            info.covered.pop(role, None)
            if holder is None:
                info.seats.pop(role, None)
            else:
                info.seats[role] = holder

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

    def move_to(self, game_state: Any) -> None:
        """Make `state` the position."""
        game = self.table.game
        self._game_state = game_state
        self._position = {"version": game.info.version, "state": game.dump(game_state)}
        self.view["game"] = game.view(game_state, _PUBLIC)
        self.view["waiting"] = waiting = list(game.waiting(game_state))
        self._note_overlays(game_state)
        if game.info.prompts:
            self._ask(game.info.prompts(game_state))
        self._note_standing(game_state)
        if not waiting and (outcome := game.outcome(game_state)):
            self.end(outcome.plain())

    def end(self, outcome: View) -> None:
        info = self.edit()
        info.status, info.paused, info.resting, info.go_ahead = "over", False, False, False
        self.view.update(waiting=[], outcome=outcome)
        info.ending = ending_of(info, self.view, self.context.now)
        if self.prompts:
            self.prompts = self.record.prompts = {}
        for key in ("personal", "prompts", "undo", "deadline", "time_left"):
            self.show(key, None)

    def refresh_view(self) -> None:
        if self.info is not self.table.info:
            self.view["table"] = self.info.view()

    def verdict(self) -> Verdict:
        """The finished record. Take it from `judge.conclude`, which does what follows a change."""
        record, state, info = self.record, self.table.state, self.info
        self.refresh_view()
        if info.status == "over" and info.signer and "proof" not in self.view:
            drawn = record.entered(state.ledger)
            proof = ledger.proof(drawn, info.id, info.seed, info.chosen_seed, info.signer)
            self.view["proof"] = proof
        if self.info is not state.info:
            record.info = self.info
        known: Diffs = {}
        if self._position is not state.position:
            record.state_patch = diff(state.position, self._position, known)
        record.view_patch = diff(state.view, self.view, known)
        allowances.require_room(state, record, self.limits)
        results = self._position, self.view, self._private_views, self._content, known
        return Verdict(record, self._game_state, *results)

    def _note_overlays(self, game_state: Any) -> None:
        known, game = self.table.state.overlays, self.table.game
        for role, role_info in self.info.roles.items():
            if role_info.private:
                alone = frozenset({role})
                own = self._private_views[alone] = game.view(game_state, alone)
                overlay = diff(self.view["game"], own)
                if overlay != known.get(role, {}):
                    self.record.overlays[role] = overlay

    def _ask(self, prompts: Mapping[Role, Prompt]) -> None:
        """After an undo, even the same question is a new one."""
        old = {} if self.record.kind == "undo" else self.prompts
        if (asked := renewed(old, prompts, self.record.seq)) != self.prompts:
            self.prompts = self.record.prompts = asked
        roles = self.info.roles
        public = {
            role: to_builtins(each) for role, each in prompts.items() if not roles[role].private
        }
        hidden = {role for role, each in prompts.items() if each.private and role not in public}
        self.show("prompts", public or None)
        self.view["waiting"] = [role for role in self.view["waiting"] if role not in hidden]

    def _note_standing(self, game_state: Any) -> None:
        """What the policy on absence needs to know of a position."""
        game_info = self.table.game.info
        if game_info.personal:
            self.show("personal", list(game_info.personal(game_state)) or None)
        if game_info.teams:
            self._set_teams(game_info.teams(game_state))

    def _set_teams(self, teams: Mapping[Role, str]) -> None:
        roles = self.info.roles
        if any(
            teams.get(role, role_info.team) != role_info.team for role, role_info in roles.items()
        ):
            self.edit().roles = {
                role: structs.replace(role_info, team=teams.get(role, role_info.team))
                for role, role_info in roles.items()
            }

    def _take_upgrade(self) -> None:
        """Reads store nothing, so each would otherwise run the game again."""
        table = self.table
        if (known := table.upgrade) is None or known.seq != table.seq:
            self._upgrade()
            known = table.upgrade = Upgrade(table.seq, self.info, self.view)
        self.info, self.view = known.info.copy(), dict(known.view)

    def _upgrade(self) -> None:
        """Ask the game for what a table of format 1 did not store."""
        table, game_info = self.table, self.table.game.info
        roles = table.game.roles(table.content.options)
        playing = self.info.status == "playing"
        changeable = table.state.position and (game_info.personal or game_info.teams)
        game_state = table.game_state if changeable else None
        self._set_teams({role: each.team for role, each in roles.items()})
        if changeable and playing:
            self._note_standing(game_state)
        elif changeable and game_info.teams:
            self._set_teams(game_info.teams(game_state))
        info = self.edit()
        info.revision, info.opener = REVISION, info.host
        info.served = [role for role in info.roles if role in game_info.services]
        info.secrets = dict.fromkeys(secret_options(game_info, table.content.asked), info.host)
        info.late = sorted(set(filter(info.is_person, info.covered.values())))
        if playing:
            info.played = {p: info.held_by(p) + info.kept_for(p) for p in sorted(info.owners())}
        members, info.players = info.players, {}
        for player, member in members.items():
            self.add_member(player, member.name, member.bot)
