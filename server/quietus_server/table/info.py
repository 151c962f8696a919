"""Everything about a table but the game's position. These types are part of the stored format."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from quietus_core.dice import RECIPE, commitment
from quietus_core.game import Option, Role, RoleInfo, View
from quietus_server.table.results import Ending
from quietus_server.table.wording import listed

BOT_PREFIX = "bot:"
REVISION = 2
"""Table info of revision 1 knows no teams, secrets or services, until `Draft` asks its game."""


class TableSettings(Struct, frozen=True, forbid_unknown_fields=True):
    title: str = ""
    public: bool = False
    spectator_chat: bool = False
    timer: Annotated[int, Meta(ge=0, le=90 * 86_400)] = 0
    autostart: bool = False
    bots_wait: bool = True


class Member(Struct, frozen=True, omit_defaults=True):
    name: str
    bot: bool = False


class Taken(Struct, frozen=True):
    """Whom a role was taken from in a running game, and whether they were away at the time."""

    player: str
    away: bool
    by_rival: bool = False
    """Whether a rival removed them from the table while they were away."""


class Parent(Struct, frozen=True):
    """What a side table is played for: its `key` there, and the `role` whose `holder` plays it."""

    table: str
    key: str
    role: Role
    title: str
    holder: str = ""
    told: bool = False
    """Whether the parent has heard that this table is over."""


class Side(Struct, frozen=True):
    """A side table, as its parent knows it."""

    table: str
    role: Role
    title: str


class Origin(Struct, frozen=True):
    """The position from which a table was forked."""

    table: str
    seq: int


class Attempt(Struct, frozen=True):
    """A game of the daily challenge. `since` is when each player first took part in it."""

    day: str
    began: float
    since: dict[str, float] = {}
    bots: list[Role] = []
    hints: bool = False
    entered: list[str] = []
    """The players who have asked to be on the ladder."""


def ladder_key(game: str, day: str) -> str:
    return f"ladder {game} {day}"


def attempt_key(game: str, day: str, player: str) -> str:
    return f"attempt {game} {day} {player}"


class TableInfo(Struct, kw_only=True):
    id: str
    game: str
    host: str
    seed: str
    chosen_seed: bool
    invite: str
    watch: str
    dice: int = RECIPE
    status: Literal["lobby", "playing", "over"] = "lobby"
    roles: dict[Role, RoleInfo] = {}
    shown: dict[str, Any] = {}
    role_options: dict[Role, dict[str, Any]] = {}
    settings: TableSettings = TableSettings()
    players: dict[str, Member] = {}
    seats: dict[Role, str] = {}
    covered: dict[Role, str] = {}
    """Roles that a bot minds, and the absent players for whom they are kept."""
    paused: bool = False
    go_ahead: bool = False
    rematch: dict[str, str] = {}
    revision: int = 1
    signer: str = ""
    """Signs the ledger of draws. Unlike the seed, it is never shown."""
    opener: str = ""
    served: list[Role] = []
    """Roles that the server fills, unless a program takes them."""
    secrets: dict[str, str] = {}
    """Each secret option that is set, and the player who set it."""
    played: dict[str, list[Role]] = {}
    """Every role that each player has held since the start."""
    taken: dict[Role, Taken] = {}
    late: list[str] = []
    """People who ran out of time or were covered, and have not played since."""
    resting: bool = False
    retired: list[str] = []
    """Bots that kept failing, which the timer does not seat again."""
    displaced: str = ""
    """The host from whom another player took over."""
    removed: list[str] = []
    old_watch: list[str] = []
    previous: str = ""
    """The table of which this is the rematch, while its players may follow."""
    parent: Parent | None = None
    side_tables: dict[str, Side] = {}
    orders: dict[Role, str] = {}
    fork: Origin | None = None
    attempt: Attempt | None = None
    ending: Ending | None = None

    def copy(self) -> "TableInfo":
        """Only `players`, `seats` and `covered` may then be changed in place."""
        return msgspec.structs.replace(
            self, players=dict(self.players), seats=dict(self.seats), covered=dict(self.covered)
        )

    @property
    def commitment(self) -> str:
        return commitment(self.seed)

    def held_by(self, player: str) -> list[Role]:
        return [role for role in self.roles if self.seats.get(role) == player]

    def kept_for(self, player: str) -> list[Role]:
        return [role for role in self.roles if self.covered.get(role) == player]

    def owner(self, role: Role) -> str | None:
        """The player who holds the role, or for whom a bot covers it."""
        return self.covered.get(role) if self.bot_in(role) else self.seats.get(role)

    def owners(self) -> set[str]:
        return {owner for role in self.roles if (owner := self.owner(role))}

    def has_teams(self) -> bool:
        return any(role.team for role in self.roles.values())

    def is_person(self, player: str | None) -> bool:
        return player in self.players and not self.players[player].bot

    def played_with(self, role: Role) -> list[Role]:
        """The roles that one server bot plays together with this. A private one is played alone."""
        if self.roles[role].private:
            return [role]
        return [each for each in self.held_by(self.seats[role]) if not self.roles[each].private]

    def orders_of(self, roles: list[Role]) -> dict[Role, str]:
        return {role: order for role, order in self.orders.items() if role in roles}

    def free(self) -> list[Role]:
        return [role for role in self.roles if role not in self.seats and role not in self.served]

    def needed(self) -> list[Role]:
        """The free roles that the game cannot start without."""
        return [role for role in self.free() if not self.roles[role].optional]

    def bot_in(self, role: Role) -> str | None:
        """The name of the server bot that plays the role."""
        holder = self.seats.get(role, "")
        return holder.removeprefix(BOT_PREFIX) if holder.startswith(BOT_PREFIX) else None

    def labels(self, roles: list[Role]) -> str:
        return listed([self.roles[role].label for role in roles])

    def name_of(self, holder: str) -> str:
        if holder in self.players:
            return self.players[holder].name
        bot = holder.removeprefix(BOT_PREFIX)
        return self.roles[bot].label if bot in self.served else f"{bot} bot"

    def view(self) -> View:
        bots = {
            holder: {"name": self.name_of(holder), "bot": True}
            for role, holder in self.seats.items()
            if self.bot_in(role)
        }
        role_info = {
            role: msgspec.structs.asdict(role_info)
            | {"served": role in self.served, "options": _plain(role_info.options)}
            for role, role_info in self.roles.items()
        }
        view = {
            "id": self.id,
            "game": self.game,
            "status": self.status,
            "host": self.host,
            "roles": list(self.roles),
            "role_info": role_info,
            "players": msgspec.to_builtins(self.players) | bots,
            "seats": dict(self.seats),
            "covered": dict(self.covered),
            "options": self.shown,
            "settings": msgspec.to_builtins(self.settings),
            "paused": self.paused,
            "resting": self.resting,
            "go_ahead": self.go_ahead,
            "commitment": self.commitment,
            "chosen_seed": self.chosen_seed,
            "dice": self.dice,
        }
        if self.status == "over":
            view["seed"] = self.seed
        if self.role_options:
            view["role_options"] = self.role_options
        if self.side_tables:
            view["side_tables"] = {key: side.role for key, side in self.side_tables.items()}
        if self.orders:
            view["orders"] = self.orders
        if self.fork:
            view["fork"] = msgspec.to_builtins(self.fork)
        if self.rematch:
            view["rematch"] = self.rematch
        if parent := self.parent:
            view["parent"] = {"table": parent.table, "key": parent.key, "role": parent.role}
        return view

    def summary(self) -> View:
        """The table's line in a list."""
        summary: View = {
            "table": self.id,
            "game": self.game,
            "title": self.settings.title,
            "status": self.status,
            "watch": self.watch,
            "host": self.players[self.host].name,
            "players": [member.name for member in self.players.values()],
            "free": self.free(),
            "opener": "" if self.parent else self.opener,
        }
        for key in ("fork", "attempt", "ending"):
            if value := getattr(self, key):
                summary[key] = msgspec.to_builtins(value)
        if entrants := self._entrants():
            summary["entrants"] = entrants
        return summary

    def list_keys(self) -> list[str]:
        """The lists that the table is in: each player's, and those of the daily challenge."""
        keys = [*self.players]
        if attempt := self.attempt:
            keys += [attempt_key(self.game, attempt.day, player) for player in attempt.since]
            keys += [ladder_key(self.game, attempt.day)] if self._entrants() else []
        return keys

    def _entrants(self) -> list[str]:
        entered = self.attempt.entered if self.attempt else ()
        return [member.name for player, member in self.players.items() if player in entered]


def _plain(options: tuple[Option, ...]) -> list[Any]:
    """With lists for tuples, so that a view is the same before and after it is stored."""
    plain: list[Any] = msgspec.json.decode(msgspec.json.encode(options)) if options else []
    return plain
