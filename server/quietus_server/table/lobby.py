"""Everything about a table but the game's position. These types are part of the stored format."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from quietus_core.dice import RECIPE, commitment
from quietus_core.game import Role, RoleInfo, View

BOT_PREFIX = "bot:"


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


class Lobby(Struct, kw_only=True):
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
    settings: TableSettings = TableSettings()
    players: dict[str, Member] = {}
    seats: dict[Role, str] = {}
    covered: dict[Role, str] = {}
    """Roles that a bot minds, and the absent players for whom they are kept."""
    paused: bool = False
    go_ahead: bool = False
    rematch: dict[str, str] = {}

    def copy(self) -> "Lobby":
        return msgspec.structs.replace(
            self, players=dict(self.players), seats=dict(self.seats), covered=dict(self.covered)
        )

    @property
    def commitment(self) -> str:
        return commitment(self.seed)

    def held_by(self, player: str) -> list[Role]:
        return [role for role in self.roles if self.seats.get(role) == player]

    def played_with(self, role: Role) -> list[Role]:
        """The roles that one server bot plays together with this. A private one is played alone."""
        if self.roles[role].private:
            return [role]
        return [each for each in self.held_by(self.seats[role]) if not self.roles[each].private]

    def free(self) -> list[Role]:
        return [role for role in self.roles if role not in self.seats]

    def bot_in(self, role: Role) -> str | None:
        """The name of the server bot that plays the role."""
        holder = self.seats.get(role, "")
        return holder.removeprefix(BOT_PREFIX) if holder.startswith(BOT_PREFIX) else None

    def labels(self, roles: list[Role]) -> str:
        *first, last = [self.roles[role].label for role in roles]
        return f"{', '.join(first)} and {last}" if first else last

    def view(self) -> View:
        bots = {
            self.seats[role]: {"name": f"{name} bot", "bot": True}
            for role in self.seats
            if (name := self.bot_in(role))
        }
        view = {
            "id": self.id,
            "game": self.game,
            "status": self.status,
            "host": self.host,
            "roles": list(self.roles),
            "role_info": {role: msgspec.structs.asdict(info) for role, info in self.roles.items()},
            "players": msgspec.to_builtins(self.players) | bots,
            "seats": dict(self.seats),
            "covered": dict(self.covered),
            "options": self.shown,
            "settings": msgspec.to_builtins(self.settings),
            "paused": self.paused,
            "go_ahead": self.go_ahead,
            "commitment": self.commitment,
            "chosen_seed": self.chosen_seed,
            "dice": self.dice,
        }
        if self.status == "over":
            view["seed"] = self.seed
        if self.rematch:
            view["rematch"] = self.rematch
        return view

    def summary(self) -> View:
        """The table's line in a list."""
        return {
            "table": self.id,
            "game": self.game,
            "title": self.settings.title,
            "status": self.status,
            "watch": self.watch,
            "host": self.players[self.host].name,
            "players": [member.name for member in self.players.values()],
            "free": self.free(),
        }
